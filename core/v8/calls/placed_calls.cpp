#include "core/v8/calls/placed_calls.h"

#include <algorithm>
#include <span>

#include "core/base/text.h"

namespace jitlens::v8 {
namespace {

// A call stands at the name before its "(", or else at that "(", or at its `new`. None where the source has no call.
std::optional<std::string_view> called_name(const SourceText& source, std::size_t byte) {
  constexpr std::size_t kBytesRead = 200;
  std::string_view rest = source.text().substr(byte, kBytesRead);
  if (rest.starts_with('(')) {
    const std::string_view before = source.text().substr(0, byte);
    const bool follows_operand = !before.empty() && (is_name_byte(before.back()) || is_one_of(before.back(), ")]."));
    return follows_operand ? std::optional(trailing_name(before)) : std::nullopt;
  }
  const bool constructs = take_prefix(rest, "new ");
  const std::string_view name(rest.begin(), std::ranges::find_if_not(rest, is_name_byte));
  if (constructs) return name;
  if (name.empty() || !rest.substr(name.size()).starts_with('(')) return std::nullopt;
  // After a keyword, as in `map.delete(key)`, the call stands at the "(".
  const bool is_keyword =
      is_one_of(name, {"if", "for", "while", "switch", "return", "throw", "catch", "finally", "delete", "typeof",
                       "void", "await", "yield", "function", "async", "with", "super", "import"});
  return is_keyword ? std::nullopt : std::optional(name);
}

std::vector<PlacedCall> calls_in_bytecode(CodeTable& codes, CodeId bytecode, const SeenCalls& seen) {
  const SourceText* const source = codes.scripts().text(codes.point_of(bytecode, {}).position.script);
  if (source == nullptr) return {};
  std::vector<PlacedCall> calls;
  HashSet<std::uint32_t> offsets;
  // A statement and a method's read can have the call's position too, and come before it.
  for (const PositionEntry& entry : codes.positions_of(bytecode) | std::views::reverse) {
    const std::size_t byte = source->byte_at_utf16(entry.source.offset);
    const std::string_view rest = source->text().substr(byte);
    const std::optional<std::string_view> name = called_name(*source, byte);
    if ((!name && !rest.starts_with("return")) || !offsets.insert(entry.source.offset).second) continue;
    const Position position = codes.point_of(bytecode, entry.source).position;
    const auto known = seen.find(position);
    // The function's own parameters look like a call. In `return f(x)`, the call is the first bytecode of its
    // statement, and has that statement's position. Only ticks tell either from the rest.
    if (known == seen.end() && (!name || (entry.code_offset == 0 && rest.starts_with('(')))) continue;
    calls.push_back({.position = position,
                     .offset = entry.source.offset,
                     .name = name.value_or(""),
                     .seen = known != seen.end() ? known->second : SeenCall()});
  }
  std::ranges::reverse(calls);
  return calls;
}

// How well a slot fits a call. The values are weights.
enum class Fit : std::uint8_t { Not = 0, Possibly = 1, Likely = 2, Surely = 5 };

Fit fit_of(const PlacedCall& call, const LoggedCall& slot) {
  const std::vector<CallTarget>& targets = call.seen.targets;
  if (slot.callee && std::ranges::count(targets, slot.callee, &CallTarget::function) > 0) return Fit::Surely;
  if (!slot.name.empty() && slot.name == call.name) return Fit::Surely;
  if (targets.empty()) return Fit::Possibly;
  if (slot.saw == CallSlot::Saw::ManyFunctions) return targets.size() > 1 ? Fit::Surely : Fit::Likely;
  return slot.callee ? Fit::Not : Fit::Possibly;
}

// The pairs of a call and a slot, in order, whose fits add up to the most.
std::vector<std::pair<std::size_t, std::size_t>> best_pairs(std::span<const PlacedCall> calls,
                                                            std::span<const LoggedCall> slots) {
  // For the calls and the slots from each pair of indices on.
  std::vector<std::vector<int>> best(calls.size() + 1, std::vector<int>(slots.size() + 1));
  const auto paired = [&](std::size_t call, std::size_t slot) {
    const Fit fit = fit_of(calls[call], slots[slot]);
    return fit == Fit::Not ? -1 : static_cast<int>(fit) + best[call + 1][slot + 1];
  };
  for (std::size_t call = calls.size(); call-- > 0;) {
    for (std::size_t slot = slots.size(); slot-- > 0;)
      best[call][slot] = std::max({paired(call, slot), best[call + 1][slot], best[call][slot + 1]});
  }
  std::vector<std::pair<std::size_t, std::size_t>> pairs;
  for (std::size_t call = 0, slot = 0; call < calls.size() && slot < slots.size();) {
    if (best[call][slot] == paired(call, slot)) {
      pairs.emplace_back(call++, slot++);
    } else if (best[call][slot] == best[call + 1][slot]) {
      ++call;
    } else {
      ++slot;
    }
  }
  return pairs;
}

// A pair that is merely possible is kept only between sure ones that leave as many calls as slots.
void give_slots(std::vector<PlacedCall>& calls, std::span<const LoggedCall> slots) {
  std::vector<std::pair<std::size_t, std::size_t>> pairs = best_pairs(calls, slots);
  pairs.emplace_back(calls.size(), slots.size());
  std::pair<std::size_t, std::size_t> gap_start;
  std::size_t first_in_gap = 0;
  for (std::size_t index = 0; index < pairs.size(); ++index) {
    const auto [call, slot] = pairs[index];
    const bool is_end = call == calls.size();
    const Fit fit = is_end ? Fit::Surely : fit_of(calls[call], slots[slot]);
    if (!is_end && fit >= Fit::Likely) calls[call].slot = slot;
    if (fit != Fit::Surely) continue;
    const std::size_t in_gap = index - first_in_gap;
    if (call - gap_start.first == in_gap && slot - gap_start.second == in_gap) {
      for (const auto& [between, its_slot] : std::span(pairs).subspan(first_in_gap, in_gap))
        calls[between].slot = its_slot;
    }
    gap_start = {call + 1, slot + 1};
    first_in_gap = index + 1;
  }
}

}  // namespace

std::vector<PlacedCall> place_calls(CodeTable& codes, CodeId bytecode, const SeenCalls& seen,
                                    const LoggedVector* vector) {
  // Aligning takes time for each pair. A function with more calls is left to its ticks.
  constexpr std::size_t kMostPairs = 250'000;
  if (vector == nullptr && seen.empty()) return {};
  std::vector<PlacedCall> calls = calls_in_bytecode(codes, bytecode, seen);
  if (vector != nullptr && calls.size() * vector->calls.size() <= kMostPairs) give_slots(calls, vector->calls);
  return calls;
}

}  // namespace jitlens::v8
