#include "core/v8/ticks/profile_builder.h"

#include "core/v8/log/escapes.h"
#include "core/v8/ticks/hidden_callers.h"

namespace jitlens::v8 {
namespace {

class ProfileBuilder {
 public:
  ProfileBuilder(const RawProfile& raw, RunId run, CodeTable& codes, const SiteTable& sites, Recording& recording)
      : raw_(raw),
        recording_(recording),
        stacks_(recording.profile.stacks),
        codes_(codes),
        sites_(sites),
        hidden_(recording, raw, run, codes, sites) {
    stack_of_raw_.reserve(raw.frames.size());
    if (stacks_.empty()) stacks_.reserve(2 * (raw.frames.size() + raw.ticks.size()));
    const std::vector<bool> innermost = innermost_functions();
    for (const RawStackId id : raw.frames.ids()) {
      const RawFrame& frame = raw.frames[id];
      const StackId callers = stack_of(frame.caller);
      const bool only_calls = !innermost[id.index()] && codes[frame.at.code].kind == CodeKind::Function;
      stack_of_raw_.add(only_calls ? with_callers(callers, frame.at) : with_code(callers, frame.at));
    }
  }

  StackId stack_of_tick(const RawTick& tick) {
    StackId stack = stack_of(tick.stack);
    const CodeKind kind = tick.pc ? codes_[tick.pc.code].kind : CodeKind::Other;
    if (kind == CodeKind::Function) return at_site(with_leaf(stack, {.at = tick.pc}));
    // The interpreter's own frame is on the stack.
    if (kind == CodeKind::BytecodeHandler) return at_site(stack);
    // At a method call, native code is the callee more likely than a miss of the cache that found it.
    if (tick.in_library) return stack ? with_label(stack, kNativeCode, !stands_at_call(stack)) : stack;
    if (kind != CodeKind::Builtin && tick.pc) return with_code(stack, tick.pc);
    if (tick.activity != Activity::Program) return stack;

    const std::string_view builtin = tick.pc ? codes_[tick.pc.code].name : "(unnamed code)";
    const std::optional<SiteKind> served = served_by(builtin);
    if (const std::optional<HiddenCaller> caller = hidden_.next(tick, served)) {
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
  // By raw frame. Most are only ever callers, and where those stood is costly to work out and never shown.
  std::vector<bool> innermost_functions() const {
    std::vector<bool> innermost(raw_.frames.size());
    for (const RawTick& tick : raw_.ticks) {
      RawStackId frame = tick.stack;
      while (frame && codes_[raw_.frames[frame].at.code].kind != CodeKind::Function) frame = raw_.frames[frame].caller;
      if (frame) innermost[frame.index()] = true;
    }
    return innermost;
  }

  bool stands_at_call(StackId stack) const { return stack && codes_.scripts().is_call(stacks_[stack].location.logged); }

  StackId stack_of(RawStackId raw) const { return raw ? stack_of_raw_[raw] : StackId(); }

  // The functions that run at an offset, innermost first.
  const std::vector<SourcePoint>& points_at(CodeOffset at) {
    std::vector<SourcePoint>& points = points_[{at.code, at.offset}];
    if (!points.empty()) return points;
    const std::vector<InlinedCall>& inlinings = codes_[at.code].inlinings;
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

  StackId with_callers(StackId stack, CodeOffset at) {
    const Code& code = codes_[at.code];
    if (code.inlinings.empty()) return with_point(stack, {.function = codes_.function_of(at.code)}, code.tier);
    for (const SourcePoint& point : points_at(at) | std::views::reverse)
      stack = with_point(stack, {.function = point.function}, code.tier);
    return stack;
  }

  StackId with_code(StackId stack, CodeOffset at) {
    const Code& code = codes_[at.code];
    if (code.kind == CodeKind::Function) {
      for (const SourcePoint& point : points_at(at) | std::views::reverse) stack = with_point(stack, point, code.tier);
      return stack;
    }
    if (code.kind == CodeKind::BytecodeHandler || is_glue(code.name)) return stack;
    const std::string name = unescaped(code.name);
    return with_label(stack, recording_.strings.intern(code.kind == CodeKind::RegExp ? "/" + name + "/" : name),
                      served_by(name).has_value());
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
  IdVector<RawStackId, StackId> stack_of_raw_;
  HashMap<std::tuple<CodeId, std::uint32_t>, std::vector<SourcePoint>> points_;
  HashMap<std::tuple<StackId, CodeId, std::uint32_t, SiteId>, StackId> leaves_;
  HashMap<std::tuple<StackId, const char*>, StackId> labels_;
};

}  // namespace

void add_to_profile(const RawProfile& raw, RunId run, CodeTable& codes, const SiteTable& sites, Recording& recording) {
  ProfileBuilder builder(raw, run, codes, sites, recording);
  for (const RawTick& tick : raw.ticks) {
    recording.profile.ticks.push_back(
        {.time = tick.time, .run = run, .stack = builder.stack_of_tick(tick), .activity = tick.activity});
  }
}

}  // namespace jitlens::v8
