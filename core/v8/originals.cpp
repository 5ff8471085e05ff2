#include "core/v8/originals.h"

#include <tbb/parallel_for_each.h>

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
  tbb::parallel_for_each(recording.functions, [&](Function& function) {
    resolve(function.location);
    const Position& shown = function.location.shown();
    function.owner = shown ? recording.scripts[shown.script].owner : Owner::Runtime;
    if (const std::string_view name = original_name(recording, function); !name.empty()) function.name = name;
  });
  tbb::parallel_for_each(recording.sites, [&](Site& site) { resolve(site.location); });
  tbb::parallel_for_each(recording.profile.stacks, [&](StackNode& node) { resolve(node.location); });
  for (Deopt& deopt : recording.deopts) {
    resolve(deopt.frame.location);
    for (Frame& frame : deopt.inlined_at) resolve(frame.location);
  }
}

}  // namespace jitlens::v8
