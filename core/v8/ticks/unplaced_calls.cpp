#include "core/v8/ticks/unplaced_calls.h"

#include <algorithm>
#include <cmath>

#include "core/base/text.h"

namespace jitlens::v8 {
namespace {

bool may_be_a_call(const WrittenName& written) {
  constexpr std::size_t kShortestTellingWord = 3;
  return written.name.size() >= kShortestTellingWord &&
         (written.is_called || is_one_of(written.name, {"throw", "delete", "for", "await"}));
}

// `includes` calls ArrayIncludesSmi, `throw` Runtime_Throw, and `total` the function that V8 calls "Cart.total".
bool is_named_after(std::string_view callee, std::string_view word) {
  return !std::ranges::search(callee, word, {}, to_lower, to_lower).empty();
}

}  // namespace

UnplacedCalls::UnplacedCalls(const Recording& recording, const RawProfile& profile, CodeTable& codes,
                             const std::function<std::string_view(const RawTick&)>& leaf_of)
    : recording_(recording), profile_(profile), codes_(codes) {
  const auto script_of = [&](FunctionId function) { return recording.functions[function].location.logged.script; };
  const auto note_code = [&](RawStackId callers, CodeOffset callee) {
    const FunctionId caller = callers ? codes.function_of(profile.frames[callers].at.code) : FunctionId();
    if (!caller) return;
    const FunctionId function = codes.function_of(callee.code);
    // No time is charged to a call within a script, and those are most of them.
    if (!function || script_of(function) != script_of(caller))
      note_call(callers, function ? recording.functions[function].name : codes[callee.code].name);
  };
  for (const RawFrame& frame : profile.frames) note_code(frame.caller, frame.at);
  for (const RawTick& tick : profile.ticks) {
    if (tick.pc && codes[tick.pc.code].kind == CodeKind::Function) {
      note_code(tick.stack, tick.pc);
    } else if (const std::string_view leaf = tick.stack ? leaf_of(tick) : ""; !leaf.empty()) {
      note_call(tick.stack, leaf);
    }
  }
  if (callees_.empty()) return;
  for (const CodeId code : codes.ids()) {
    if (codes[code].tier == Tier::Bytecode) bytecode_[codes.function_of(code)] = code;
  }
}

void UnplacedCalls::note_call(RawStackId callers, std::string_view callee) {
  const CodeOffset at = profile_.frames[callers].at;
  if (codes_[at.code].kind != CodeKind::Function) return;
  if (codes_.positions_of(at.code).empty()) {
    // Boyer and Moore's vote for a majority.
    auto& [leader, lead] = callees_[{at.code, at.offset}];
    if (lead == 0) leader = callee;
    lead += leader == callee ? 1 : -1;
  } else if (placed_calls_.emplace(at.code, at.offset, callee).second) {
    if (const std::optional<SourceOffset> source = codes_.source_at(at))
      seen_at_[{codes_.point_of(at.code, *source).function, callee}].push_back(source->offset);
  }
}

const std::vector<UnplacedCalls::WrittenCall>& UnplacedCalls::written_calls(CodeId bytecode) {
  const auto [known, is_new] = written_calls_.try_emplace(bytecode);
  if (!is_new) return known->second;
  const ScriptId script = recording_.functions[codes_.function_of(bytecode)].location.logged.script;
  for (const PositionEntry& entry : codes_.positions_of(bytecode)) {
    if (const WrittenName written = codes_.scripts().written_at(script, entry.source.offset); may_be_a_call(written))
      known.value().push_back({written.name, entry});
  }
  return known->second;
}

std::vector<UnplacedCalls::Candidate> UnplacedCalls::calls_in(FunctionId function, std::string_view callee) {
  const auto bytecode = bytecode_.find(function);
  if (bytecode == bytecode_.end()) return {};
  const double size = std::max(recording_.functions[function].bytecode_size, 1U);
  std::vector<Candidate> calls;
  const auto add = [&](const PositionEntry& entry) {
    calls.push_back({codes_.point_of(bytecode->second, entry.source), entry.code_offset / size});
  };
  if (const auto seen = seen_at_.find({function, callee}); seen != seen_at_.end()) {
    for (const PositionEntry& entry : codes_.positions_of(bytecode->second)) {
      if (std::ranges::count(seen->second, entry.source.offset) > 0) add(entry);
    }
  }
  if (!calls.empty()) return calls;
  for (const WrittenCall& call : written_calls(bytecode->second)) {
    if (is_named_after(callee, call.name)) add(call.entry);
  }
  return calls;
}

CodeOffset UnplacedCalls::nearest_call(CodeOffset at, std::string_view builtin) {
  // Shorter words, such as `add` and `map`, are in the names of many builtins.
  constexpr std::size_t kShortestWord = 5;
  const auto [known, is_new] = named_calls_.try_emplace({at.code, builtin});
  for (const PositionEntry& entry : is_new ? codes_.positions_of(at.code) : std::span<const PositionEntry>()) {
    const WrittenName written = codes_.scripts().written_at(codes_.point_of(at.code, entry.source).position);
    if (written.is_called && written.name.size() >= kShortestWord && is_named_after(builtin, written.name))
      known.value().push_back(entry.code_offset);
  }
  if (known->second.empty()) return at;
  const auto distance = [&](std::uint32_t offset) { return std::abs(std::int64_t{offset} - at.offset); };
  return {at.code, std::ranges::min(known->second, {}, distance)};
}

SourcePoint UnplacedCalls::place_of(CodeOffset at, const std::function<LikelyInlined&()>& likely) {
  const auto called = callees_.find({at.code, at.offset});
  if (called == callees_.end()) return {};
  const std::string_view callee = called->second.first;
  std::vector<Candidate> candidates = calls_in(codes_.function_of(at.code), callee);
  if (candidates.empty() && is_optimised(codes_[at.code].tier)) {
    for (const FunctionId inlined : likely().in(at.code))
      std::ranges::copy(calls_in(inlined, callee), std::back_inserter(candidates));
  }
  if (candidates.empty()) return {};
  // Both compilers lay code out in the order of the bytecode.
  const double progress =
      at.offset / std::max<double>(recording_.compilations[codes_[at.code].compilation].code_size, 1);
  return std::ranges::min(candidates, {}, [&](const Candidate& call) { return std::abs(call.progress - progress); })
      .point;
}

}  // namespace jitlens::v8
