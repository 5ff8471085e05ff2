#include "core/v8/ticks/profile_builder.h"

#include "core/base/text.h"
#include "core/v8/log/escapes.h"
#include "core/v8/ticks/allocations.h"
#include "core/v8/ticks/backtracking.h"
#include "core/v8/ticks/hidden_callers.h"
#include "core/v8/ticks/unplaced_calls.h"

namespace jitlens::v8 {
namespace {

// The label of a frame that stands for a stretch of frames whose functions are all further out on the stack too.
constexpr std::string_view kFoldedRecursion = "(recursion, folded)";

class ProfileBuilder {
 public:
  ProfileBuilder(const RawProfile& raw, RunId run, CodeTable& codes, const SiteTable& sites,
                 const sources::FileFinder& files, Recording& recording)
      : raw_(raw),
        recording_(recording),
        stacks_(recording.profile.stacks),
        codes_(codes),
        sites_(sites),
        hidden_(recording, raw, run, codes, sites),
        native_labels_(native_labels(raw.native, files, recording.strings)),
        unplaced_(recording, raw, codes, [this](const RawTick& tick) { return leaf_name(tick); }) {}

  void add_frames(std::size_t most_nodes) {
    std::size_t nodes = stacks_.size();
    for (auto frame = raw_.frames.begin(); frame != raw_.frames.end() && nodes <= most_nodes; ++frame)
      nodes += nodes_for(frame->at);
    if (stacks_.empty()) stacks_.reserve(nodes + 2 * raw_.ticks.size());
    stack_of_raw_.reserve(raw_.frames.size());
    const std::vector<bool> is_folded = nodes > most_nodes ? frames_to_fold() : std::vector<bool>(raw_.frames.size());
    for (const RawStackId id : raw_.frames.ids()) {
      const StackId callers = stack_of(raw_.frames[id].caller);
      const CodeOffset at = raw_.frames[id].at;
      stack_of_raw_.add(is_folded[id.index()] ? with_new_functions(callers, at) : with_code(callers, at));
    }
  }

  Activity activity_of(const RawTick& tick) const {
    const std::optional<bool> by_name = writes_log(native_name(tick.entry), native_name(tick.native_pc));
    return by_name.value_or(tick.seems_logging) ? Activity::Logging : tick.activity;
  }

  // In the interpreter the pc is in a handler that all functions share, and the innermost frame tells the bytecode.
  CodeOffset running_code(const RawTick& tick) const {
    if (!tick.pc || codes_[tick.pc.code].kind != CodeKind::BytecodeHandler) return tick.pc;
    const CodeOffset frame = tick.stack ? raw_.frames[tick.stack].at : CodeOffset();
    return frame && codes_[frame.code].tier == Tier::Bytecode ? frame : CodeOffset();
  }

  StackId stack_of_tick(const RawTick& tick) {
    StackId stack = callers_of(tick);
    const CodeKind kind = tick.pc ? codes_[tick.pc.code].kind : CodeKind::Other;
    if (kind == CodeKind::Function) return at_site(with_leaf(stack, {.at = tick.pc}));
    // The interpreter's own frame is on the stack.
    if (kind == CodeKind::BytecodeHandler) return at_site(stack);
    if (tick.in_library || tick.in_addon) return stack ? with_native_code(stack, tick) : stack;
    if (kind != CodeKind::Builtin && tick.pc) return with_code(stack, tick.pc);
    if (tick.activity != Activity::Program) return stack;

    const std::string_view builtin = tick.pc ? codes_[tick.pc.code].name : "(unnamed code)";
    const std::optional<SiteKind> served = served_by(builtin);
    if (std::optional<HiddenCaller> caller =
            has_whole_stack(tick, builtin) ? std::nullopt : hidden_.next(tick, served)) {
      if (!served && !is_glue(builtin)) caller->at = unplaced_.nearest_call(caller->at, builtin);
      stack = with_leaf(stack, *caller);
    } else if (served && tick.stack && !stands_at_call(stack)) {
      // The builtin has a frame, so the stack is whole; but Maglev gives a peeled loop's body the position of the loop.
      const RawFrame& top = raw_.frames[tick.stack];
      const SiteId site = stack ? stacks_[at_site(stack)].site : SiteId();
      const bool misplaced = !site || health_of(recording_.sites[site]) <= Health::Good;
      if (const auto nearest = misplaced ? hidden_.nearest_slow_site(top.at, *served, tick.time) : std::nullopt)
        stack = with_leaf(stack_of(top.caller), *nearest);
    }
    if (is_glue(builtin)) return stack;
    const bool for_site = served || !tick.pc;
    return with_label(for_site ? at_site(stack) : stack, recording_.strings.intern(builtin), for_site);
  }

