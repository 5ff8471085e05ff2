#include "core/v8/sources/source_map_loader.h"

#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <span>
#include <utility>

#include "core/base/limits.h"
#include "core/base/mapped.h"
#include "core/base/text.h"
#include "core/base/wording.h"
#include "core/io/decoder.h"
#include "core/io/file.h"
#include "core/model/source_map.h"
#include "core/v8/sources/map_check.h"
#include "core/v8/sources/script_names.h"
#include "core/v8/sources/source_urls.h"

namespace jitlens::sources {
namespace {

// All maps stay in memory, and a small log can name any number of them.
constexpr std::uint64_t kAllSourceMapBytes = 2048 * limits::kMebibyte;

enum class Likeness : std::uint8_t { Same, MaybeEditedSince, Other, Compiled };

Likeness compare_with_file(Script& script, const FileFinder& finder) {
  if (script.owner != Owner::User || !is_source_name(script.name) || !script.text.get()) return Likeness::Same;
  const SourceText& ran = *script.text.get();
  const bool was_compiled = !script.generated && needs_compiling(script.name);
  const std::optional<ExistingFile> file = finder.existing(script.name);
  Result<SourceText> written = file ? read_script(file->path) : fail("It is missing.");
  if (!written) {
    // Node ends a script with this comment where it has blanked the types and moved nothing.
    return was_compiled && !after_last(ran.text(), '\n').starts_with("//# sourceURL=") ? Likeness::Compiled
                                                                                       : Likeness::Same;
  }
  if (reads_as(written->text(), ran.text())) return Likeness::Same;
  if (!was_compiled) return file->is_kept ? Likeness::Other : Likeness::MaybeEditedSince;
  if (!keeps_positions(*written, ran)) return Likeness::Compiled;
  script.text = Lazy<Result<SourceText>>([text = std::move(written)]() mutable { return std::move(text); });
  return Likeness::Same;
}

/// `vm` lets a program give any name to the code that it puts together. A recording keeps the file of each script that
/// has one, so there such a name shows: its file is missing, or is the text of another script.
void mark_borrowed_names(std::span<const NamedScript> scripts, std::span<const Likeness> likeness,
                         Recording& recording) {
  HashSet<std::string_view> kept;
  HashSet<std::string_view> ran_as_written;
  std::vector<std::size_t> candidates;
  for (std::size_t index = 0; index < scripts.size(); ++index) {
    const Script& script = recording.scripts[scripts[index].id];
    if (script.owner != Owner::User || script.generated || !script.name.starts_with('/')) continue;
    candidates.push_back(index);
    if (scripts[index].finder->kept(script.name)) kept.insert(script.name);
    if (likeness[index] == Likeness::Same) ran_as_written.insert(script.name);
  }
  if (kept.empty()) return;
  for (const std::size_t index : candidates) {
    Script& script = recording.scripts[scripts[index].id];
    script.has_borrowed_name =
        !kept.contains(script.name) || (likeness[index] == Likeness::Other && ran_as_written.contains(script.name));
  }
}

/// Sees to it that no line is given under the name of a user's file that reads otherwise. Each script has text from a
/// log or a source map, and no map of its own. Where types were only blanked, it gets the file's text. Where the file
/// differed when the program ran, it gets a name that says so. Any other difference is a Problem.
void compare_with_files(std::span<const NamedScript> scripts, Recording& recording) {
  std::vector<Likeness> likeness(scripts.size());
  tbb::parallel_for(std::size_t{0}, scripts.size(), [&](std::size_t index) {
    likeness[index] = compare_with_file(recording.scripts[scripts[index].id], *scripts[index].finder);
  });
  mark_borrowed_names(scripts, likeness, recording);
  for (std::size_t index = 0; index < scripts.size(); ++index) {
    if (likeness[index] == Likeness::Same) continue;
    Script& script = recording.scripts[scripts[index].id];
    const std::string_view file = after_last(script.name, '/');
    if (likeness[index] == Likeness::MaybeEditedSince) {
      recording.problems.add(ProblemKind::OtherText,
                             fmt::format("{} has been edited since, or a tool transformed it. Its lines are "
                                         "those of the text that jitlens shows, not those of the file.",
                                         file));
      continue;
    }
    script.name = recording.strings.intern(as_it_ran(script.name));
    if (likeness[index] == Likeness::Other) {
      recording.problems.add(ProblemKind::OtherText,
                             fmt::format("The text that ran as {} is not the file's: the build is older, or a tool "
                                         "transformed it without a source map. It is shown as `{}`.",
                                         file, as_it_ran(file)));
    } else {
      recording.problems.add(
          ProblemKind::SourceMap,
          fmt::format("{} ran as JavaScript that was made from it, and its source map is not to be "
                      "found. That text is shown as `{}`. Turn the loader's inline maps on; for Deno, run "
                      "jitlens with the same `DENO_DIR`.",
                      file, as_it_ran(file)));
    }
  }
}

// The text of an original that its map does not hold. `suspect` says that the file may be of a later time than the map.
Result<SourceText> original_on_disk(const std::filesystem::path& path, const Script& made, std::uint32_t source,
                                    bool suspect) {
  Result<SourceText> text = read_script(path);
  if (!text) {
    return fail(
        "{} The source map does not hold its text either. If it is elsewhere, use `--path-map OLD=NEW`. The code "
        "that was made from it is `{}`.",
        text.error().message, after_last(made.name, '/'));
  }
  if (!suspect || !leads_astray(made.source_map->mappings(), source, *text)) return text;
  return fail(
      "{} has been edited since `{}` was made from it, so its lines are not those that ran. Build and record again.",
      path.filename().string(), after_last(made.name, '/'));
}

}  // namespace

void SourceMapLoader::read_soon(std::function<void()> work) {
  waiting_.push_back(std::move(work));
  if (tbb::this_task_arena::max_concurrency() > 2) start_reading();
}

void SourceMapLoader::start_reading() {
  for (std::function<void()>& work : std::exchange(waiting_, {})) tasks_.run(std::move(work));
}

void SourceMapLoader::request(ScriptId script, std::string_view name, std::string_view text) {
  if (script_owner(name) == Owner::Runtime) return;
  named_.push_back({script, &finders_.back()});
  if (name.starts_with('/')) latest_file_ = name;
  const std::string_view url = source_map_url(text);
  if (url.empty()) return request_from_deno(script, name, text);
  if (url.starts_with("data:")) return request_for(std::string(name), url, {}).users.push_back({script});
  const std::string file = resolve_reference(name, percent_decoded(url.substr(0, url.find('?'))));
  Request& request = request_for(file, {}, file);
  read_soon([&user = request.users.emplace_back(User{script}), file = request.finder->path_of(name), text] {
    user.is_outdated = was_built_again(file, text);
  });
}

// The entry counts only if its code is the very code that ran.
void SourceMapLoader::request_from_deno(ScriptId script, std::string_view name, std::string_view text) {
  if (!needs_compiling(name) || !name.starts_with('/')) return;
  std::string file = deno_cache_name(name);
  const Result<std::string> entry = io::read_file(finders_.back().path_of(file));
  if (!entry || !entry->starts_with(text)) return;
  const std::string_view rest = trim(std::string_view(*entry).substr(text.size()));
  const std::string_view url = rest.starts_with("//# sourceMappingURL=data:") ? source_map_url(rest) : "";
  if (!url.empty()) request_for(std::string(name), url, std::move(file)).users.push_back({script});
}

SourceMapLoader::Request& SourceMapLoader::request_for(std::string base, std::string_view inline_url,
                                                       std::string file) {
  const FileFinder& finder = finders_.back();
  const std::string folder = finder.input().parent_path();
  const auto known = by_address_.find({base, inline_url, folder});
  if (known != by_address_.end()) return *known->second;
  Request& added = requests_.emplace_back(Request{.url = std::string(inline_url),
                                                  .base = std::move(base),
                                                  .file = std::move(file),
                                                  .bundle = latest_file_,
                                                  .finder = &finder});
  by_address_[{added.base, added.url, folder}] = &added;

  std::error_code unreadable;
  const std::uint64_t bytes =
      added.url.empty() ? std::filesystem::file_size(finder.path_of(added.base), unreadable) : added.url.size();
  if (!unreadable && bytes <= limits::kReferencedFileBytes) requested_bytes_ += bytes;
  if (requested_bytes_ > kAllSourceMapBytes) {
    added.map = fail("The log's source maps are larger than the limit of {} in all.", byte_size(kAllSourceMapBytes));
  } else {
    read_soon([&added] { added.map = fetch(added); });
  }
  return added;
}

Result<ParsedSourceMap> SourceMapLoader::fetch(Request& request) {
  const bool is_inline = !request.url.empty();
  Result<std::string> json =
      is_inline ? data_url_contents(request.url) : io::read_file(request.finder->path_of(request.base));
  if (!json) {
    request.remedy = Remedy::LocateFiles;
    return fail("{} If the file is elsewhere, use `--path-map OLD=NEW`.",
                is_url(request.base) ? fmt::format("{} is on the network, which jitlens never uses.", request.base)
                                     : json.error().message);
  }
  Result<ParsedSourceMap> map = parse_source_map(io::decoded(std::move(*json)), request.base);
  if (!map) return fail("{} cannot be used: {}.", is_inline ? "Its inline map" : request.base, map.error().message);
  name_sources(map->sources, request.base, request.bundle, *request.finder);
  return map;
}

void SourceMapLoader::attach_all(Recording& recording) {
  start_reading();
  tasks_.wait();
  for (Request& request : requests_) {
    const Script& first = recording.scripts[request.users.front().script];
    const bool is_outdated = std::erase_if(request.users, std::mem_fn(&User::is_outdated)) > 0;
    // Packages are often published without their maps, and the user can do nothing about that.
    if ((is_outdated || !request.map) && first.owner == Owner::User) {
      const std::string why = request.map ? "It has been built again since it ran, so the map is of other code. "
                                            "`jitlens record` keeps the maps with the logs."
                                          : request.map.error().message;
      recording.problems.add(ProblemKind::SourceMap,
                             fmt::format("{} is shown without its source map. {}", after_last(first.name, '/'), why),
                             request.remedy);
    }
    if (request.map && !request.users.empty()) attach(request, recording);
  }
  std::erase_if(named_, [&](const NamedScript& named) { return recording.scripts[named.id].source_map != nullptr; });
  compare_with_files(std::exchange(named_, {}), recording);
  by_address_.clear();
  requests_.clear();
}

void SourceMapLoader::attach(Request& request, Recording& recording) {
  ParsedSourceMap& map = *request.map;
  const ScriptId generated = request.users.front().script;
  const std::string_view generated_name = recording.scripts[generated].name;
  SourceMap::Sources sources;
  std::vector<std::string_view> files;
  if (!request.file.empty()) files = {recording.strings.intern(request.file), generated_name};
  // The user knows their own files. Where a package lacks a source, the code that ran is the only one to read.
  const bool is_users = recording.scripts[generated].owner == Owner::User;
  for (std::uint32_t index = 0; index < map.sources.size(); ++index) {
    const ParsedSourceMap::Source& source = map.sources[index];
    const bool is_on_disk = !source.content && is_file(request.finder->path_of(source.name));
    if (is_on_disk) files.push_back(recording.strings.intern(source.name));
    sources.all.push_back(is_users || source.content || is_on_disk ? original(index, request, recording) : ScriptId());
    if (source.name == generated_name) sources.same_named = sources.all.back();
  }
  auto names = mapped(map.names, [&](const std::string& name) { return recording.strings.keep(name); });
  const auto shared = std::make_shared<const SourceMap>(generated, std::move(map.mappings), std::move(sources),
                                                        std::move(names), std::move(files));
  for (const User& user : request.users) recording.scripts[user.script].source_map = shared;
}

ScriptId SourceMapLoader::original(std::uint32_t index, Request& request, Recording& recording) {
  ParsedSourceMap::Source& source = request.map->sources[index];
  const FileFinder& finder = *request.finder;
  const ScriptId generated = request.users.front().script;
  const std::string_view name = recording.strings.intern(source.name);
  const std::filesystem::path path = source.content ? std::filesystem::path() : finder.path_of(name);
  ScriptId& id = originals_[{name, source.content ? std::hash<std::string>{}(*source.content) : 0, path.native()}];
  if (id) return id;
  const Owner owner = std::max(source.owner, recording.scripts[generated].owner);
  id = recording.scripts.add({.name = name, .owner = owner, .generated = generated});
  if (source.content) {
    recording.scripts[id].text = Lazy<Result<SourceText>>([content = std::move(*source.content)]() mutable {
      return Result<SourceText>(SourceText(io::decoded(std::move(content)), SourceText::Breaks::JavaScript));
    });
    named_.push_back({id, &finder});
    return id;
  }
  // A loader makes its map from the file while the program runs, so there the log's time is the map's.
  const bool is_from_loader = name == request.base;
  const bool is_later = is_from_loader ? !finder.kept(name) && is_newer(path, finder.input())
                                       : is_newer(path, finder.path_of(request.base));
  if (is_later && owner == Owner::User) {
    recording.problems.add(ProblemKind::OtherText,
                           fmt::format("{} was saved after its source map was made, and the map does not hold its "
                                       "text, so the lines given for it may have moved. Build and record again.",
                                       after_last(name, '/')));
  }
  recording.scripts[id].text =
      Lazy<Result<SourceText>>([&recording, generated, index, path, suspect = is_later || is_from_loader] {
        return original_on_disk(path, recording.scripts[generated], index, suspect);
      });
  return id;
}

}  // namespace jitlens::sources
