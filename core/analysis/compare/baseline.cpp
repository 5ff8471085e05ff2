#include "core/analysis/compare/baseline.h"

#include "core/analysis/compare/identity.h"
#include "core/base/json_values.h"
#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/io/input.h"

namespace jitlens::analysis {
namespace {

constexpr std::uint64_t kLargestBaseline = 256 * limits::kMebibyte;

tl::unexpected<Error> not_a_baseline(std::string_view name, std::string_view cause) {
  return fail("{} is no baseline: {}. Make one with: jitlens list findings INPUT --format json", name, cause);
}

Result<std::vector<FindingIdentity>> parse_baseline(std::string_view name, const std::string& text) {
  if (trim(text).empty()) return not_a_baseline(name, "it is empty");
  simdjson::dom::parser parser;
  simdjson::dom::element root;
  if (parser.parse(text).get(root) != simdjson::SUCCESS) {
    return not_a_baseline(name,
                          contains(text, "\n<<<<<<< ") ? "it has a merge conflict" : "it is not JSON, or it is cut");
  }
  simdjson::dom::array findings;
  if (root.get(findings) != simdjson::SUCCESS) return not_a_baseline(name, "it is no list");

  std::vector<FindingIdentity> identities;
  for (const simdjson::dom::element finding : findings) {
    // Other lists have a kind too.
    if (json_text(finding["kind"]).empty() || finding["function"].error() != simdjson::SUCCESS ||
        finding["title"].error() != simdjson::SUCCESS) {
      return not_a_baseline(name, fmt::format("entry {} is no finding", identities.size() + 1));
    }
    Spot spot{.script = std::string(json_text(finding["script"])),
              .function = stable_identifier(json_text(finding["function"]))};
    if (finding["subject"].error() == simdjson::SUCCESS)
      spot.subject = stable_identifier(json_text(finding["subject"]));
    identities.push_back({.kind = std::string(json_text(finding["kind"])), .spots = {std::move(spot)}});
  }
  return identities;
}

}  // namespace

Result<std::vector<FindingIdentity>> read_baseline(const std::filesystem::path& path) {
  if (std::error_code error; std::filesystem::is_directory(path, error))
    return not_a_baseline(path.native(), "it is a folder");
  if (std::error_code error; std::filesystem::file_size(path, error) == 0) return parse_baseline(path.native(), "");
  Progress progress;
  std::string text;
  const Result<> read = io::for_each_input(path, progress, [&](io::Input& input, bool /*is_member*/) -> Result<> {
    const Result<io::Contents> contents = input.contents(io::Medium::Log, progress);
    if (!contents) return fail(contents.error());
    if (contents->size() > kLargestBaseline) return not_a_baseline(path.native(), "it is too large");
    return contents->read_all().map([&](const std::string& all) { text += all; });
  });
  return read.and_then([&] { return parse_baseline(path.native(), text); });
}

bool may_be_new_by_chance(const Recording& recording, const Finding& finding) {
  // A finding is listed from 8 ticks at most. Whatever a place costs on average, sampling gives it fewer than that in
  // one run and this many in the next about once in 400 pairs, or less often.
  constexpr double kTicksBeyondChance = 20;
  return !recording.profile.ticks.empty() && finding.cost < kTicksBeyondChance;
}

}  // namespace jitlens::analysis
