#include "core/hotspot/listings/control_flow.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <tuple>

#include "core/base/text.h"

namespace jitlens::hotspot::listings {
namespace {

using Edges = std::vector<std::vector<BlockId>>;

bool falls_through(const Instruction& instruction) {
  if (instruction.flow != Flow::Call) return instruction.flow <= Flow::Branch;
  return instruction.idiom != Idiom::TrapExit && !contains(instruction.callee, "throw_");
}

InstructionId instruction_at(const Listing& listing, std::optional<std::uint32_t> offset) {
  if (!offset) return {};
  const auto found = std::ranges::lower_bound(listing.instructions, *offset, {}, &Instruction::offset);
  if (found == listing.instructions.end() || found->offset != *offset) return {};
  return InstructionId(static_cast<std::size_t>(found - listing.instructions.begin()));
}

std::vector<bool> block_starts(const Listing& listing) {
  std::vector<bool> starts(listing.instructions.size() + 1);
  for (const CodeLabel& label : listing.labels) starts[label.instruction] = true;
  if (const InstructionId stubs = instruction_at(listing, listing.main_size)) starts[stubs.index()] = true;
  bool block_ended = true;
  for (const InstructionId id : listing.instructions.ids()) {
    const Instruction& instruction = listing.instructions[id];
    for (const auto offset : {instruction.target_offset, instruction.handler_offset}) {
      if (const InstructionId target = instruction_at(listing, offset)) starts[target.index()] = true;
    }
    // Filler stays with the block before it.
    const bool is_filler = instruction.idiom == Idiom::Padding || instruction.idiom == Idiom::PostCallNop;
    if (block_ended && (!is_filler || id.index() == 0 || starts[id.index()])) {
      starts[id.index()] = true;
      block_ended = false;
    }
    if (instruction.flow == Flow::Branch || !falls_through(instruction)) block_ended = true;
  }
  return starts;
}

/// Numbers the blocks in depth-first order, and notes for each the highest number below it.
struct DepthFirstOrder {
  std::vector<BlockId> blocks;
  std::vector<std::uint32_t> number;
  std::vector<std::uint32_t> last_below;

  explicit DepthFirstOrder(const Listing& listing) : number(listing.blocks.size(), UINT32_MAX), last_below(number) {
    std::vector<std::pair<BlockId, std::size_t>> path;
    const auto enter = [&](BlockId id) {
      if (number[id.index()] != UINT32_MAX) return;
      number[id.index()] = static_cast<std::uint32_t>(blocks.size());
      blocks.push_back(id);
      path.emplace_back(id, 0);
    };
    for (const BlockId root : listing.blocks.ids()) {
      for (enter(root); !path.empty();) {
        const BlockId id = path.back().first;
        const std::vector<BlockId>& successors = listing.blocks[id].successors;
        if (path.back().second < successors.size()) {
          enter(successors[path.back().second++]);
        } else {
          last_below[id.index()] = static_cast<std::uint32_t>(blocks.size() - 1);
          path.pop_back();
        }
      }
    }
  }

