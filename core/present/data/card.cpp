#include "core/present/data/card.h"

#include "core/base/text.h"

namespace jitlens::present {

Span plain(std::string_view text) {
  return {.text = std::string(text)};
}

Span muted(std::string_view text) {
  return {.text = std::string(text), .tone = Tone::Muted};
}

Span strong(std::string_view text) {
  return {.text = std::string(text), .strong = true};
}

Span code(std::string_view text, Place link) {
  return {.text = std::string(text), .code = true, .link = link};
}

Span link(std::string_view text, Place link) {
  return {.text = std::string(text), .link = link};
}

Span badge(std::string_view text, Tone tone) {
  return {.text = std::string(text), .tone = tone, .icon = true};
}

Text prose(std::string_view sentence) {
  Text text;
  for (bool is_code = false; !sentence.empty(); is_code = !is_code) {
    const std::string_view part = take_until(sentence, '`');
    if (!part.empty()) text.push_back(is_code ? code(part) : plain(part));
  }
  return text;
}

std::string plain_text(const Text& text) {
  std::string joined;
  for (const Span& span : text) joined += span.text;
  return joined;
}

}  // namespace jitlens::present
