#include "core/hotspot/listings/wrapped_text.h"

#include <algorithm>
#include <string>

#include "core/base/text.h"
#include "core/hotspot/listings/line_forms.h"

namespace jitlens::hotspot::listings {

std::vector<std::string_view> unwrapped_lines(std::string_view text,
                                              const std::function<bool(std::string_view)>& starts_line,
                                              StringPool& pool) {
  constexpr std::size_t kNarrowestWrap = 50;
  constexpr std::size_t kWidestWrap = 132;
  std::vector<std::string_view> lines;
  std::size_t width = 0;
  while (!text.empty()) {
    lines.push_back(take_until(text, '\n'));
    width = std::max(width, lines.back().size());
  }
  if (width < kNarrowestWrap || width > kWidestWrap) return lines;

  std::vector<std::string_view> whole;
  std::string joined;
  const auto close_line = [&] {
    if (!joined.empty()) whole.back() = pool.keep(std::exchange(joined, {}));
  };
  std::string_view above;
  for (const std::string_view line : lines) {
    const bool claimed = starts_line(line);
    const bool cut_anywhere = above.size() == width;
    const bool cut_at_blank = !above.empty() && above.size() + 1 + first_word(trim(line)).size() >= width;
    if (!claimed && !line.empty() && (cut_anywhere || cut_at_blank)) {
      if (joined.empty()) joined = whole.back();
      if (!cut_anywhere && !is_blank(above.back())) joined += ' ';
      joined += line;
    } else {
      close_line();
      whole.push_back(line);
    }
    above = line;
  }
  close_line();
  return whole;
}

}  // namespace jitlens::hotspot::listings