  bool is_below(BlockId block, BlockId top) const {
    return number[block.index()] >= number[top.index()] && number[block.index()] <= last_below[top.index()];
  }
};

/// Tarjan's loop nesting: from the last block in depth-first order to the first, a block with an edge from below it
/// heads a loop of all below it that lead to that edge. A finished loop then counts as its head alone.
void find_loops(Listing& listing, const Edges& predecessors) {
  const DepthFirstOrder order(listing);
  std::vector<BlockId> merged_into(listing.blocks.size());
  const auto outermost = [&](BlockId id) {
    BlockId top = id;
    while (merged_into[top.index()]) top = merged_into[top.index()];
    while (id != top) id = std::exchange(merged_into[id.index()], top);
    return top;
  };
  for (const BlockId head : std::views::reverse(order.blocks)) {
    std::vector<BlockId> pending;
    std::ranges::copy_if(predecessors[head.index()], std::back_inserter(pending),
                         [&](BlockId from) { return order.is_below(from, head); });
    if (pending.empty()) continue;
    const LoopId loop = listing.blocks[head].loop = listing.loops.add({.head = head});
    while (!pending.empty()) {
      const BlockId member = outermost(pending.back());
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
    if (instruction.flow == Flow::Return || instruction.flow == Flow::IndirectJump) return true;
  }
  return false;
}

/// C1 and C2 put slow paths after the rest: code that calls the VM and jumps back.
bool is_slow_path(const Listing& listing, BlockId id) {
  const CodeBlock& block = listing.blocks[id];
  const auto calls_vm = [](const Instruction& one) {
    return one.flow == Flow::Call && one.call_kind == CallKind::Runtime;
  };
  if (id.index() == 0 || block.successors.size() != 1 || block.successors.front() >= id) return false;
  const std::vector<BlockId>& before = listing.blocks[BlockId(id.index() - 1)].successors;
  return std::ranges::find(before, id) == before.end() && std::ranges::any_of(listing.instructions_of(block), calls_vm);
}

void find_cold_blocks(Listing& listing, const Edges& predecessors) {
  // C2 gives 0.001 to a null that it never saw, and less to all else that it never saw.
  constexpr double kColdFrequency = 0.0011;
  std::vector<bool> productive(listing.blocks.size());
  std::vector<BlockId> pending;
  for (const BlockId id : listing.blocks.ids()) {
    const CodeBlock& block = listing.blocks[id];
    if (block.aside == Aside::None && (block.loop || is_normal_exit(listing, block))) pending.push_back(id);
  }
  // In an excerpt, the way to the return may be missing.
  const bool whole = listing.prologue_end > 0 && !pending.empty();
  while (!pending.empty()) {
    const BlockId id = pending.back();
    pending.pop_back();
    if (productive[id.index()]) continue;
    productive[id.index()] = true;
    pending.insert(pending.end(), predecessors[id.index()].begin(), predecessors[id.index()].end());
  }
  for (const BlockId id : listing.blocks.ids()) {
    CodeBlock& block = listing.blocks[id];
    if (!whole || block.aside != Aside::None || block.first < listing.prologue_end) continue;
    const bool seldom = block.frequency ? *block.frequency < kColdFrequency : is_slow_path(listing, id);
    if (seldom || !productive[id.index()]) block.aside = Aside::Cold;
  }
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
  BlockId block;
  for (Instruction& instruction : std::views::reverse(listing.instructions)) {
    if (instruction.scope || !has_runs || instruction.block != block) origin = instruction.scope;
    instruction.origin = origin;
    block = instruction.block;
  }
}

}  // namespace

void cut_into_blocks(Listing& listing) {
  const std::vector<bool> starts = block_starts(listing);
  for (const InstructionId id : listing.instructions.ids()) {
    Instruction& instruction = listing.instructions[id];
    if (starts[id.index()]) {
      listing.blocks.add(
          {.label = listing.strings.keep(fmt::format("B{}", listing.blocks.size() + 1)),
           .offset = instruction.offset,
           .first = id.index(),
           .aside = instruction.offset >= listing.main_size.value_or(UINT32_MAX) ? Aside::Stubs : Aside::None});
    }
    instruction.block = BlockId(listing.blocks.size() - 1);
    listing.blocks[instruction.block].end = id.index() + 1;
  }
  for (const BlockId id : listing.blocks.ids()) {
    CodeBlock& block = listing.blocks[id];
    bool goes_on = true;
    for (std::uint32_t at = block.first; at < block.end; ++at) {
      Instruction& instruction = listing.instructions[InstructionId(at)];
      goes_on = goes_on && falls_through(instruction);
      const InstructionId target =
          instruction_at(listing, instruction.target_offset ? instruction.target_offset : instruction.handler_offset);
      if (!target) continue;
      instruction.target = listing.instructions[target].block;
      block.successors.push_back(instruction.target);
    }
    if (goes_on && id.index() + 1 < listing.blocks.size()) block.successors.emplace_back(id.index() + 1);
    std::ranges::sort(block.successors);
    block.successors.erase(std::ranges::unique(block.successors).begin(), block.successors.end());
  }
}

void analyse_flow(Listing& listing) {
  Edges predecessors(listing.blocks.size());
  for (const BlockId id : listing.blocks.ids()) {
    // A static call's stub jumps to itself until the call is resolved.
    if (listing.blocks[id].aside == Aside::Stubs) continue;
    for (const BlockId successor : listing.blocks[id].successors) predecessors[successor.index()].push_back(id);
  }
  find_loops(listing, predecessors);
  find_cold_blocks(listing, predecessors);
  measure_loops(listing);
  find_origins(listing);
}

}  // namespace jitlens::hotspot::listings
