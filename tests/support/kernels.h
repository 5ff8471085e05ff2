#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "core/model/read_options.h"
#include "core/present/listings/opened_listing.h"
#include "tests/support/paths.h"

// The program in tests/fixtures/listings, and its machine code.
namespace jitlens::test {

std::filesystem::path kernels_path(std::string_view name = {});

/// The program, compiled with the names of its variables.
class Kernels {
 public:
  Kernels();

  /// Those that find its classes and its source.
  ReadOptions options() const;
  /// Runs it, and gives a LogCompilation file that holds the machine code of `outer` and `add`.
  std::filesystem::path record() const;

 private:
  ScratchFolder folder_;
};

/// The best listing of the method whose name ends so. Throws if there is none.
present::OpenedListing listing_of(const Recording& recording, std::string_view method, Syntax syntax = Syntax::Intel);
/// The first line of the listing's text that holds `text`. Throws if there is none.
std::uint32_t line_with(const SourceText& listing, std::string_view text);

}  // namespace jitlens::test
