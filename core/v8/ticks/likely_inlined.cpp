#include "core/v8/ticks/likely_inlined.h"

#include <algorithm>

#include "core/base/text.h"

namespace jitlens::v8 {

LikelyInlined::LikelyInlined(const Recording& recording, const RawProfile& profile, CodeTable& codes)
    : recording_(recording), codes_(codes) {
  const auto note_call = [&](RawStackId callers, CodeOffset callee) {
    const FunctionId function = callers && callee ? codes.function_of(callee.code) : FunctionId();
    if (!function) return;
    const auto [caller, offset] = profile.frames[callers].at;
    call_offsets_.emplace(caller, offset);
    if (seen_calls_.emplace(caller, function).second) callees_[codes.function_of(caller)].push_back(function);
  };
  for (const RawTick& tick : profile.ticks) note_call(tick.stack, tick.pc);
  for (const RawFrame& frame : profile.frames) note_call(frame.caller, frame.at);
  for (const CodeId code : codes.ids()) {
    const FunctionId function = codes.function_of(code);
    if (!function) continue;
    if (is_optimised(codes[code].tier)) optimised_.insert(function);
    for (const InlinedCall& call : codes[code].inlinings) {
      if (call.callee) callees_[function].push_back(call.callee);
    }
    // V8 calls a function "Cart.total" or "get total" that the source calls `total`.
    if (codes[code].tier == Tier::Bytecode && unread_bytecode_.emplace(function, code).second && is_small(function))
      small_by_name_[after_last(after_last(recording.functions[function].name, '.'), ' ')].push_back(function);
  }
}

bool LikelyInlined::is_small(FunctionId function) const {
  // V8 13's --max-maglev-inlined-bytecode-size.
  constexpr std::uint32_t kLargestInlinedBytecode = 460;
  return recording_.functions[function].bytecode_size <= kLargestInlinedBytecode;
}

const std::vector<FunctionId>& LikelyInlined::callees_of(FunctionId function) {
  // A name that more functions have, as in minified code, tells nothing.
  constexpr std::size_t kMostNamesakes = 4;
  std::vector<FunctionId>& callees = callees_[function];
  const auto unread = unread_bytecode_.find(function);
  if (unread == unread_bytecode_.end()) return callees;
  const CodeId bytecode = unread->second;
  unread_bytecode_.erase(unread);
  for (const PositionEntry& entry : codes_.positions_of(bytecode)) {
    const auto named =
        small_by_name_.find(codes_.scripts().written_at(codes_.point_of(bytecode, entry.source).position).name);
    if (named != small_by_name_.end() && named->second.size() <= kMostNamesakes)
      callees.insert(callees.end(), named->second.begin(), named->second.end());
  }
  std::ranges::sort(callees);
  callees.erase(std::ranges::unique(callees).begin(), callees.end());
  return callees;
}

std::vector<FunctionId> LikelyInlined::in(CodeId code) {
  // Maglev goes deeper only for tiny functions.
  constexpr int kDeepestInlining = 3;
  std::vector<FunctionId> found{codes_.function_of(code)};
  HashSet<FunctionId> known{found.front()};
  std::size_t next = 0;
  for (int depth = 0; depth < kDeepestInlining; ++depth) {
    for (const std::size_t end = found.size(); next < end; ++next) {
      for (const FunctionId callee : callees_of(found[next])) {
        if (is_small(callee) && known.insert(callee).second) found.push_back(callee);
      }
    }
  }
  return found;
}

}  // namespace jitlens::v8
