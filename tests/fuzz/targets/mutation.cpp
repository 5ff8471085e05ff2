#include "tests/fuzz/targets/mutation.h"

#include <algorithm>
#include <array>
#include <string_view>

#include "core/base/text.h"

namespace jitlens::fuzz {
namespace {

struct Stretch {
  std::size_t start = 0;
  std::size_t size = 0;
};

// The run of characters of one kind that is at a random place, or the next one.
Stretch random_run(std::string_view text, bool (*is_of_kind)(char), std::minstd_rand& random) {
  const auto* begin = std::find_if(text.begin() + random() % text.size(), text.end(), is_of_kind);
  const auto* const end = std::find_if_not(begin, text.end(), is_of_kind);
  while (begin != text.begin() && is_of_kind(begin[-1])) --begin;
  return {static_cast<std::size_t>(begin - text.begin()), static_cast<std::size_t>(end - begin)};
}

}  // namespace

void mutate_text(std::string& text, std::minstd_rand& random) {
  constexpr std::array kExtremes{"0",
                                 "1",
                                 "2",
                                 "-1",
                                 "",
                                 "65535",
                                 "65536",
                                 "2147483647",
                                 "-2147483648",
                                 "4294967295",
                                 "4294967296",
                                 "1e308",
                                 "9223372036854775807",
                                 "-9223372036854775808",
                                 "18446744073709551615",
                                 "ffffffffffffffff"};
  constexpr std::array<bool (*)(char), 3> kKinds{is_digit, is_name_byte, [](char c) { return c != '\n'; }};
  if (text.empty()) return;
  const auto is_of_kind = kKinds[random() % kKinds.size()];
  const Stretch place = random_run(text, is_of_kind, random);
  const Stretch other = random_run(text, is_of_kind, random);
  std::string piece = text.substr(other.start, other.size);
  if (random() % 2 == 0) {
    if (is_of_kind == kKinds.back()) {
      piece = random() % 2 == 0 ? "" : piece + '\n' + text.substr(place.start, place.size);
    } else {
      piece = kExtremes[random() % kExtremes.size()];
    }
  }
  text.replace(place.start, place.size, piece);
}

}  // namespace jitlens::fuzz
