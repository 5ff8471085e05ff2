#include "core/v8/analysis/evaluated_names.h"

#include <algorithm>

#include "core/base/text.h"
#include "core/model/source_names.h"
#include "core/v8/sources/script_names.h"

namespace jitlens::analysis {
namespace {

// V8 makes up names such as "get size" and "Cart.<computed>".
bool is_made_of_source_words(const Recording& recording, std::string_view name) {
  if (is_one_of(name, {kTopLevelName, kAnonymousName, "anonymous"})) return true;
  if (!take_prefix(name, "get ")) take_prefix(name, "set ");
  return std::ranges::all_of(split(name, '.'), [&](std::string_view part) {
    return is_one_of(part, {"<computed>", "<instance_members_initializer>", "<static_initializer>"}) ||
           stands_in_source(recording, part);
  });
}

bool can_name_after_data(const Script& script) {
  // A profile of Node 14 or older has its own modules under bare names, such as "fs.js".
  return is_evaluated(script) && (!sources::is_source_name(script.name) || script.text.get());
}

}  // namespace

void hide_evaluated_names(Recording& recording) {
  if (!recording.source_names) recording.source_names = std::make_shared<SourceNames>();
  for (const FunctionId id : recording.functions.ids()) {
    Function& function = recording.functions[id];
    const Position& at = function.location.shown();
    if (at && at.line > 0 && can_name_after_data(recording.scripts[at.script]) &&
        !is_made_of_source_words(recording, function.name))
      recording.source_names->hidden_function_names[id] = std::exchange(function.name, kGeneratedName);
  }
}

std::string_view logged_name(const Recording& recording, FunctionId function) {
  const std::string_view name = recording.functions[function].name;
  if (name != kGeneratedName || !recording.source_names) return name;
  const auto hidden = recording.source_names->hidden_function_names.find(function);
  return hidden != recording.source_names->hidden_function_names.end() ? hidden->second : name;
}

}  // namespace jitlens::analysis
