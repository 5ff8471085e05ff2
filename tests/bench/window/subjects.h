#pragma once

#include <filesystem>

namespace jitlens::test {

/// The shared widgets on made-up contents of their stated sizes.
void time_widgets();
void time_long_listings();
/// Opening, and then every list, page and control that the window has for that input.
void time_input(const std::filesystem::path& input);

}  // namespace jitlens::test
