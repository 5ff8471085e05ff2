#pragma once

#include <functional>
#include <string_view>
#include <vector>

#include "core/v8/log/code_table.h"
#include "core/v8/ticks/likely_inlined.h"
#include "core/v8/ticks/tick_reader.h"

namespace jitlens::v8 {

/// Before V8 14, baseline and Maglev code have no position table, so a frame in them does not say which call it stands
/// at. What it called mostly does: the function calls that from one place only, as its other code or its source shows.
class UnplacedCalls {
 public:
  /// `leaf_of` names what a tick's innermost frame called, or gives nothing.
  UnplacedCalls(const Recording& recording, const RawProfile& profile, CodeTable& codes,
                const std::function<std::string_view(const RawTick&)>& leaf_of);

  /// For a frame in code without a table. The function may be one that the code inlined. None if nothing tells.
  SourcePoint place_of(CodeOffset at, const std::function<LikelyInlined&()>& likely);
  /// Where a hidden caller is known only roughly: the nearest call in its code that the builtin is named after, if any.
  CodeOffset nearest_call(CodeOffset at, std::string_view builtin);

 private:
  /// With the part of its function's bytecode that comes before it.
  struct Candidate {
    SourcePoint point;
    double progress = 0;
  };

  struct WrittenCall {
    std::string_view name;
    PositionEntry entry;
  };

  const std::vector<WrittenCall>& written_calls(CodeId bytecode);
  void note_call(RawStackId callers, std::string_view callee);
  std::vector<Candidate> calls_in(FunctionId function, std::string_view callee);

  const Recording& recording_;
  const RawProfile& profile_;
  CodeTable& codes_;
  HashMap<FunctionId, CodeId> bytecode_;
  // By code and offset: the callee that most samples have there, if there is one, and its lead over the others.
  HashMap<std::tuple<CodeId, std::uint32_t>, std::pair<std::string_view, int>> callees_;
  HashMap<std::tuple<CodeId, std::string_view>, std::vector<std::uint32_t>> named_calls_;
  HashSet<std::tuple<CodeId, std::uint32_t, std::string_view>> placed_calls_;
  // The offsets in its script at which a function was seen to call something.
  HashMap<std::tuple<FunctionId, std::string_view>, std::vector<std::uint32_t>> seen_at_;
  HashMap<CodeId, std::vector<WrittenCall>> written_calls_;
};

}  // namespace jitlens::v8
