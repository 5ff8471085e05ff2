#include "core/sources/java/source_check.h"

#include <algorithm>
#include <array>
#include <map>

#include "core/base/text.h"
#include "core/sources/java/bytecode.h"

namespace jitlens::sources {
namespace {

// javac makes these calls for loops, boxing, switches, concatenation and try, with no name in the source.
bool may_be_implicit(const MemberReference& call) {
  constexpr std::array<std::string_view, 20> kNames{
      "iterator", "hasNext", "next",     "valueOf", "ordinal",       "hashCode",       "equals",
      "append",   "close",   "toString", "values",  "addSuppressed", "requireNonNull", "desiredAssertionStatus",
      "getClass", "clone",   "<init>",   "name",    "concat",        "areEqual"};
  return call.holder.empty() || contains(call.name, "$") || call.name.ends_with("Value") ||
         std::ranges::find(kNames, call.name) != kNames.end();
}

}  // namespace

bool lines_have_moved(const SourceText& source, const ClassFile& file) {
  // Generated code, such as Lombok's, stands on the line of its annotation; so it takes several lines in a row.
  constexpr int kLinesInARow = 3;
  std::map<std::uint32_t, bool> has_its_call;
  for (const ClassMethod& method : file.methods()) {
    const std::vector<LineNumber> lines = file.lines(method);
    for (const Bytecode& instruction : disassemble(file, method)) {
      const std::optional<MemberReference> call = file.call_at(method, instruction.bci);
      const std::uint32_t line = line_of(lines, instruction.bci);
      if (!call || line == 0 || may_be_implicit(*call)) continue;
      if (!source.has_line(line)) return true;
      // A name that is nowhere was generated, or written with escapes.
      if (contains(source.text(), call->name)) has_its_call[line] |= contains(source.line_at(line - 1), call->name);
    }
  }
  int in_a_row = 0;
  for (const auto& [line, found] : has_its_call) {
    in_a_row = found ? 0 : in_a_row + 1;
    if (in_a_row == kLinesInARow) return true;
  }
  return false;
}

}  // namespace jitlens::sources
