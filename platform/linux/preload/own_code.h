#pragma once

#include <span>
#include <string_view>

// Tells the program's code from what is loaded ahead of it: Node's own modules, and all of a test runner.
namespace jitlens::preload {

/// Call it before V8 starts, with the process's command line.
void note_whether_runner(std::span<char*> words);
bool is_runner();
/// Whether a script of the program has been compiled in this process.
bool has_program_begun();

/// Takes each `code-creation` record. Returns whether the text of its script is worth logging now: what came ahead of
/// the program is, only once it is hot enough to be optimised.
bool wants_source_for(std::string_view record);

}  // namespace jitlens::preload
