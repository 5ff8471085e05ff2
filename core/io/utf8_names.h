#pragma once

#include <clocale>

namespace jitlens::io {

/// While it lives, libarchive gives this thread the names of members in UTF-8. It converts them to the locale's
/// encoding, and drops those that do not fit.
class Utf8Names {
 public:
  Utf8Names() {
    static const locale_t utf8 = ::newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
    before_ = ::uselocale(utf8);
  }
  Utf8Names(const Utf8Names&) = delete;
  Utf8Names& operator=(const Utf8Names&) = delete;
  ~Utf8Names() { ::uselocale(before_); }

 private:
  locale_t before_;
};

}  // namespace jitlens::io
