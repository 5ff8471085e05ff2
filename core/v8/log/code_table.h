#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "core/model/recording.h"
#include "core/v8/log/code_map.h"
#include "core/v8/log/position_table.h"
#include "core/v8/log/script_table.h"

namespace jitlens::v8 {

/// A function and a position in it, which is none where the code has no table.
struct SourcePoint {
  FunctionId function;
  Position position;
};

struct InlinedCall {
  FunctionId callee;  ///< None if the log never described it.
  SourceOffset call;
};

/// The stretch of a script that a function's text takes, in UTF-16 units.
struct FunctionExtent {
  ScriptId script;
  std::uint32_t start = 0;
  std::uint32_t end = 0;
  FunctionId function;
};

struct Code {
  CodeKind kind = CodeKind::Other;
  Tier tier = Tier::None;
  std::string_view name;  ///< As logged.
  CompilationId compilation;
  FunctionId function;  ///< Use CodeTable::function_of.
  std::vector<InlinedCall> inlinings;
  std::string_view position_text;
  std::vector<PositionEntry> positions;  ///< Use CodeTable::positions_of.
};

/// The code of one run: builds its functions, compilations and inline trees, and says what source a pc stands for.
class CodeTable {
 public:
  CodeTable(Recording& recording, ScriptTable& scripts, RunId run)
      : recording_(recording), scripts_(scripts), run_(run) {}

  void add_script(const ScriptRecord& record);
  CodeId add_code(const CodeRecord& record);
  void add_source_info(const SourceInfoRecord& record);
  void add_disabled(const DisabledRecord& record);
  void move_code(Address from, Address to) { addresses_.move(from, to); }
  void move_function(Address from, Address to);
  /// Returns the functions by the last address of their SharedFunctionInfo.
  HashMap<Address, FunctionId> finish();

  CodeOffset find(Address pc) { return addresses_.find(pc); }
  bool holds(CodeId code, Address pc) const { return addresses_.holds(code, pc); }
  const Code& operator[](CodeId code) const { return codes_[code]; }
  const ScriptTable& scripts() const { return scripts_; }
  std::span<const FunctionExtent> extents() const { return extents_; }
  auto ids() const { return codes_.ids(); }
  /// None for code that is neither JavaScript nor WebAssembly.
  FunctionId function_of(CodeId code);
  /// The function whose SharedFunctionInfo is at that address now. None for a builtin.
  FunctionId function_at(Address address);
  std::span<const PositionEntry> positions_of(CodeId code);

  /// The last table entry at or before the offset.
  std::optional<SourceOffset> source_at(CodeOffset at);
  /// The function with that number among those that the code inlined, or its own for a negative one.
  FunctionId function_inside(CodeId code, std::int32_t inlining);
  SourcePoint point_of(CodeId code, SourceOffset source);
  /// The function that a record came from and its position, corrected where V8 measured it against the wrong script.
  SourcePoint locate(CodeOffset at, const CodePoint& logged);

 private:
  void name_function(Code& code, ScriptId script, std::uint32_t start_offset);
  FunctionId wasm_function(const CodeRecord& record);
  void add_inline_tree(CodeId code);
  void mark_disabled_functions();

  Recording& recording_;
  ScriptTable& scripts_;
  RunId run_;
  StringPool texts_;
  CodeMap addresses_;
  IdVector<CodeId, Code> codes_;
  struct LoggedScript {
    ScriptId script;
    std::string_view name;  // Escaped, as it is in the names of code.
  };
  HashMap<std::uint32_t, LoggedScript> logged_scripts_;
  HashMap<Address, CodeId> code_by_function_;
  HashMap<std::string_view, std::string_view> disabled_reasons_;
  HashMap<std::tuple<std::string_view, Address>, FunctionId> wasm_functions_;
  HashMap<std::string_view, std::uint32_t> wasm_namesakes_;
  std::vector<CodeId> never_optimised_;
  std::vector<FunctionExtent> extents_;
};

}  // namespace jitlens::v8