 private:
  std::size_t nodes_for(CodeOffset at) { return codes_[at.code].inlinings.empty() ? 1 : points_at(at).size(); }

  std::vector<bool> frames_to_fold() {
    // These are never folded, so that the bottom-up tree still shows who called the hot code.
    constexpr std::size_t kNearestCallers = 8;
    std::vector<bool> is_folded(raw_.frames.size(), true);
    for (const RawTick& tick : raw_.ticks) {
      std::size_t kept = 0;
      for (RawStackId id = tick.stack; id && kept < kNearestCallers; id = raw_.frames[id].caller) {
        const CodeOffset at = raw_.frames[id].at;
        is_folded[id.index()] = false;
        if (codes_[at.code].kind == CodeKind::Function) kept += nodes_for(at);
      }
    }
    return is_folded;
  }

  std::string_view native_name(Address address) const {
    const auto found = native_labels_.find(address);
    return found != native_labels_.end() ? found->second : "";
  }

  // Of the builtin or the native function that the innermost frame called.
  std::string_view leaf_name(const RawTick& tick) const {
    if (!tick.pc) return native_name(tick.entry != 0 ? tick.entry : tick.native_pc);
    const Code& code = codes_[tick.pc.code];
    return code.kind == CodeKind::Builtin && !is_glue(code.name) ? code.name : "";
  }

  bool has_whole_stack(const RawTick& tick, std::string_view builtin) {
    if (calls_back(builtin) || !tick.stack) return calls_back(builtin);
    // The frame that these two leave out is no function's, but that of a builtin which calls back.
    const CodeId top = raw_.frames[tick.stack].at.code;
    if (builtin.starts_with("Call")) return contains(codes_[top].name, "PrototypeSort");
    if (builtin != "ResumeGeneratorTrampoline" || codes_[top].kind != CodeKind::Function) return false;
    const ScriptId script = recording_.functions[codes_.function_of(top)].location.logged.script;
    return script && recording_.scripts[script].owner != Owner::Runtime;
  }

  // Code out of line takes the last position of the table, whatever it works for. The code's own ticks tell better.
  StackId callers_of(const RawTick& tick) {
    if (!tick.stack || !is_called_out_of_line(leaf_name(tick))) return stack_of(tick.stack);
    const RawFrame& top = raw_.frames[tick.stack];
    const std::span<const PositionEntry> table = codes_.positions_of(top.at.code);
    if (!is_optimised(codes_[top.at.code].tier) || table.empty() || top.at.offset < table.back().code_offset)
      return stack_of(tick.stack);
    const std::optional<HiddenCaller> own = hidden_.next({.time = tick.time, .stack = top.caller}, std::nullopt);
    return own && own->at.code == top.at.code ? with_leaf(stack_of(top.caller), *own) : stack_of(tick.stack);
  }

