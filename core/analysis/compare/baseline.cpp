#include "core/analysis/compare/baseline.h"

#include "core/analysis/compare/identity.h"
#include "core/base/json_values.h"
#include "core/base/text.h"
#include "core/io/input.h"

namespace jitlens::analysis {
namespace {

tl::unexpected<Error> not_a_baseline(std::string_view name, std::string_view cause) {
  return fail("{} is no baseline: {}. Make one with: jitlens list findings INPUT --format json", name, cause);
}

Result<> check_version(std::string_view name, const Json& entry) {
  const std::optional<std::int64_t> version = json_as<std::int64_t>(entry["format_version"]);
  if (version <= kBaselineVersion) return {};
  return fail(
      "{} was written by a newer jitlens: its format has version {}, and this one reads up to {}. Upgrade jitlens.",
      name, *version, kBaselineVersion);
}

FindingPart part_in(const Json& entry) {
  FindingPart part{.script = std::string(json_text(entry["script"])),
                   .function = stable_identifier(json_text(entry["function"]))};
  if (entry["subject"].error() == simdjson::SUCCESS)
    part.subjects.push_back(stable_identifier(json_text(entry["subject"])));
  for_each_item(entry["subjects"],
                [&](const Json& subject) { part.subjects.push_back(stable_identifier(json_text(subject))); });
  return part;
}

FindingIdentity identity_in(const Json& entry) {
  FindingIdentity identity{.kind = std::string(json_text(entry["kind"])),
                           .runtime = std::string(json_text(entry["runtime"]))};
  for_each_item(entry["functions"], [&](const Json& function) { identity.parts.push_back(part_in(function)); });
  identity.has_only_costliest_part = identity.parts.empty();
  if (identity.has_only_costliest_part) identity.parts.push_back(part_in(entry));
  return identity;
}

Result<std::vector<FindingIdentity>> parse_baseline(std::string_view name, const std::string& text) {
  if (trim(text).empty()) return not_a_baseline(name, "it is empty");
  simdjson::dom::parser parser;
  simdjson::dom::element root;
  if (parse_json(parser, text).get(root) != simdjson::SUCCESS) {
    return not_a_baseline(name,
                          contains(text, "\n<<<<<<< ") ? "it has a merge conflict" : "it is not JSON, or it is cut");
  }
  if (const Result<> known = check_version(name, simdjson::dom::element(root)); !known) return fail(known.error());
  simdjson::dom::array findings;
  if (root.get(findings) != simdjson::SUCCESS) return not_a_baseline(name, "it is no list");

  std::vector<FindingIdentity> identities;
  for (const simdjson::dom::element entry : findings) {
    const Json finding = simdjson::dom::element(entry);
    if (const Result<> known = check_version(name, finding); !known) return fail(known.error());
    // Other lists have a kind too.
    if (json_text(finding["kind"]).empty() || finding["function"].error() != simdjson::SUCCESS ||
        finding["title"].error() != simdjson::SUCCESS) {
      return not_a_baseline(name, fmt::format("entry {} is no finding", identities.size() + 1));
    }
    identities.push_back(identity_in(finding));
  }
  return identities;
}

}  // namespace

Result<std::vector<FindingIdentity>> read_baseline(const std::filesystem::path& path) {
  if (std::error_code error; std::filesystem::is_directory(path, error))
    return not_a_baseline(path.native(), "it is a folder");
  return io::read_saved_text(path).and_then(
      [&](const std::string& text) { return parse_baseline(path.native(), text); });
}

bool may_be_new_by_chance(const Recording& recording, double cost) {
  // A finding is listed from 8 ticks at most. Whatever a place costs on average, sampling gives it fewer than that in
  // one run and this many in the next about once in 400 pairs, or less often.
  constexpr double kTicksBeyondChance = 20;
  return !recording.profile.ticks.empty() && cost < kTicksBeyondChance;
}

}  // namespace jitlens::analysis
