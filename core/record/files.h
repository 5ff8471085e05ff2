#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/result.h"

// Writing, finding and moving the files of a recording.
namespace jitlens::record {

using Paths = std::vector<std::filesystem::path>;
/// Sentences for the user, on what they would otherwise miss.
using Notes = std::vector<std::string>;

tl::unexpected<Error> cannot_create(const std::filesystem::path& path, std::string_view cause);

/// Creates the folders that lead to it too.
Result<> write_file(const std::filesystem::path& path, std::string_view text);

enum class End : bool { Front, Back };
/// At most `count` bytes from that end of a file. Empty if it cannot be read.
std::string bytes_of(const std::filesystem::path& path, End end, std::size_t count);
/// Sorted. None if there is no such folder.
Paths files_named(const std::filesystem::path& folder, std::string_view prefix, std::string_view suffix);
/// The id in the name of a runtime's log.
std::string process_of_log(const std::filesystem::path& log);
/// Creates the folder if there is anything to move.
void move_into(const std::filesystem::path& folder, const Paths& files);

}  // namespace jitlens::record
