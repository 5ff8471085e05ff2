#include "core/v8/originals.h"

#include "core/base/unicode.h"
#include "core/model/source_map.h"

namespace jitlens::v8 {
namespace {

// A function's position is the "(" of its parameters, so its name ends there.
std::string_view original_name(const Recording& recording, const Function& function) {
  Position start = function.location.logged;
  const SourceMap* const map = start ? recording.scripts[start.script].source_map.get() : nullptr;
  if (map == nullptr) return {};
  for (const char byte : function.name) start.column -= utf16_units(byte);
  return map->name_at(start);
}

}  // namespace

void resolve_originals(Recording& recording) {
  const auto resolve = [&](Location& location) { location = recording.locate(location.logged); };
  for (Function& function : recording.functions) {
    resolve(function.location);
    const Position& shown = function.location.shown();
    function.owner = shown ? recording.scripts[shown.script].owner : Owner::Runtime;
    if (const std::string_view name = original_name(recording, function); !name.empty()) function.name = name;
  }
  for (Site& site : recording.sites) resolve(site.location);
  HashMap<std::tuple<ScriptId, std::uint32_t, std::uint32_t>, Position> known;
  for (StackNode& node : recording.profile.stacks) {
    const Position& at = node.location.logged;
    if (!at || !recording.scripts[at.script].source_map) continue;
    const auto [entry, is_new] = known.try_emplace({at.script, at.line, at.column});
    if (is_new) entry.value() = recording.locate(at).original;
    node.location.original = entry->second;
  }
  for (Deopt& deopt : recording.deopts) {
    resolve(deopt.frame.location);
    for (Frame& frame : deopt.inlined_at) resolve(frame.location);
  }
}

}  // namespace jitlens::v8
