#pragma once

#include <cstdio>
#include <string_view>

// A JVM cannot be told to stop logging. So once the recording wants no more, what it writes is dropped, from the start
// of one element on. That holds for its log, and for each compiler thread's part of it.
namespace jitlens::preload {

void watch_jvm_log(std::FILE* file);
void forget_jvm_log(std::FILE* file);
/// False if the text is to be written as usual. Otherwise this has written or dropped it.
bool takes_jvm_text(std::FILE* file, std::string_view text);

}  // namespace jitlens::preload
