#pragma once

#include <vector>

#include "core/base/result.h"
#include "core/model/recording.h"
#include "core/sources/java/class_file.h"

// A Java method's class file and lines, in a loaded Recording. Any thread may ask.
namespace jitlens::sources {

struct MethodCode {
  const ClassFile* file = nullptr;
  const ClassMethod* method = nullptr;
};

/// The error says why there is none, and what would find it.
Result<MethodCode> code_of(const Recording& recording, FunctionId function);

/// Empty without a class file.
std::vector<LineNumber> lines_of(const Recording& recording, FunctionId function);

/// None without a class file, and line 0 without a line table. Class files have no columns.
Position position_of(const Recording& recording, FunctionId function, Bci bci);

}  // namespace jitlens::sources
