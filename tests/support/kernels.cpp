#include "tests/support/kernels.h"

#include <stdexcept>

#include "tests/support/process.h"

namespace jitlens::test {

std::filesystem::path kernels_path(std::string_view name) {
  return project_path("tests/fixtures/listings") / name;
}

Kernels::Kernels() {
  output_of({"javac", "-J-XX:TieredStopAtLevel=1", "-g", "-d", folder_.path(), kernels_path("Kernels.java")});
}

ReadOptions Kernels::options() const {
  return {.class_path = {folder_.path()}, .source_path = {kernels_path()}};
}

std::filesystem::path Kernels::record() const {
  std::filesystem::path log = folder_.path() / "compilation.log";
  std::vector<std::string> command{
      "java",    "-XX:+UnlockDiagnosticVMOptions", "-XX:+DebugNonSafepoints", "-XX:+UseSerialGC",
      "-Xbatch", "-XX:-TieredCompilation",         "-XX:+LogCompilation",     "-XX:LogFile=" + log.string()};
  for (const char* const rule : {"print,Kernels::outer", "print,Kernels::add", "dontinline,Kernels::outer",
                                 "dontinline,Kernels::add", "dontinline,Kernels::kept", "dontinline,Kernels::pick"}) {
    command.push_back(std::string("-XX:CompileCommand=") + rule);
  }
  command.insert(command.end(), {"-cp", folder_.path(), "Kernels"});
  output_of(command);
  return log;
}

present::OpenedListing listing_of(const Recording& recording, std::string_view method, Syntax syntax) {
  if (!recording.listings) throw std::runtime_error("No listing was found");
  const ListingId id =
      present::best_listing(recording, [&](const ListingEntry& entry) { return entry.method.ends_with(method); });
  Result<present::OpenedListing> listing = present::open_listing(recording, id, syntax);
  if (!listing) throw std::runtime_error(listing.error().message);
  return *listing;
}

std::uint32_t line_with(const SourceText& listing, std::string_view text) {
  const std::size_t byte = listing.text().find(text);
  if (byte == std::string_view::npos) throw std::runtime_error("No line holds " + std::string(text));
  return static_cast<std::uint32_t>(listing.line_index_of(byte));
}

}  // namespace jitlens::test
