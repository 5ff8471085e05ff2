#include "tests/views/window/fixtures.h"

#include "app/window/messages.h"
#include "tests/support/process.h"

namespace jitlens::test {

std::filesystem::path record_script(const ScratchFolder& folder, std::string_view name, std::string_view source) {
  output_of({"env", "-C", folder.path(), "node", "--log-ic", "--log-maps", "--log-deopt", "--prof",
             "--no-logfile-per-isolate", "--logfile=v8.log", "--redirect-code-traces", "--no-lazy-feedback-allocation",
             folder.write(name, source)});
  return folder.path() / "v8.log";
}

views::TextView& source_view(const WindowDriver& driver) {
  return find_visible<views::TextView>(driver.current_page());
}

std::size_t byte_of(const views::TextView& view, std::string_view context, std::string_view word) {
  const std::string_view text = view.text().text();
  const std::size_t byte = text.find(word, text.find(context));
  if (byte == std::string_view::npos) throw std::runtime_error("The text lacks " + std::string(context));
  return byte;
}

std::string banner_text(const WindowDriver& driver, const QString& name) {
  const auto* banner = static_cast<app::Banner*>(driver.window().findChild<QFrame*>(name));
  return banner->isVisible() ? banner->message().toStdString() : "";
}

present::Tone drawn_tone(views::TextView& view, const QRect& text) {
  const QImage underline = view.viewport()->grab(text.adjusted(0, text.height() - 4, 0, 0)).toImage();
  const auto pixels_near = [&](present::Tone tone) {
    const QColor wanted = views::theme().colour(tone);
    int count = 0;
    for (int y = 0; y < underline.height(); ++y) {
      for (int x = 0; x < underline.width(); ++x) {
        const QColor pixel = underline.pixelColor(x, y);
        const int apart = std::abs(pixel.hsvHue() - wanted.hsvHue());
        if (pixel.hsvSaturation() > 60 && std::min(apart, 360 - apart) < 12) ++count;
      }
    }
    return count;
  };
  const present::Tone most =
      std::ranges::max({present::Tone::Good, present::Tone::Warning, present::Tone::Bad}, {}, pixels_near);
  return pixels_near(most) * 2 > underline.width() ? most : present::Tone::Neutral;
}

}  // namespace jitlens::test
