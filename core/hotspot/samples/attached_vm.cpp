#include "core/hotspot/samples/attached_vm.h"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>

#include "core/hotspot/draft_tree.h"
#include "core/hotspot/model/jvm_tables.h"
#include "core/hotspot/samples/agent_frames.h"
#include "core/hotspot/xml/vm_description.h"

namespace jitlens::hotspot {
namespace {

DraftTree inlined_calls(const agent::FileCode& code, AgentFrames& frames) {
  DraftTree tree;
  HashMap<std::tuple<DraftId, Bci, FunctionId>, DraftId> known;
  std::vector<DraftId> call_of_scope;
  for (const agent::Scope& scope : code.scopes) {
    const FunctionId callee = frames.function_of(scope.method);
    if (scope.caller == agent::Scope::kOutermost || !callee) {
      call_of_scope.emplace_back();
      continue;
    }
    const DraftCall call{.parent = call_of_scope[scope.caller],
                         .bci = code.scopes[scope.caller].bci,
                         .callee = callee,
                         .outcome = Outcome::Inlined};
    DraftId& id = known[{call.parent, call.bci, callee}];
    if (!id) id = tree.add(call);
    if (call.parent) tree[call.parent].has_body = true;
    call_of_scope.push_back(id);
  }
  return tree;
}

}  // namespace

void describe_attached_vm(Recording& recording, RunId run, const agent::SampleFile& file, const agent::FileVm& vm) {
  constexpr std::uint8_t kLevelOfC2 = 4;
  recording.jvm->runs[run].source = JvmSource::Attached;
  describe_vm(recording, run, Tag::Info, fmt::format("({}", vm.release));
  describe_vm(recording, run, Tag::Release, vm.version);
  describe_vm(recording, run, Tag::Properties, vm.properties);
  recording.problems.add(ProblemKind::MissingFlag,
                         "The JVM was running already, so it has no log of compilations. Its code tells what was "
                         "inlined, but not why a call was not. Receiver classes and traps are unknown, and time in "
                         "older code may stand some lines off. `jitlens record -- COMMAND` gives all that.");
  const auto keys = file.code | std::views::keys;
  std::vector<std::uint32_t> compile_ids(keys.begin(), keys.end());
  std::ranges::sort(compile_ids);
  AgentFrames frames(recording, run, file);
  for (const std::uint32_t compile_id : compile_ids) {
    const agent::FileCode& code = file.code.at(compile_id);
    const FunctionId function = frames.function_of(code.method);
    if (!function) continue;
    const CompilationId id = jvm::compilation(recording, run, compile_id);
    Compilation& compilation = recording.compilations[id];
    compilation.function = function;
    compilation.tier = code.level == 0 ? Tier::NativeWrapper : code.level < kLevelOfC2 ? Tier::C1 : Tier::C2;
    compilation.osr = code.is_osr;
    compilation.code_size = code.size;
    JvmCompilation& details = recording.jvm->compilations[id];
    details.level = code.level;
    details.stage = CompileStage::Installed;
    details.mark_uncertain("Without a log, the tree has only the inlined calls that left an instruction.");
    commit_tree(recording, id, inlined_calls(code, frames));
  }
}

}  // namespace jitlens::hotspot
