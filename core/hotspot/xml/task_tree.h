#pragma once

#include <vector>

#include "core/hotspot/draft_tree.h"
#include "core/hotspot/xml/elements.h"
#include "core/hotspot/xml/task_names.h"

namespace jitlens::hotspot {

/// Builds the inline tree of one attempt at a task from the elements inside it.
class TaskTree {
 public:
  TaskTree(Recording& recording, RunId run) : recording_(recording), run_(run), names_(recording) {}

  void begin_task(CompilationId compilation);
  /// Forgets the attempt so far, but not the task's names.
  void restart();
  void add(const Element& element);
  void commit();

  /// Whether an element named a method that the task does not define. Asking resets it.
  bool take_damage() { return std::exchange(damaged_, false); }

 private:
  /// A method whose bytecode is being parsed.
  struct Body {
    DraftId call;  // None for the compiled method.
    FunctionId function;
    std::uint32_t calls = 0;
    Bci bci = kNoBci;
    bool is_lost = false;  // No call leads to it, so its own calls have no place.
  };
  /// A `call` element. It becomes a node once a verdict follows.
  struct Candidate {
    TaskNames::Method target;
    ShapeId guard;
    DraftId node;
  };
  /// The call instruction being decided.
  struct Decision {
    std::vector<Candidate> candidates;
    JvmCall details;
    std::size_t guards_used = 0;
  };
  enum class Collecting : std::uint8_t { Nothing, LateInline, Elimination };

  void begin_decision();
  void add_call(const Element& element);
  void add_verdict(Outcome outcome, std::string_view reason);
  void add_intrinsic();
  void add_plain_call();
  DraftId add_node(Candidate& candidate, Outcome outcome, std::string_view reason);
  void begin_body(const Element& element);
  DraftId call_awaiting_body(FunctionId callee);
  void begin_frames(const Element& element);
  void end_frames();
  std::vector<DraftId> calls_at(std::span<const DraftId> parents, Bci bci, FunctionId callee);
  void locate_late_call();
  void settle_late_call();
  std::string_view reason_of(const Element& element);

  Recording& recording_;
  RunId run_;
  TaskNames names_;
  CompilationId compilation_;
  DraftTree draft_;
  /// By parent and bci, and only as far as a late decision has needed it.
  HashMap<std::tuple<DraftId, Bci>, std::vector<DraftId>> calls_by_place_;
  std::size_t indexed_calls_ = 0;
  std::vector<Elimination> eliminations_;
  std::vector<Body> bodies_;
  /// One for each open body, and a first one for what is decided late, outside any body. They keep their capacity.
  std::vector<Decision> decisions_{1};
  bool parsed_root_ = false;
  bool damaged_ = false;

  Collecting collecting_ = Collecting::Nothing;
  std::vector<Frame> frames_;
  /// The call that is being decided late.
  struct Late {
    FunctionId first_callee;
    bool is_located = false;
    DraftId parent;
    Bci bci = kNoBci;
    DraftId node;  // None if the first decision had no verdict.
    // A verdict that waits for its place.
    Outcome outcome = Outcome::Unknown;
    TaskNames::Method target;
    std::string_view reason;
  } late_;
  std::string buffer_;
};

}  // namespace jitlens::hotspot
