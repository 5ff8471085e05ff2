#include "core/sources/maps/source_map_loader.h"

#include <algorithm>

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/base/wording.h"
#include "core/io/decoder.h"
#include "core/io/file.h"
#include "core/model/source_map.h"
#include "core/sources/maps/script_file.h"
#include "core/sources/maps/script_names.h"

namespace jitlens::sources {
namespace {

constexpr std::uint64_t kAllSourceMapBytes = 2048 * limits::kMebibyte;

bool has_text(const ParsedSourceMap::Source& source, const ReadOptions& options) {
  std::error_code error;
  return source.content || std::filesystem::is_regular_file(options.local_path(source.name), error);
}

}  // namespace

void SourceMapLoader::request(ScriptId script, std::string_view name, std::string_view text) {
  const std::string_view url = source_map_url(text);
  if (url.empty()) return;
  const bool is_inline = url.starts_with("data:");
  const std::string base =
      is_inline ? std::string(name) : resolve_reference(name, percent_decoded(url.substr(0, url.find('?'))));
  const std::string_view inline_url = is_inline ? url : std::string_view();
  if (const auto known = by_address_.find({base, inline_url}); known != by_address_.end()) {
    known->second->scripts.push_back(script);
    return;
  }
  Request& added = requests_.emplace_back(Request{.scripts = {script}, .url = std::string(inline_url), .base = base});
  by_address_[{added.base, added.url}] = &added;

  std::error_code unreadable;
  const std::uint64_t bytes =
      is_inline ? url.size() : std::filesystem::file_size(options_.local_path(base), unreadable);
  if (!unreadable && bytes <= limits::kReferencedFileBytes) requested_bytes_ += bytes;
  if (requested_bytes_ > kAllSourceMapBytes) {
    added.map = fail("The log's source maps are larger than the limit of {} in all.", byte_size(kAllSourceMapBytes));
  } else {
    tasks_.run([this, &added] { added.map = fetch(added); });
  }
}

Result<ParsedSourceMap> SourceMapLoader::fetch(const Request& request) const {
  const bool is_inline = !request.url.empty();
  Result<std::string> json =
      is_inline ? data_url_contents(request.url) : io::read_file(options_.local_path(request.base));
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
    if (request.map) {
      attach(request, recording);
    } else if (recording.scripts[request.scripts.front()].owner == Owner::User) {
      // Packages are often published without their maps, and the user can do nothing about that.
      recording.problems.add("source_map", fmt::format("{} is shown without its source map. {}",
                                                       after_last(recording.scripts[request.scripts.front()].name, '/'),
                                                       request.map.error().message));
    }
  }
  by_address_.clear();
  requests_.clear();
}

void SourceMapLoader::attach(Request& request, Recording& recording) {
  ParsedSourceMap& map = *request.map;
  std::vector<ScriptId> scripts;
  scripts.reserve(map.sources.size());
  // The user knows their own files. Where a package lacks a source, the code that ran is the only one to read.
  const bool is_users = recording.scripts[request.scripts.front()].owner == Owner::User;
  for (ParsedSourceMap::Source& source : map.sources)
    scripts.push_back(is_users || has_text(source, options_) ? original(source, request, recording) : ScriptId());
  std::vector<std::string_view> names;
  names.reserve(map.names.size());
  for (const std::string& name : map.names) names.push_back(recording.strings.keep(name));
  const auto shared = std::make_shared<const SourceMap>(request.scripts.front(), std::move(map.mappings),
                                                        std::move(scripts), std::move(names));
  for (const ScriptId script : request.scripts) recording.scripts[script].source_map = shared;
}

ScriptId SourceMapLoader::original(ParsedSourceMap::Source& source, const Request& request, Recording& recording) {
  const std::string_view name = recording.strings.intern(source.name);
  ScriptId& id = originals_[{name, source.content ? source.content->size() : 0}];
  if (id) return id;
  auto make_text =
      [content = std::move(source.content), path = options_.local_path(name),
       generated = after_last(recording.scripts[request.scripts.front()].name, '/')]() mutable -> Result<SourceText> {
    if (content) return SourceText(io::decoded(std::move(*content)), SourceText::Breaks::JavaScript);
    return read_script(path).map_error([&](const Error& error) {
      return Error{
          fmt::format("{} The source map does not hold its text either. If it is elsewhere, use `--path-map OLD=NEW`. "
                      "The code that was made from it is `{}`.",
                      error.message, generated)};
    });
  };
  id = recording.scripts.add({.name = name,
                              .owner = std::max(script_owner(name), recording.scripts[request.scripts.front()].owner),
                              .text = Lazy<Result<SourceText>>(std::move(make_text)),
                              .generated = request.scripts.front()});
  return id;
}

}  // namespace jitlens::sources
