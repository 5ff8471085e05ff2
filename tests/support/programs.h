#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <string_view>
#include <vector>

// The programs under tests/programs, whose comments mark the lines that a finding must name.
namespace jitlens::test {

/// Each has a faulty program and its repaired twin, and is named after the kind of finding, up to a "-".
std::vector<std::string> twin_folders(std::string_view language);
/// The lines that end in a comment with that word.
std::set<int> lines_marked(const std::filesystem::path& program, std::string_view mark);

}  // namespace jitlens::test
