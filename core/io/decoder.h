#pragma once

#include <memory>
#include <string>
#include <string_view>

struct UConverter;

namespace jitlens::io {

/// Turns bytes into UTF-8 as their byte order mark says. Without a mark they are UTF-8 already.
class Decoder {
 public:
  explicit Decoder(std::string_view first_bytes);

  bool changes_bytes() const { return from_ != nullptr; }
  /// Takes the input in order, cut anywhere, starting with the mark.
  void append_decoded(std::string_view bytes, std::string& out);

 private:
  using Converter = std::unique_ptr<UConverter, void (*)(UConverter*)>;
  Converter from_;
  Converter to_;
  std::int32_t mark_length_ = 0;
};

/// A whole file's bytes as UTF-8.
std::string decoded(std::string bytes);

}  // namespace jitlens::io
