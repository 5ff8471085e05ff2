#pragma once

#include "core/model/recording.h"

// Counters stop in C2's code, and so at much the same value in every hot method. How soon a method got there tells
// one that runs all the time from one that runs now and then.
namespace jitlens::analysis {

/// For each compilation, what its method's counts are to be multiplied by: 1 for a method that went straight from its
/// first compilation to C2, or where the log does not tell, and less the longer it took.
IdVector<CompilationId, double> paces(const Recording& recording);

}  // namespace jitlens::analysis
