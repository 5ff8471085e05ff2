#include "core/io/utf8_names.h"

#include <clocale>

namespace jitlens::io {

Utf8Names::Utf8Names() {
  static const locale_t utf8 = ::newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
  restore_locale_ = [before = ::uselocale(utf8)] { ::uselocale(before); };
}

}  // namespace jitlens::io
