#include "tests/support/programs.h"

#include "core/base/text.h"
#include "tests/support/paths.h"

namespace jitlens::test {

std::vector<std::string> twin_folders(std::string_view language) {
  std::set<std::string> names;
  for (const auto& entry : std::filesystem::directory_iterator(project_path("tests/programs") / language)) {
    if (entry.is_directory()) names.insert(entry.path().filename());
  }
  return {names.begin(), names.end()};
}

std::set<int> lines_marked(const std::filesystem::path& program, std::string_view mark) {
  const std::string text = text_of(program);
  std::set<int> lines;
  int number = 1;
  for (std::string_view rest = text; !rest.empty(); ++number) {
    const std::string_view line = take_until(rest, '\n');
    const std::size_t comment = line.find(" // ");
    if (comment != std::string_view::npos && contains(line.substr(comment), mark)) lines.insert(number);
  }
  return lines;
}

}  // namespace jitlens::test