  // The function that was entered says what the program asked for, and the one with the pc what that takes.
  StackId with_native_code(StackId stack, const RawTick& tick) {
    // At a method call, native code is the callee more likely than a miss of the cache that found it.
    const bool for_site = tick.in_library && !stands_at_call(stack);
    const std::string_view entry = native_name(tick.entry);
    const std::string_view function = native_name(tick.native_pc);
    if (entry.empty()) return with_label(stack, function.empty() || tick.entry != 0 ? kNativeCode : function, for_site);
    stack = with_label(stack, entry, for_site);
    return function.empty() || function == entry ? stack : with_label(stack, function, for_site);
  }

  bool stands_at_call(StackId stack) const {
    return stack && codes_.scripts().written_at(stacks_[stack].location.logged).is_called;
  }

  StackId stack_of(RawStackId raw) const { return raw ? stack_of_raw_[raw] : StackId(); }

  // The functions that run at an offset, innermost first.
  const std::vector<SourcePoint>& points_at(CodeOffset at) {
    std::vector<SourcePoint>& points = points_[{at.code, at.offset}];
    if (!points.empty()) return points;
    const std::vector<InlinedCall>& inlinings = codes_[at.code].inlinings;
    if (codes_.positions_of(at.code).empty()) {
      const SourcePoint guess = unplaced_.place_of(at, [this]() -> LikelyInlined& { return hidden_.likely_inlined(); });
      if (guess.function) points.push_back(guess);
      if (guess.function == codes_.function_of(at.code)) return points;
    }
    std::optional<SourceOffset> source = codes_.source_at(at);
    while (source && source->inlining >= 0) {
      if (const SourcePoint point = codes_.point_of(at.code, *source); point.function) points.push_back(point);
      const auto index = static_cast<std::size_t>(source->inlining);
      source = index < inlinings.size() ? std::optional(inlinings[index].call) : std::nullopt;
    }
    points.push_back(source ? codes_.point_of(at.code, *source) : SourcePoint{.function = codes_.function_of(at.code)});
    return points;
  }

  StackId with_point(StackId stack, const SourcePoint& point, Tier tier) {
    return stacks_.add(
        {.parent = stack, .function = point.function, .location = {.logged = point.position}, .tier = tier});
  }

  // Fast while each stack is the last one, or that with one more frame.
  bool is_on_stack(StackId stack, FunctionId function) {
    marks_.resize(recording_.functions.size());
    if (stack != marked_stack_ && (!stack || stacks_[stack].parent != marked_stack_)) {
      ++mark_;
      marked_stack_ = {};
    }
    for (StackId frame = stack; frame != marked_stack_; frame = stacks_[frame].parent) {
      if (stacks_[frame].function) marks_[stacks_[frame].function] = mark_;
    }
    marked_stack_ = stack;
    return marks_[function] == mark_;
  }

  StackId with_new_functions(StackId stack, CodeOffset at) {
    const Code& code = codes_[at.code];
    const auto is_folding = [&] { return stack && stacks_[stack].label == kFoldedRecursion; };
    if (code.kind != CodeKind::Function) return is_folding() ? stack : with_code(stack, at);
    for (const SourcePoint& point : points_at(at) | std::views::reverse) {
      if (!is_on_stack(stack, point.function)) {
        stack = with_point(stack, {.function = point.function}, code.tier);
      } else if (!is_folding()) {
        stack = stacks_.add({.parent = stack, .label = kFoldedRecursion});
      }
    }
    return stack;
  }

  StackId with_code(StackId stack, CodeOffset at) {
    const Code& code = codes_[at.code];
    if (code.kind == CodeKind::Function) {
      for (const SourcePoint& point : points_at(at) | std::views::reverse) stack = with_point(stack, point, code.tier);
      return stack;
    }
    if (code.kind == CodeKind::BytecodeHandler || is_glue(code.name)) return stack;
    return with_label(stack, label_of(at.code), code.kind == CodeKind::Builtin && served_by(code.name).has_value());
  }

