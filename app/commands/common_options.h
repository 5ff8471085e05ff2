#pragma once

#include <CLI/CLI.hpp>

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/load/load.h"
#include "core/present/scope.h"

namespace jitlens::app {

/// --path-map, --classpath and --sourcepath.
void add_read_options(CLI::App& parser, ReadOptions& options);
void add_range(CLI::App& parser, ReadOptions& options);
/// INPUT..., --runtime, --range and the read options.
CLI::Option* add_inputs(CLI::App& parser, LoadRequest& request);
/// An option that takes one of `choices`.
void add_choice(CLI::App& parser, const std::string& name, std::string& chosen, const std::string& help,
                const std::vector<std::string>& choices);
/// --format: "text", which is the default, "json", or one of `others`.
void add_format(CLI::App& parser, std::string& format, std::vector<std::string> others = {});

/// --top, which stays empty unless it is given.
void add_top(CLI::App& parser, std::optional<std::size_t>& top, const std::string& help, std::int64_t least = 0);
/// --all, and --no-dependencies.
void add_scope(CLI::App& parser, present::Scope& scope, const std::string& help_on_all);

/// --thread, whose text is for present::thread_named.
void add_thread(CLI::App& parser, std::string& thread);

/// --partial, for the commands that give a verdict on a run.
void add_partial(CLI::App& parser, bool& partial);
/// Fails if the run cannot stand for a whole one.
Result<> require_whole_run(const std::shared_ptr<const Recording>& recording, std::string_view name);

enum class ReportProblems : bool { No, Yes };

using Loaded = Result<std::shared_ptr<const Recording>>;

/// Loads with progress, and reports the problems, both on standard error.
Loaded load_inputs(const LoadRequest& request, ReportProblems report_problems = ReportProblems::Yes);
/// Two at once. If the first fails, the second is given up.
std::pair<Loaded, Loaded> load_both(const LoadRequest& first, const LoadRequest& second);

}  // namespace jitlens::app
