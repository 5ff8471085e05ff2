#include "core/v8/calls/refusals.h"

#include <algorithm>
#include <span>

#include "core/base/mapped.h"
#include "core/v8/catalogue/inlining.h"
#include "core/v8/model/map_table.h"

namespace jitlens::v8 {
namespace {

/// How much bytecode the latest optimised code of each function has inlined.
using InlinedBytes = HashMap<FunctionId, std::uint32_t>;

/// Writes the tree of one piece of code.
class TreeWithRefusals {
 public:
  /// `inlined` is its old tree.
  TreeWithRefusals(const RunCalls& calls, CodeTable& codes, CodeId code, std::span<const Call> inlined,
                   InlinedBytes& inlined_bytes, Recording& recording)
      : calls_(calls),
        recording_(recording),
        id_(codes[code].compilation),
        compilation_(recording.compilations[id_]),
        limits_(catalogue::v8_inlining_limits(compilation_.tier, recording.version)),
        inlined_(inlined),
        inlined_bytes_(inlined_bytes) {
    std::uint32_t& bytes = inlined_bytes[compilation_.function] = 0;
    for (const Call& call : inlined) bytes += recording.functions[call.callee].bytecode_size;
    if (!calls.placed.contains(compilation_.function)) return;
    if (const auto own = calls.vectors.find(id_); own != calls.vectors.end()) vector_ = &own->second;

    for (const PositionEntry& entry : codes.positions_of(code))
      compiled_.emplace(codes.function_inside(code, entry.source.inlining), entry.source.offset);
  }

  void write() {
    const CallId first(recording_.calls.size());
    add_calls_of(compilation_.function, {.depth = 1, .frequency = 1});
    compilation_.first_call = first;
    compilation_.call_count = static_cast<std::uint32_t>(recording_.calls.size() - first.index());
  }

 private:
  struct Level {
    CallId parent;
    std::uint16_t depth = 0;
    double frequency = 0;
  };

  // Both the inlined calls and the others go in the order of the source.
  void add_calls_of(FunctionId function, const Level& level) {
    std::vector<const PlacedCall*> placed;
    if (const auto found = calls_.placed.find(function); found != calls_.placed.end() && !compiled_.empty())
      placed = mapped(found->second, [](const PlacedCall& call) { return &call; });
    std::ranges::sort(placed, {}, &PlacedCall::position);
    const LoggedVector* const vector = level.parent ? calls_.last_vector(function) : vector_;
    auto next = placed.begin();
    while (!inlined_.empty() && inlined_.front().depth == level.depth) {
      Call call = inlined_.front();
      inlined_ = inlined_.subspan(1);
      for (; next != placed.end() && (*next)->position <= call.position; ++next) {
        if ((*next)->position != call.position) add_refusal(function, **next, vector, level);
      }
      const auto same = std::ranges::equal_range(placed, call.position, {}, &PlacedCall::position);
      const std::optional<double> frequency =
          same.empty() ? std::nullopt : facts_for(*same.front(), vector, level).frequency;
      call.parent = level.parent;
      add_calls_of(call.callee, {recording_.calls.add(call), static_cast<std::uint16_t>(level.depth + 1),
                                 frequency.value_or(level.frequency)});
    }
    for (; next != placed.end(); ++next) add_refusal(function, **next, vector, level);
  }

  RefusalFacts facts_for(const PlacedCall& call, const LoggedVector* vector, const Level& level) const {
    RefusalFacts facts{.site = call.site, .inlined_bytes = inlined_bytes_[compilation_.function]};
    if (vector == nullptr || !call.slot || *call.slot >= vector->calls.size()) return facts;
    facts.count = vector->calls[*call.slot].count;
    facts.frequency = level.frequency * static_cast<double>(facts.count) / std::max(vector->invocations, 1U);
    return facts;
  }

