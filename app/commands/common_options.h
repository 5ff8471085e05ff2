#pragma once

#include <CLI/CLI.hpp>

#include <memory>
#include <string>
#include <vector>

#include "core/load/load.h"

namespace jitlens::app {

/// --path-map, --classpath and --sourcepath.
void add_read_options(CLI::App& parser, ReadOptions& options);
/// INPUT... and the read options.
CLI::Option* add_inputs(CLI::App& parser, LoadRequest& request);
/// --format: "text", which is the default, "json", or one of `others`.
void add_format(CLI::App& parser, std::string& format, std::vector<std::string> others = {});

enum class ReportProblems : bool { No, Yes };

/// Loads with progress, and reports the problems, both on standard error.
Result<std::shared_ptr<const Recording>> load_inputs(const LoadRequest& request,
                                                     ReportProblems report_problems = ReportProblems::Yes);

}  // namespace jitlens::app
