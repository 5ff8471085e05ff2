#pragma once

#include <cstdio>
#include <string_view>

// V8 writes its log a few letters at a time, and flushes each record. This gathers the records, lets thinning.h and the
// recording's state choose among them, and writes them out 50 times a second.
namespace jitlens::preload {

void take_over_v8_log(std::FILE* file);
// These three do nothing for another file, and then return false.
bool add_to_v8_log(std::FILE* file, std::string_view text);
bool end_v8_record(std::FILE* file);
bool finish_v8_log(std::FILE* file);

/// For the thread that asks V8's for a tick each millisecond. False if no tick is wanted now.
bool wants_v8_tick();

}  // namespace jitlens::preload
