#include "core/sources/maps/source_map_loader.h"

#include <algorithm>

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/base/wording.h"
#include "core/io/decoder.h"
#include "core/io/file.h"
#include "core/model/source_map.h"
#include "core/sources/maps/kept_files.h"
#include "core/sources/maps/map_check.h"
#include "core/sources/maps/script_file.h"
#include "core/sources/maps/script_names.h"

namespace jitlens::sources {
namespace {

constexpr std::uint64_t kAllSourceMapBytes = 2048 * limits::kMebibyte;

bool is_file(const std::filesystem::path& path) {
  std::error_code error;
  return std::filesystem::is_regular_file(path, error);
}

bool is_newer(const std::filesystem::path& file, const std::filesystem::path& other) {
  std::error_code unknown;
  return std::filesystem::last_write_time(file, unknown) > std::filesystem::last_write_time(other, unknown);
}

}  // namespace

std::filesystem::path SourceMapLoader::file_of(std::string_view logged, const Request& request) const {
  if (request.recording_folder.empty()) return options_.local_path(logged);
  const std::filesystem::path kept = kept_path(request.recording_folder, logged);
  return is_file(kept) ? kept : options_.local_path(logged);
}

void SourceMapLoader::request(ScriptId script, std::string_view name, std::string_view text) {
  const std::string_view url = source_map_url(text);
  if (url.empty()) return;
  if (url.starts_with("data:")) return request_for(std::string(name), url).users.push_back({script});
  Request& request = request_for(resolve_reference(name, percent_decoded(url.substr(0, url.find('?')))), {});
  tasks_.run([&user = request.users.emplace_back(User{script}), file = file_of(name, request), text] {
    user.is_outdated = was_built_again(file, text);
  });
}

SourceMapLoader::Request& SourceMapLoader::request_for(std::string base, std::string_view inline_url) {
  const auto known = by_address_.find({base, inline_url, recording_folder_.native()});
  if (known != by_address_.end()) return *known->second;
  Request& added = requests_.emplace_back(
      Request{.url = std::string(inline_url), .base = std::move(base), .recording_folder = recording_folder_});
  by_address_[{added.base, added.url, recording_folder_.native()}] = &added;

  std::error_code unreadable;
  const std::uint64_t bytes =
      added.url.empty() ? std::filesystem::file_size(file_of(added.base, added), unreadable) : added.url.size();
  if (!unreadable && bytes <= limits::kReferencedFileBytes) requested_bytes_ += bytes;
  if (requested_bytes_ > kAllSourceMapBytes) {
    added.map = fail("The log's source maps are larger than the limit of {} in all.", byte_size(kAllSourceMapBytes));
  } else {
    tasks_.run([this, &added] { added.map = fetch(added); });
  }
  return added;
}

Result<ParsedSourceMap> SourceMapLoader::fetch(const Request& request) const {
  const bool is_inline = !request.url.empty();
  Result<std::string> json = is_inline ? data_url_contents(request.url) : io::read_file(file_of(request.base, request));
  if (!json) {
    return fail("{} If the file is elsewhere, use `--path-map OLD=NEW`.",
                is_url(request.base) ? fmt::format("{} is on the network, which jitlens never uses.", request.base)
                                     : json.error().message);
  }
  return parse_source_map(io::decoded(std::move(*json)), request.base).map_error([&](const Error& error) {
    return Error{fmt::format("{} cannot be used: {}.", is_inline ? "Its inline map" : request.base, error.message)};
  });
}

void SourceMapLoader::attach_all(Recording& recording) {
  tasks_.wait();
  for (Request& request : requests_) {
    const Script& first = recording.scripts[request.users.front().script];
    const bool is_outdated = std::erase_if(request.users, std::mem_fn(&User::is_outdated)) > 0;
    // Packages are often published without their maps, and the user can do nothing about that.
    if ((is_outdated || !request.map) && first.owner == Owner::User) {
      const std::string why = request.map ? "It has been built again since it ran, so the map is of other code. "
                                            "`jitlens record` keeps the maps with the logs."
                                          : request.map.error().message;
      recording.problems.add("source_map",
                             fmt::format("{} is shown without its source map. {}", after_last(first.name, '/'), why));
    }
    if (request.map && !request.users.empty()) attach(request, recording);
  }
  by_address_.clear();
  requests_.clear();
}

void SourceMapLoader::attach(Request& request, Recording& recording) {
  ParsedSourceMap& map = *request.map;
  const ScriptId generated = request.users.front().script;
  std::vector<std::string_view> files;
  if (request.url.empty()) files = {recording.strings.intern(request.base), recording.scripts[generated].name};
  std::vector<ScriptId> scripts;
  scripts.reserve(map.sources.size());
  // The user knows their own files. Where a package lacks a source, the code that ran is the only one to read.
  const bool is_users = recording.scripts[generated].owner == Owner::User;
  for (std::uint32_t index = 0; index < map.sources.size(); ++index) {
    const ParsedSourceMap::Source& source = map.sources[index];
    const bool is_on_disk = !source.content && is_file(file_of(source.name, request));
    if (is_on_disk) files.push_back(recording.strings.intern(source.name));
    scripts.push_back(is_users || source.content || is_on_disk ? original(index, request, recording) : ScriptId());
  }
  std::vector<std::string_view> names;
  names.reserve(map.names.size());
  for (const std::string& name : map.names) names.push_back(recording.strings.keep(name));
  const auto shared = std::make_shared<const SourceMap>(generated, std::move(map.mappings), std::move(scripts),
                                                        std::move(names), std::move(files));
  for (const User& user : request.users) recording.scripts[user.script].source_map = shared;
}

ScriptId SourceMapLoader::original(std::uint32_t index, Request& request, Recording& recording) {
  ParsedSourceMap::Source& source = request.map->sources[index];
  const ScriptId generated = request.users.front().script;
  const std::string_view name = recording.strings.intern(source.name);
  const std::filesystem::path path = source.content ? std::filesystem::path() : file_of(name, request);
  ScriptId& id = originals_[{name, source.content ? source.content->size() : 0, path.native()}];
  if (id) return id;
  auto make_text = [&recording, generated, index, name, content = std::move(source.content), path,
                    map_file = file_of(request.base, request)]() mutable -> Result<SourceText> {
    if (content) return SourceText(io::decoded(std::move(*content)), SourceText::Breaks::JavaScript);
    const Script& made = recording.scripts[generated];
    Result<SourceText> text = read_script(path);
    if (!text) {
      return fail(
          "{} The source map does not hold its text either. If it is elsewhere, use `--path-map OLD=NEW`. The code "
          "that was made from it is `{}`.",
          text.error().message, after_last(made.name, '/'));
    }
    if (!is_newer(path, map_file) || !leads_astray(made.source_map->mappings(), index, *text)) return text;
    return fail(
        "{} has been edited since `{}` was made from it, so its lines are not those that ran. Build and record again.",
        name, after_last(made.name, '/'));
  };
  id = recording.scripts.add({.name = name,
                              .owner = std::max(script_owner(name), recording.scripts[generated].owner),
                              .text = Lazy<Result<SourceText>>(std::move(make_text)),
                              .generated = generated});
  return id;
}

}  // namespace jitlens::sources
