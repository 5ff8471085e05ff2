#include "core/io/decoder.h"

#include <unicode/ucnv.h>

#include <algorithm>
#include <utility>

namespace jitlens::io {

Decoder::Decoder(std::string_view first_bytes) : from_(nullptr, ucnv_close), to_(nullptr, ucnv_close) {
  UErrorCode status = U_ZERO_ERROR;
  const auto length = static_cast<std::int32_t>(std::min<std::size_t>(first_bytes.size(), 8));
  const char* const encoding = ucnv_detectUnicodeSignature(first_bytes.data(), length, &mark_length_, &status);
  if (encoding == nullptr) return;
  from_.reset(ucnv_open(encoding, &status));
  to_.reset(ucnv_open("UTF-8", &status));
}

void Decoder::append_decoded(std::string_view bytes, std::string& out) {
  if (!from_) {
    out += bytes;
    return;
  }
  bytes.remove_prefix(static_cast<std::size_t>(std::exchange(mark_length_, 0)));
  // No byte gives more than three, so one call takes all the input and leaves nothing in the pivot.
  const std::size_t start = out.size();
  out.resize(start + 3 * bytes.size() + 8);
  std::u16string pivot(1024, u'\0');
  char16_t* pivot_source = pivot.data();
  char16_t* pivot_target = pivot.data();
  char* target = out.data() + start;
  const char* source = bytes.data();
  UErrorCode status = U_ZERO_ERROR;
  ucnv_convertEx(to_.get(), from_.get(), &target, out.data() + out.size(), &source, source + bytes.size(), pivot.data(),
                 &pivot_source, &pivot_target, pivot.data() + pivot.size(), 0, 0, &status);
  out.resize(static_cast<std::size_t>(target - out.data()));
}

std::string decoded(std::string bytes) {
  Decoder decoder(bytes);
  if (!decoder.changes_bytes()) return bytes;
  std::string text;
  decoder.append_decoded(bytes, text);
  return text;
}

}  // namespace jitlens::io
