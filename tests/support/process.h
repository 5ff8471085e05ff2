#pragma once

#include <string>
#include <vector>

namespace jitlens::test {

struct Finished {
  int status = 0;  ///< The exit status, or 128 plus the signal.
  std::string out;
  std::string err;
};

/// Runs a program, found on PATH, with `input` piped to it. Start with "env" to set variables or the folder.
Finished run_program(const std::vector<std::string>& command, const std::string& input = {});
/// Runs jitlens with no display, and with settings and data folders of its own.
Finished run_jitlens(std::vector<std::string> arguments, const std::string& input = {});

}  // namespace jitlens::test
