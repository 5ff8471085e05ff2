#include <benchmark/benchmark.h>

#include <QApplication>
#include <QScrollBar>

#include "app/window/main_window.h"
#include "core/base/text.h"
#include "tests/support/kernels.h"
#include "tests/views/support/window_driver.h"

namespace jitlens::test {
namespace {

constexpr std::size_t kInstructions = 100'000;

/// No real method is this long, so this repeats a real one's main code at rising addresses.
std::string long_hex_dump() {
  constexpr std::size_t kInstructionsInEachCopy = 100;
  const std::string text = text_of(kernels_path("x86-jdk17.txt"));
  const std::size_t header = text.find("Kernels::add (");
  std::string_view range = std::string_view(text).substr(text.find("main code", header));
  take_until(range, 'x');
  const std::uint64_t start = *take_integer<std::uint64_t>(range, 16);
  take_until(range, 'x');
  const std::uint64_t size = *take_integer<std::uint64_t>(range, 16) - start;
  const std::size_t first = text.find("\n  0x", header) + 1;
  const std::string_view body = std::string_view(text).substr(first, text.find("\n[", first) + 1 - first);

  const std::size_t copies = kInstructions / kInstructionsInEachCopy;
  std::string dump = fmt::format(
      "Compiled method (c2) 1 1 Kernels::add (24 bytes)\n main code [{:#018x},{:#018x}] = {}\n[MachCode]\n[Verified "
      "Entry Point]\n",
      start, start + copies * size, copies * size);
  for (std::size_t copy = 0; copy < copies; ++copy) {
    for (std::string_view rest = body; !rest.empty();) {
      std::string_view line = take_until(rest, '\n');
      if (take_prefix(line, "  0x"))
        dump += fmt::format("  {:#018x}", *take_integer<std::uint64_t>(line, 16) + copy * size);
      dump.append(line) += '\n';
    }
  }
  return dump + "[/MachCode]\n";
}

std::string long_opto_listing() {
  const std::string text = text_of(kernels_path("opto.txt"));
  const std::size_t first = text.find("027     B2");
  const std::string body = text.substr(first, text.rfind("\n---") - first);
  std::string listing = text.substr(0, first);
  for (std::size_t copy = 0; copy * 28 < kInstructions; ++copy) {
    std::string renamed = body;
    for (const int block : {2, 3, 4, 5})
      renamed = replace_all(renamed, fmt::format(" B{}", block), fmt::format(" B0{}{}", copy, block));
    listing += renamed;
  }
  return listing + text.substr(text.rfind("\n---"));
}

class LongListing {
 public:
  explicit LongListing(std::string (*make)()) : path_(folder_.write("listing.txt", make())) {
    if (QCoreApplication::instance() != nullptr) return;
    // The driver clears the settings, which must not be the user's own.
    static const ScratchFolder home;
    for (const char* variable : {"XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR"})
      qputenv(variable, home.path().c_str());
    qputenv("QT_QPA_PLATFORM", "offscreen");
    static int count = 0;
    new QApplication(count, nullptr);
    app::set_up_application();
  }

  /// Loads the file, and paints its listing.
  views::TextView& open(WindowDriver& driver) const {
    driver.open({.paths = {path_}});
    auto& view = find_visible<views::TextView>(driver.current_page(), "machine code");
    view.viewport()->repaint();
    return view;
  }

 private:
  ScratchFolder folder_;
  std::filesystem::path path_;
};

void open_in_window(benchmark::State& state, std::string (*make)()) {
  const LongListing listing(make);
  WindowDriver driver;
  while (state.KeepRunning()) state.counters["lines"] = static_cast<double>(listing.open(driver).text().line_count());
}

/// Each frame shows other lines.
void scroll_one_frame(benchmark::State& state, std::string (*make)()) {
  const LongListing listing(make);
  WindowDriver driver;
  views::TextView& view = listing.open(driver);
  QScrollBar& bar = *view.verticalScrollBar();
  while (state.KeepRunning()) {
    bar.setValue((bar.value() + 7 * bar.pageStep()) % bar.maximum());
    view.repaint();
  }
}

BENCHMARK_CAPTURE(open_in_window, hex, long_hex_dump)->Unit(benchmark::kMillisecond)->UseRealTime();
BENCHMARK_CAPTURE(open_in_window, opto, long_opto_listing)->Unit(benchmark::kMillisecond)->UseRealTime();
BENCHMARK_CAPTURE(scroll_one_frame, hex, long_hex_dump)->Unit(benchmark::kMillisecond)->UseRealTime();
BENCHMARK_CAPTURE(scroll_one_frame, opto, long_opto_listing)->Unit(benchmark::kMillisecond)->UseRealTime();

}  // namespace
}  // namespace jitlens::test
