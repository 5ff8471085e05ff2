#pragma once

#include "core/model/reader.h"
#include "core/v8/run_reader.h"

namespace jitlens::v8 {

/// Parses a log's lines on all cores and applies them in order. Each v8-version record starts a run.
Result<> read_log_file(const Document& document, LogState& state, const ReadJob& job);

}  // namespace jitlens::v8