  std::string_view label_of(CodeId code) {
    std::string_view& label = code_labels_[code];
    if (!label.empty()) return label;
    const std::string name = unescaped(codes_[code].name);
    if (codes_[code].kind != CodeKind::RegExp) return label = recording_.strings.intern(name);
    return label = recording_.strings.intern(fmt::format("/{}/{}", name, may_backtrack(name) ? kMayBacktrack : ""));
  }

  StackId with_leaf(StackId stack, const HiddenCaller& leaf) {
    StackId& known = leaves_[{stack, leaf.at.code, leaf.at.offset, leaf.site}];
    if (known) return known;
    if (!leaf.site || !codes_.positions_of(leaf.at.code).empty()) {
      known = with_code(stack, leaf.at);
    } else {
      const FunctionId outer = codes_.function_of(leaf.at.code);
      const Tier tier = codes_[leaf.at.code].tier;
      const FunctionId inner = recording_.sites[leaf.site].function;
      known =
          with_point(inner == outer ? stack : with_point(stack, {.function = outer}, tier), {.function = inner}, tier);
    }
    if (leaf.site) {
      stacks_[known].site = leaf.site;
      stacks_[known].location = recording_.sites[leaf.site].location;
    }
    return known;
  }

  StackId with_label(StackId stack, std::string_view label, bool for_callers_site) {
    StackId& known = labels_[{stack, label.data()}];
    if (!known) known = stacks_.add({.parent = stack, .label = label});
    if (for_callers_site && stack) stacks_[known].site = stacks_[at_site(stack)].site;
    return known;
  }

  StackId at_site(StackId stack) {
    if (stack && !stacks_[stack].site && stacks_[stack].location.logged)
      stacks_[stack].site = sites_.find(stacks_[stack].location.logged);
    return stack;
  }

  const RawProfile& raw_;
  Recording& recording_;
  IdVector<StackId, StackNode>& stacks_;
  CodeTable& codes_;
  const SiteTable& sites_;
  HiddenCallers hidden_;
  HashMap<Address, std::string_view> native_labels_;
  UnplacedCalls unplaced_;
  HashMap<CodeId, std::string_view> code_labels_;
  StackId marked_stack_;
  // A function is on that stack if it has the current mark, so a new mark forgets them all.
  std::uint32_t mark_ = 1;
  IdVector<FunctionId, std::uint32_t> marks_;
  IdVector<RawStackId, StackId> stack_of_raw_;
  HashMap<std::tuple<CodeId, std::uint32_t>, std::vector<SourcePoint>> points_;
  HashMap<std::tuple<StackId, CodeId, std::uint32_t, SiteId>, StackId> leaves_;
  HashMap<std::tuple<StackId, const char*>, StackId> labels_;
};

}  // namespace

LoggedThread add_to_profile(const RawProfile& raw, RunId run, CodeTable& codes, const SiteTable& sites,
                            const sources::FileFinder& files, std::uint64_t log_bytes, Recording& recording) {
  // A node takes about 200 bytes, with those that a call tree makes of it.
  constexpr std::size_t kNodesOfAnyLog = 250'000;
  constexpr std::size_t kLogBytesPerNode = 100;
  ProfileBuilder builder(raw, run, codes, sites, files, recording);
  builder.add_frames(kNodesOfAnyLog + log_bytes / kLogBytesPerNode);
  const ThreadId id = recording.profile.threads.add({.run = run});
  LoggedThread thread{.interval = raw.asked_interval};
  thread.samples.reserve(raw.ticks.size());
  for (const RawTick& logged : raw.ticks) {
    Tick tick{.time = logged.time,
              .thread = id,
              .stack = builder.stack_of_tick(logged),
              .activity = builder.activity_of(logged)};
    if (const CodeOffset at = builder.running_code(logged)) tick.set_code(codes[at.code].compilation, at.offset);
    thread.samples.push_back(tick);
  }
  estimate_allocations(thread.samples, codes.scripts(), recording.profile);
  return thread;
}

}  // namespace jitlens::v8
