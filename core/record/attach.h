#pragma once

#include "core/record/record.h"

namespace jitlens::record {

/// Samples a Node or a JVM that is running already, for the request's window of time, or until a signal to this process
/// or the end of that one. It then runs on as before. The folder is as for `record`.
Result<Recorded> attach(int process_id, Request request, const std::filesystem::path& folder, const Listener& listener);

}  // namespace jitlens::record
