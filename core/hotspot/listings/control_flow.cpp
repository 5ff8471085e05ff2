#include "core/hotspot/listings/control_flow.h"

#include <algorithm>
#include <tuple>

#include "core/base/text.h"
#include "core/hotspot/listings/blocks.h"
#include "core/hotspot/listings/clearing.h"

namespace jitlens::hotspot::listings {
namespace {

using Edges = std::vector<std::vector<CodeBlockId>>;

/// Numbers the blocks in depth-first order, and notes for each the highest number below it.
struct DepthFirstOrder {
  std::vector<CodeBlockId> blocks;
  std::vector<std::uint32_t> number;
  std::vector<std::uint32_t> last_below;

  explicit DepthFirstOrder(const Listing& listing) : number(listing.blocks.size(), UINT32_MAX), last_below(number) {
    std::vector<std::pair<CodeBlockId, std::size_t>> path;
    const auto enter = [&](CodeBlockId id) {
      if (number[id.index()] != UINT32_MAX) return;
      number[id.index()] = static_cast<std::uint32_t>(blocks.size());
      blocks.push_back(id);
      path.emplace_back(id, 0);
    };
    for (const CodeBlockId root : listing.blocks.ids()) {
      for (enter(root); !path.empty();) {
        const CodeBlockId id = path.back().first;
        const std::vector<CodeBlockId>& successors = listing.blocks[id].successors;
        if (path.back().second < successors.size()) {
          enter(successors[path.back().second++]);
        } else {
          last_below[id.index()] = static_cast<std::uint32_t>(blocks.size() - 1);
          path.pop_back();
        }
      }
    }
  }

