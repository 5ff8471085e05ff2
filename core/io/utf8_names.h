#pragma once

#include <functional>

namespace jitlens::io {

/// While it lives, libarchive gives this thread the names of members in UTF-8. It converts them to the locale's
/// encoding, and drops those that do not fit.
class Utf8Names {
 public:
  Utf8Names();
  Utf8Names(const Utf8Names&) = delete;
  Utf8Names& operator=(const Utf8Names&) = delete;
  ~Utf8Names() { restore_locale_(); }

 private:
  std::function<void()> restore_locale_;
};

}  // namespace jitlens::io
