#include "core/v8/profile/profile_functions.h"

#include <algorithm>

#include "core/base/text.h"
#include "core/sources/maps/script_file.h"
#include "core/sources/maps/script_names.h"
#include "core/sources/maps/source_map_loader.h"
#include "core/v8/originals.h"

namespace jitlens::v8 {
namespace {

// V8 places a function at its "(", or at the first word of an arrow function, a class or a field.
bool can_start_function(const SourceText& text, const Position& position) {
  if (position.line == 1 && position.column <= 1) return true;
  if (!text.has_line(position.line)) return false;
  const std::string_view line = text.line_at(position.line - 1);
  const std::size_t at = text.byte_at({position.line, position.column}) - text.line_start(position.line - 1);
  if (at >= line.size()) return false;
  return line[at] == '(' || line[at] == '{' || (is_name_byte(line[at]) && (at == 0 || !is_name_byte(line[at - 1])));
}

Result<SourceText> source_on_disk(std::string_view name, const std::vector<Position>& functions,
                                  const ReadOptions& options) {
  const std::filesystem::path path = options.local_path(name);
  if (!path.is_absolute() && path.native() == name) {
    return fail("A CPU profile holds no source, and {} is no file on this machine.{}", name,
                sources::script_owner(name) == Owner::Runtime ? "" : " To name its folder, use `--path-map OLD=NEW`.");
  }
  Result<SourceText> text = sources::read_script(path);
  if (!text) {
    return fail("A CPU profile holds no source. {} If the file is elsewhere, use `--path-map OLD=NEW`.",
                text.error().message);
  }

  const auto misplaced =
      std::ranges::count_if(functions, [&](const Position& position) { return !can_start_function(*text, position); });
  if (misplaced * 4 > std::ssize(functions)) {
    return fail("{} is not the text that ran: it has been edited since, or was transformed on loading.", path.string());
  }
  return text;
}

}  // namespace

ProfileFunctions::ProfileFunctions(Recording& recording)
    : recording_(recording), logged_scripts_(recording.scripts.size()), logged_functions_(recording.functions.size()) {
  for (const ScriptId id : recording.scripts.ids()) {
    if (!recording.scripts[id].generated) scripts_[recording.scripts[id].name] = id;
  }
  for (const FunctionId id : recording.functions.ids()) {
    const Position& at = recording.functions[id].location.logged;
    if (at) functions_[{recording.scripts[at.script].name, at.line, at.column}].push_back(id);
  }
}

// One of the two can know the function as `Module.load` and the other as `load`, and a source map renames it.
bool ProfileFunctions::is_named(FunctionId id, std::string_view name) const {
  const Function& function = recording_.functions[id];
  return id.index() < logged_functions_ && (function.location.original || function.name.starts_with('(') ||
                                            function.name.ends_with(name) || name.ends_with(function.name));
}

FunctionId ProfileFunctions::function_of(const ProfileNode& node) {
  if (node.line == 0) return {};
  const std::string_view path =
      recording_.strings.intern(node.url.empty() ? "<unknown>" : sources::script_path(node.url));
  std::string_view name = node.name;
  if (name.empty()) name = node.line == 1 && node.column == 1 ? kTopLevelName : kAnonymousName;

  std::vector<FunctionId>& there = functions_[{path, node.line, node.column}];
  auto known = std::ranges::find(there, name, [&](FunctionId id) { return recording_.functions[id].name; });
  if (known == there.end()) known = std::ranges::find_if(there, [&](FunctionId id) { return is_named(id, node.name); });
  if (known != there.end()) return *known;

  ScriptId& script = scripts_[path];
  if (!script) script = recording_.scripts.add({.name = path, .owner = sources::script_owner(path)});
  return there.emplace_back(recording_.functions.add(
      {.name = recording_.strings.intern(name), .location = {.logged = {script, node.line, node.column}}}));
}

void ProfileFunctions::read_sources(const ReadOptions& options) {
  HashMap<ScriptId, std::vector<Position>> starts;
  for (const Function& function : recording_.functions | std::views::drop(logged_functions_)) {
    starts[function.location.logged.script].push_back(function.location.logged);
  }
  sources::SourceMapLoader maps(options);
  for (const ScriptId id : recording_.scripts.ids() | std::views::drop(logged_scripts_)) {
    Script& script = recording_.scripts[id];
    script.text = Lazy<Result<SourceText>>([name = script.name, functions = std::move(starts[id]), options] {
      return source_on_disk(name, functions, options);
    });
    if (script.owner != Owner::Runtime && script.text.get()) maps.request(id, script.name, script.text.get()->text());
  }
  maps.attach_all(recording_);
}

void ProfileFunctions::resolve() {
  // Original names are looked up by the logged ones, which the log's functions no longer have.
  std::vector<std::string_view> names;
  for (const Function& function : recording_.functions | std::views::take(logged_functions_)) {
    names.push_back(function.name);
  }
  resolve_originals(recording_);
  for (std::size_t index = 0; index < names.size(); ++index)
    recording_.functions[FunctionId(index)].name = names[index];
}

}  // namespace jitlens::v8
