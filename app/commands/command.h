#pragma once

#include <CLI/CLI.hpp>

#include <functional>

#include "core/base/result.h"

namespace jitlens::app {

inline constexpr int kExitDone = 0;
inline constexpr int kExitFound = 1;
inline constexpr int kExitUnusable = 2;

struct Command {
  CLI::App* parser = nullptr;
  /// Called if the arguments chose `parser`. Gives the exit status; an error is printed and gives kExitUnusable.
  std::function<Result<int>()> run;
};

// Each adds its options to the program's parser, and is defined in the file of its name.
Command window_command(CLI::App& program);
Command summary_command(CLI::App& program);
Command list_command(CLI::App& program);
Command annotate_command(CLI::App& program);
Command profile_command(CLI::App& program);
Command inlining_command(CLI::App& program);
Command asm_command(CLI::App& program);
Command graph_command(CLI::App& program);
Command layout_worker_command(CLI::App& program);
Command replay_command(CLI::App& program);
Command record_command(CLI::App& program);
Command diff_command(CLI::App& program);
Command check_command(CLI::App& program);

}  // namespace jitlens::app
