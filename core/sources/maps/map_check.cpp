#include "core/sources/maps/map_check.h"

#include "core/base/text.h"
#include "core/io/decoder.h"
#include "core/io/file.h"

namespace jitlens::sources {
namespace {

// A module loader may put a function around the file's code.
bool is_code_of(std::string_view ran, std::string_view code) {
  constexpr std::size_t kLongestWrapper = 1024;
  code = code.substr(0, code.find_last_not_of(" \t\r\n") + 1);
  const std::size_t start = ran.size() <= code.size() + kLongestWrapper ? ran.find(code) : std::string_view::npos;
  return start == 0 || (start != std::string_view::npos && trim(ran.substr(0, start)).ends_with('{'));
}

// V8 keeps a byte order mark and replaces bytes that are not UTF-8, and a checkout may have other line ends.
std::string essence_of(std::string_view code) {
  std::string kept(code);
  std::erase_if(kept, [](char c) { return c == '\r' || is_beyond_ascii(c); });
  return kept;
}

}  // namespace

bool was_built_again(const std::filesystem::path& file, std::string_view ran) {
  Result<std::string> bytes = io::read_file(file);
  if (!bytes) return false;
  const std::string code = io::decoded(std::move(*bytes));
  return !is_code_of(ran, code) && !is_code_of(essence_of(ran), essence_of(code));
}

// Once lines have moved, a good part of the mappings end past them. A few do in sound maps too.
bool leads_astray(const Mappings& mappings, std::uint32_t source, const SourceText& text) {
  constexpr std::size_t kOneStrayIn = 30;
  std::size_t all = 0;
  std::size_t stray = 0;
  mappings.for_each([&](const Mappings::Segment& segment) {
    if (!segment.has_original() || segment.source != source) return;
    ++all;
    const bool has_line = segment.original_line < text.line_count();
    stray += !has_line || segment.original_column > text.line_at(segment.original_line).size() + 1 ? 1 : 0;
  });
  return stray * kOneStrayIn > all;
}

}  // namespace jitlens::sources
