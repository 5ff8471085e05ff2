#include "core/v8/sources/file_finder.h"

#include <cstdlib>

#include "core/base/text.h"
#include "core/io/decoder.h"
#include "core/io/file.h"
#include "core/model/source_map.h"
#include "core/v8/sources/map_check.h"
#include "core/v8/sources/script_names.h"

namespace jitlens::sources {
namespace {

constexpr std::string_view kDenoCachePrefix = "deno-cache:";

/// A command may have no ending. But a script can also be named after the data that it was made from.
bool is_text_of(const Script& script, const std::filesystem::path& file) {
  const Result<SourceText> written = read_script(file);
  return written && script.text.get() && reads_as(written->text(), script.text.get()->text());
}

}  // namespace

std::map<std::string, std::filesystem::path> files_to_keep(const Recording& recording, const ReadOptions& options) {
  const FileFinder finder(options, {});
  std::map<std::string, std::filesystem::path> files;
  for (const Script& script : recording.scripts) {
    const std::string_view name = logged_name(script.name);
    // Whether the user's file reads as the text that ran must not change with the next edit.
    const std::optional<ExistingFile> own = script.owner == Owner::User ? finder.existing(name) : std::nullopt;
    if (own && (script.generated || is_source_name(name) || is_text_of(script, own->path)))
      files.emplace(name, own->path);
    if (!script.source_map) continue;
    for (const std::string_view file : script.source_map->files()) {
      files.emplace(file, deno_cache_file(file).value_or(options.local_path(file)));
    }
  }
  return files;
}

FileFinder::FileFinder(const ReadOptions& options, const std::filesystem::path& input) : options_(options) {
  std::error_code no_current_folder;
  if (!input.empty()) input_ = std::filesystem::absolute(input, no_current_folder);
}

std::optional<std::filesystem::path> FileFinder::kept(std::string_view logged) const {
  if (input_.empty()) return std::nullopt;
  std::filesystem::path copy = kept_path(input_.parent_path(), logged);
  return is_file(copy) ? std::optional(std::move(copy)) : std::nullopt;
}

std::filesystem::path FileFinder::path_of(std::string_view logged) const {
  return kept(logged).value_or(deno_cache_file(logged).value_or(options_.local_path(logged)));
}

std::optional<ExistingFile> FileFinder::existing(std::string_view logged) const {
  if (const std::optional<std::filesystem::path> copy = kept(logged)) return ExistingFile{*copy, true};
  const std::filesystem::path path = options_.local_path(logged);
  return (path.is_absolute() || path.native() != logged) && is_file(path) ? std::optional(ExistingFile{path})
                                                                          : std::nullopt;
}

Result<SourceText> read_script(const std::filesystem::path& path) {
  return io::read_file(path).map(
      [](std::string bytes) { return SourceText(io::decoded(std::move(bytes)), SourceText::Breaks::JavaScript); });
}

std::string deno_cache_name(std::string_view script) {
  return std::string(kDenoCachePrefix).append(script).append(".js");
}

std::optional<std::filesystem::path> deno_cache_file(std::string_view name) {
  if (!take_prefix(name, kDenoCachePrefix)) return std::nullopt;
  const char* const chosen = std::getenv("DENO_DIR");
  const std::filesystem::path cache = chosen != nullptr && *chosen != '\0' ? chosen : system_deno_cache();
  return cache / "gen" / "file" / std::filesystem::path(name).relative_path();
}

}  // namespace jitlens::sources
