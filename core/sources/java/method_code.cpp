#include "core/sources/java/method_code.h"

#include <algorithm>

#include "core/model/jvm.h"
#include "core/model/jvm_names.h"

namespace jitlens::sources {
namespace {

bool ran_source_file(const JvmRun& run) {
  return run.command.starts_with("jdk.compiler/com.sun.tools.javac.launcher.");
}

}  // namespace

Result<MethodCode> code_of(const Recording& recording, FunctionId function) {
  if (!recording.jvm || !recording.jvm->methods.contains(function)) return fail("This is not a Java method.");
  const JvmMethod& method = recording.jvm->methods[function];
  if (method.class_file) {
    return MethodCode{method.class_file.get(), &method.class_file->methods()[method.index_in_class]};
  }
  const std::string_view holder = jvm::holder_of(recording.functions[function].name);
  switch (method.class_status) {
    case ClassStatus::Found:
      return fail("The class file has no single method that is {}: it is inherited, or one of several overloads.",
                  recording.functions[function].name);
    case ClassStatus::Generated:
      return fail("The JVM generated {} at run time, so it has no class file.", holder);
    case ClassStatus::Mismatch:
      return fail("The class file of {} is not the one that ran. Name the right build with --classpath.", holder);
    default:
      if (std::ranges::any_of(recording.jvm->runs, ran_source_file)) {
        return fail(
            "`java FILE.java` leaves no class file for {}. Compile it with the same JDK's javac, and name the "
            "folder with --classpath.",
            holder);
      }
      return fail("The class file of {} was not found. Name its folder or jar with --classpath.", holder);
  }
}

std::vector<LineNumber> lines_of(const Recording& recording, FunctionId function) {
  const JvmMethod& method = recording.jvm->methods[function];
  if (!method.class_file) return {};
  return method.class_file->lines(method.class_file->methods()[method.index_in_class]);
}

Position position_of(const Recording& recording, FunctionId function, Bci bci) {
  if (!recording.jvm || !recording.jvm->methods.contains(function)) return {};
  if (!recording.jvm->methods[function].class_file || bci == kNoBci) return {};
  return {.script = recording.functions[function].location.logged.script,
          .line = line_of(lines_of(recording, function), bci)};
}

}  // namespace jitlens::sources
