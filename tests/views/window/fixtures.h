#pragma once

#include <gmock/gmock.h>

#include <filesystem>
#include <string>

#include "tests/support/paths.h"
#include "tests/views/support/window_driver.h"

namespace jitlens::test {

inline constexpr std::string_view kTwoShapes = R"(function read(item) {
  return item.price;
}
for (let i = 0; i < 99; i++) read(i % 2 ? {price: i} : {sku: i, price: i});
)";

/// Writes `source` to the script of that name, runs it with node, and returns the log, which is always in one place.
std::filesystem::path record_script(const ScratchFolder& folder, std::string_view name, std::string_view source);

views::TextView& source_view(const WindowDriver& driver);
/// Of `word`, in the first line that has `context`.
std::size_t byte_of(const views::TextView& view, std::string_view context, std::string_view word);
/// What the banner of that name says; empty while it is hidden.
std::string banner_text(const WindowDriver& driver, const QString& name);

/// The tone whose colour is drawn under the text there, or Neutral: read from the pixels, not from the annotations.
present::Tone drawn_tone(views::TextView& view, const QRect& text);

}  // namespace jitlens::test
