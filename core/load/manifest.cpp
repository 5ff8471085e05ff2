#include "core/load/manifest.h"

#include <algorithm>
#include <array>

#include "core/base/json_values.h"
#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/io/file.h"
#include "core/io/input.h"

namespace jitlens {
namespace {

// By RunEnding::Kind.
constexpr std::array<std::string_view, 6> kEndingKeys{"unknown", "succeeded", "stopped",
                                                      "failed",  "killed",    "unfinished"};

Result<std::optional<Manifest>> parse_manifest(const std::string& text, std::string_view shown_name) {
  simdjson::dom::parser parser;
  const Json root = parse_json(parser, text);
  const std::optional<std::int64_t> version = json_as<std::int64_t>(root["format_version"]);
  if (version > kRecordingVersion) {
    return fail(
        "{} was recorded by a newer jitlens: its format has version {}, and this one reads up to {}. Upgrade jitlens.",
        shown_name, *version, kRecordingVersion);
  }
  const auto* const ending = std::ranges::find(kEndingKeys, json_text(root["ending"]));
  if (!version || ending == kEndingKeys.end()) {
    return fail(
        "The {} of {} is damaged, so how the program ended is lost. Copy the recording again, or delete that file.",
        kManifestFile, shown_name);
  }
  Manifest manifest{.ending = {.kind = static_cast<RunEnding::Kind>(ending - kEndingKeys.begin())},
                    .disk_was_full = json_as<bool>(root["disk_was_full"]).value_or(false),
                    .passed_max_size = json_as<bool>(root["passed_max_size"]).value_or(false),
                    .is_window = json_as<bool>(root["is_window"]).value_or(false)};
  if (const auto status = json_as<std::int64_t>(root["exit_status"]))
    manifest.ending.exit_status = static_cast<int>(*status);
  return manifest;
}

}  // namespace

std::string to_text(const Manifest& manifest) {
  const RunEnding& ending = manifest.ending;
  return fmt::format(R"({{"format_version": {}, "ending": "{}", "exit_status": {}, "disk_was_full": {}, )"
                     R"("passed_max_size": {}, "is_window": {}}})",
                     kRecordingVersion, kEndingKeys[static_cast<std::size_t>(ending.kind)],
                     ending.exit_status ? std::to_string(*ending.exit_status) : "null", manifest.disk_was_full,
                     manifest.passed_max_size, manifest.is_window);
}

Result<std::optional<Manifest>> read_manifest(const std::filesystem::path& folder, std::string_view shown_name) {
  const bool is_subfolder =
      is_one_of(folder.filename().native(), {kJavaSubfolder, kLaunchersSubfolder}) && !is_recording_folder(folder);
  const std::filesystem::path file = (is_subfolder ? folder.parent_path() : folder) / kManifestFile;
  if (std::error_code error; !std::filesystem::is_regular_file(file, error)) return std::nullopt;
  return io::read_saved_text(file).and_then([&](const std::string& text) { return parse_manifest(text, shown_name); });
}

bool is_being_recorded(const std::filesystem::path& folder) {
  const std::optional<Manifest> manifest = read_manifest(folder, "").value_or(std::nullopt);
  return manifest && manifest->ending.kind == RunEnding::Kind::Unfinished;
}

std::string recorded_command(const std::filesystem::path& folder) {
  // The line has the working folder and the options of `record` first.
  constexpr std::string_view kOptionsEnd = " -- ";
  const std::string line = io::read_file(folder / ".jitlens" / "command", limits::kMebibyte).value_or("");
  const std::size_t at = line.find(kOptionsEnd);
  return at == std::string::npos ? "" : std::string(trim(std::string_view(line).substr(at + kOptionsEnd.size())));
}

bool is_recording_folder(const std::filesystem::path& folder) {
  std::error_code error;
  return std::filesystem::exists(folder / kManifestFile, error) || std::filesystem::exists(folder / ".jitlens", error);
}

bool is_kept_by_name(const std::filesystem::path& path) {
  const std::filesystem::path folders = path.parent_path();
  const std::string name = path.filename().string();
  // The last are the files of a killed JVM's compiler threads.
  return std::ranges::count(folders, "sources") > 0 || std::ranges::count(folders, "classes") > 0 ||
         name == kManifestFile || (folders.filename() == ".jitlens" && name == "command") || name.starts_with("hs_c");
}

}  // namespace jitlens
