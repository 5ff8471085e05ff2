#pragma once

#include <nlohmann/json_fwd.hpp>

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
/// What it prints. Throws if it fails.
std::string output_of(const std::vector<std::string>& command);
/// Runs jitlens with no display, and with settings and data folders of its own.
Finished run_jitlens(std::vector<std::string> arguments, const std::string& input = {});
/// What jitlens prints with `--format json`. Throws if it fails.
nlohmann::json json_of(std::vector<std::string> arguments);

}  // namespace jitlens::test