  bool is_below(CodeBlockId block, CodeBlockId top) const {
    return number[block.index()] >= number[top.index()] && number[block.index()] <= last_below[top.index()];
  }
};

/// Tarjan's loop nesting: from the last block in depth-first order to the first, a block with an edge from below it
/// heads a loop of all below it that lead to that edge. A finished loop then counts as its head alone.
void find_loops(Listing& listing, const Edges& predecessors, const std::vector<bool>& is_clearing) {
  const DepthFirstOrder order(listing);
  std::vector<CodeBlockId> merged_into(listing.blocks.size());
  const auto outermost = [&](CodeBlockId id) {
    CodeBlockId top = id;
    while (merged_into[top.index()]) top = merged_into[top.index()];
    while (id != top) id = std::exchange(merged_into[id.index()], top);
    return top;
  };
  for (const CodeBlockId head : std::views::reverse(order.blocks)) {
    std::vector<CodeBlockId> pending;
    std::ranges::copy_if(predecessors[head.index()], std::back_inserter(pending),
                         [&](CodeBlockId from) { return order.is_below(from, head); });
    if (pending.empty() || is_clearing[head.index()]) continue;
    const LoopId loop = listing.blocks[head].loop = listing.loops.add({.head = head});
    while (!pending.empty()) {
      const CodeBlockId member = outermost(pending.back());
      pending.pop_back();
      if (member == head || !order.is_below(member, head)) continue;
      merged_into[member.index()] = head;
      LoopId& inner = listing.blocks[member].loop;
      (inner ? listing.loops[inner].parent : inner) = loop;
      pending.insert(pending.end(), predecessors[member.index()].begin(), predecessors[member.index()].end());
    }
  }
  for (CodeLoop& loop : std::views::reverse(listing.loops)) {
    if (loop.parent) loop.depth = listing.loops[loop.parent].depth + 1;
  }
}

/// Whether control can leave the block for somewhere that is neither a trap, a throw nor a routine of the VM.
bool is_normal_exit(const Listing& listing, const CodeBlock& block) {
  for (const Instruction& instruction : listing.instructions_of(block)) {
    if (instruction.flow == Flow::Return || (instruction.flow == Flow::IndirectJump && block.successors.empty()))
      return true;
  }
  return false;
}

bool falls_into_next(const Listing& listing, std::size_t block) {
  return std::ranges::all_of(listing.instructions_of(listing.blocks[CodeBlockId(block)]), falls_through);
}

/// C1 and C2 put slow paths after the rest: a few blocks that only a jump leads to, which call the VM and jump back.
void find_slow_paths(Listing& listing) {
  constexpr std::size_t kMostBlocks = 8;
  const auto calls_vm = [](const Instruction& one) {
    return one.flow == Flow::Call && one.call_kind == CallKind::Runtime;
  };
  // Calls of Java methods, and of stubs such as the one that copies arrays, can be where the time goes.
  const auto is_long_call = [](const Instruction& one) {
    return one.flow == Flow::Call && (one.call_kind != CallKind::Runtime || contains(one.callee, "Stub")) &&
           one.idiom != Idiom::EntryBarrier;
  };
  for (std::size_t first = 0, last = 0; last < listing.blocks.size(); ++last) {
    if (falls_into_next(listing, last)) continue;
    const auto path = std::ranges::subrange(listing.blocks.begin() + first, listing.blocks.begin() + last + 1);
    const auto code = std::ranges::subrange(listing.instructions.begin() + path.front().first,
                                            listing.instructions.begin() + path.back().end);
    const std::vector<CodeBlockId>& next = path.back().successors;
    const bool jumps_back = next.size() == 1 && next.front().index() < first;
    const auto heads_loop = [&](const CodeBlock& block) {
      return block.loop && &listing.blocks[listing.loops[block.loop].head] == &block;
    };
    if (jumps_back && path.size() <= kMostBlocks && std::ranges::any_of(code, calls_vm) &&
        std::ranges::none_of(code, is_long_call) && std::ranges::none_of(path, heads_loop)) {
      for (CodeBlock& block : path)
        block.aside = block.aside == Aside::None && !block.frequency ? Aside::Cold : block.aside;
    }
    first = last + 1;
  }
}

void find_cold_blocks(Listing& listing, const Edges& predecessors) {
  // C2 gives 0.001 to a null that it never saw, and less to all else that it never saw.
  constexpr double kColdFrequency = 0.0011;
  std::vector<bool> productive(listing.blocks.size());
  std::vector<CodeBlockId> pending;
  for (const CodeBlockId id : listing.blocks.ids()) {
    const CodeBlock& block = listing.blocks[id];
    if (block.aside == Aside::None && (block.loop || is_normal_exit(listing, block))) pending.push_back(id);
  }
  // In an excerpt, the way to the return may be missing.
  const bool whole = listing.prologue_end > 0 && !pending.empty();
  while (!pending.empty()) {
    const CodeBlockId id = pending.back();
    pending.pop_back();
    if (productive[id.index()]) continue;
    productive[id.index()] = true;
    pending.insert(pending.end(), predecessors[id.index()].begin(), predecessors[id.index()].end());
  }
  for (const CodeBlockId id : listing.blocks.ids()) {
    CodeBlock& block = listing.blocks[id];
    if (!whole || block.aside != Aside::None || block.first < listing.prologue_end) continue;
    if (block.frequency.value_or(1) < kColdFrequency || !productive[id.index()]) block.aside = Aside::Cold;
  }
  if (whole) find_slow_paths(listing);
}

void measure_loops(Listing& listing) {
  for (const CodeBlock& block : listing.blocks) {
    if (!block.loop ||
        (block.aside != Aside::None && listing.blocks[listing.loops[block.loop].head].aside == Aside::None))
      continue;
    CodeLoop& loop = listing.loops[block.loop];
    for (const Instruction& instruction : listing.instructions_of(block)) {
      if (instruction.idiom == Idiom::Padding || instruction.text.starts_with('#')) continue;
      ++loop.instructions;
      loop.vector_instructions += instruction.is_vector ? 1 : 0;
      loop.undecoded_instructions += instruction.undecoded && !instruction.is_vector ? 1 : 0;
      loop.vector_bits = std::max(loop.vector_bits, instruction.vector_bits);
      loop.calls += instruction.flow == Flow::Call ? 1 : 0;
      loop.polls = loop.polls || instruction.idiom == Idiom::SafepointPoll;
    }
  }
  // Of the copies that C2 makes of a counted loop, the main one is the widest and the most unrolled.
  const auto rank = [&](LoopId id) {
    const CodeLoop& loop = listing.loops[id];
    const CodeBlock& head = listing.blocks[loop.head];
    return std::tuple(head.aside == Aside::None, head.frequency.value_or(0), loop.depth, loop.vector_instructions,
                      loop.instructions);
  };
  for (const LoopId id : listing.loops.ids()) {
    if (!listing.main_loop || rank(id) > rank(listing.main_loop)) listing.main_loop = id;
  }
}

/// A scope that is no safepoint closes a run of instructions from one bytecode. The VM logs those only on request;
/// without them, the next safepoint says nothing about the instructions before it.
void find_origins(Listing& listing) {
  const bool has_runs = std::ranges::any_of(listing.instructions, [&](const Instruction& one) {
    return one.scope && !listing.scopes[one.scope].is_safepoint() && one.idiom != Idiom::PostCallNop;
  });
  CodeScopeId origin;
  CodeBlockId block;
  for (Instruction& instruction : std::views::reverse(listing.instructions)) {
    if (instruction.scope || !has_runs || instruction.block != block) origin = instruction.scope;
    instruction.origin = origin;
    block = instruction.block;
  }
}

}  // namespace

void analyse_flow(Listing& listing) {
  Edges predecessors(listing.blocks.size());
  for (const CodeBlockId id : listing.blocks.ids()) {
    // A static call's stub jumps to itself until the call is resolved.
    if (listing.blocks[id].aside == Aside::Stubs) continue;
    for (const CodeBlockId successor : listing.blocks[id].successors) predecessors[successor.index()].push_back(id);
  }
  find_loops(listing, predecessors, discount_clearing(listing));
  find_cold_blocks(listing, predecessors);
  measure_loops(listing);
  find_origins(listing);
}

}  // namespace jitlens::hotspot::listings
