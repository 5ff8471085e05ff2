#include "core/base/text.h"
#include "tests/bench/window/gestures.h"
#include "tests/bench/window/subjects.h"
#include "tests/bench/window/timing.h"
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

void time_listing(const QString& name, const std::string& text) {
  const ScratchFolder folder;
  const LoadRequest request{.paths = {folder.write("listing.txt", text)}};
  WindowDriver driver;
  time_interaction({name + ": read and open", Target::None, 2}, [&](int) { driver.open(request); });
  if (driver.host().context() == nullptr) driver.open(request);
  time_text(name, find_visible<views::TextView>(driver.current_page(), "machine code"));
}

}  // namespace

void time_long_listings() {
  time_listing("100,000 instructions in hex", long_hex_dump());
  time_listing("100,000 instructions of OptoAssembly", long_opto_listing());
}

}  // namespace jitlens::test