  void add_refusal(FunctionId caller, const PlacedCall& call, const LoggedVector* vector, const Level& level) {
    Feedback& feedback = recording_.maps->feedback;
    // A builtin is no row of a tree, and a call that had never run is not in the code.
    if (!call.site || !compiled_.contains({caller, call.offset}) || feedback.targets[call.site].empty()) return;
    const RefusalFacts facts = facts_for(call, vector, level);
    const LoggedCall* const slot = facts.count > 0 ? &vector->calls[*call.slot] : nullptr;
    const bool many = (slot == nullptr || !slot->callee) && health_of(recording_.sites[call.site]) > Health::Good;
    // The callback of `forEach` and the like is seen at the builtin's position.
    if (!many && slot != nullptr && !slot->callee && !slot->name.empty()) return;
    const FunctionId callee =
        slot != nullptr && slot->callee ? slot->callee : feedback.targets[call.site].front().function;
    const CallId id =
        recording_.calls.add({.compilation = id_,
                              .parent = level.parent,
                              .callee = callee,
                              .depth = level.depth,
                              .outcome = Outcome::Refused,
                              .position = call.position,
                              .reason = many ? catalogue::kManyTargets : reason_for(caller, callee, facts, level)});
    feedback.refusals[id] = facts;
  }

  // In the order in which the compilers ask.
  std::string_view reason_for(FunctionId caller, FunctionId callee, const RefusalFacts& facts,
                              const Level& level) const {
    // TurboFan keeps some of its budget for the small functions that a callee brings along.
    constexpr double kReserve = 1.2;
    const std::uint32_t size = recording_.functions[callee].bytecode_size;
    if (callee == caller || callee == compilation_.function) return catalogue::kRecursive;
    if (!recording_.functions[callee].not_optimised_because.empty()) return catalogue::kNotOptimisable;
    if (size > limits_.largest_callee) return catalogue::kTooBig;
    if (facts.frequency && *facts.frequency < limits_.least_frequency) return catalogue::kTooRare;
    if (size > limits_.small_callee && level.depth > limits_.deepest) return catalogue::kTooDeep;
    const std::uint32_t brought_along = inlined_bytes_[callee];
    return facts.inlined_bytes + kReserve * (size + brought_along) > limits_.budget ? catalogue::kOverBudget
                                                                                    : catalogue::kUnsettled;
  }

  const RunCalls& calls_;
  Recording& recording_;
  CompilationId id_;
  Compilation& compilation_;
  catalogue::InliningLimits limits_;
  std::span<const Call> inlined_;  // Those that are yet to be written.
  InlinedBytes& inlined_bytes_;
  const LoggedVector* vector_ = nullptr;
  // The offsets in the source that the code has. Empty for code whose calls are not known.
  HashSet<std::tuple<FunctionId, std::uint32_t>> compiled_;
};

}  // namespace

void add_refusals(const RunCalls& calls, CodeTable& codes, Recording& recording) {
  std::vector<CodeId> optimised;
  std::size_t first = recording.calls.size();
  for (const CodeId code : codes.ids()) {
    if (!codes[code].compilation || !is_optimised(codes[code].tier)) continue;
    optimised.push_back(code);
    const Compilation& compilation = recording.compilations[codes[code].compilation];
    if (compilation.call_count > 0) first = std::min<std::size_t>(first, compilation.first_call.index());
  }
  const std::vector<Call> old(recording.calls.begin() + static_cast<std::ptrdiff_t>(first), recording.calls.end());
  recording.calls.resize(first);
  InlinedBytes inlined_bytes;
  for (const CodeId code : optimised) {
    const Compilation& compilation = recording.compilations[codes[code].compilation];
    const std::size_t start = compilation.call_count > 0 ? compilation.first_call.index() - first : 0;
    TreeWithRefusals(calls, codes, code, std::span(old).subspan(start, compilation.call_count), inlined_bytes,
                     recording)
        .write();
  }
}

}  // namespace jitlens::v8
