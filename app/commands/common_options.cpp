#include "app/commands/common_options.h"

#include <fmt/ranges.h>

#include <cmath>
#include <future>
#include <map>

#include "app/commands/console.h"
#include "core/analysis/compare/coverage.h"
#include "core/base/text.h"
#include "core/present/summary.h"

namespace jitlens::app {
namespace {

// Repeatable, with one value each time, so that it does not swallow the inputs after it.
CLI::Option* add_repeatable(CLI::App& parser, const std::string& name, const std::string& help,
                            const std::function<void(const std::string&)>& take) {
  const auto take_all = [take](const std::vector<std::string>& values) { std::ranges::for_each(values, take); };
  return parser.add_option_function<std::vector<std::string>>(name, take_all, help)->allow_extra_args(false);
}

void add_search_path(CLI::App& parser, const std::string& name, const std::string& help,
                     std::vector<std::filesystem::path>& paths) {
  add_repeatable(parser, name, help, [&paths](const std::string& value) {
    for (const std::string_view entry : split(value, ':')) paths.emplace_back(entry);
  })->type_name("PATH[:PATH...]");
}

/// "2..5.5", "2.." or "..5", in seconds.
std::optional<TimeRange> parse_range(std::string_view text) {
  constexpr double kLongestSeconds = 1e9;
  const auto moment = [](std::string_view number, double otherwise) -> std::optional<Time> {
    double seconds = otherwise;
    const bool is_read = number.empty() || CLI::detail::lexical_cast(std::string(number), seconds);
    return is_read && seconds >= 0 && seconds <= kLongestSeconds ? std::optional(std::llround(seconds * 1e6))
                                                                 : std::nullopt;
  };
  const std::size_t dots = text.find("..");
  if (dots == std::string_view::npos) return std::nullopt;
  const std::optional<Time> begin = moment(text.substr(0, dots), 0);
  const std::optional<Time> end = moment(text.substr(dots + 2), kLongestSeconds);
  return begin && end && *begin < *end ? std::optional(TimeRange{*begin, *end}) : std::nullopt;
}

}  // namespace

void add_range(CLI::App& parser, ReadOptions& options) {
  const auto take = [&options](const std::string& text) {
    options.range = parse_range(text);
    if (!options.range) throw CLI::ValidationError("--range takes seconds, as in 2..5.5 or 2.., not " + text);
  };
  parser
      .add_option_function<std::string>("--range", take, "Count only these seconds of the run; either may be left out")
      ->type_name("FROM..TO");
}

void add_read_options(CLI::App& parser, ReadOptions& options) {
  add_repeatable(parser, "--path-map", "Look under NEW for files that the log places under OLD",
                 [&options](const std::string& value) {
                   const std::size_t equals = value.find('=');
                   if (equals == std::string::npos)
                     throw CLI::ValidationError("--path-map takes OLD=NEW, not " + value);
                   options.path_map.push_back({.from = value.substr(0, equals), .to = value.substr(equals + 1)});
                 })
      ->type_name("OLD=NEW");
  add_search_path(parser, "--classpath", "Folders and jars with the program's class files", options.class_path);
  add_search_path(parser, "--sourcepath", "Folders and jars with the program's Java sources", options.source_path);
}

CLI::Option* add_inputs(CLI::App& parser, LoadRequest& request) {
  add_read_options(parser, request.options);
  add_range(parser, request.options);
  const std::map<std::string, Runtime> runtimes{{"v8", Runtime::V8}, {"hotspot", Runtime::HotSpot}};
  parser.add_option("--runtime", request.runtime, "Which one to show of a recording that has both (v8)")
      ->transform(CLI::CheckedTransformer(runtimes).description(""))
      ->type_name("{v8,hotspot}");
  const auto take = [&request](const std::vector<std::string>& names) {
    request.paths.assign(names.begin(), names.end());
  };
  return parser
      .add_option_function<std::vector<std::string>>("INPUT", take, "Files (plain or compressed), folders, or -")
      ->type_name("");
}

void add_choice(CLI::App& parser, const std::string& name, std::string& chosen, const std::string& help,
                const std::vector<std::string>& choices) {
  parser.add_option(name, chosen, help)
      ->check(CLI::IsMember(choices).description(""))
      ->type_name(fmt::format("{{{}}}", fmt::join(choices, ",")));
}

void add_format(CLI::App& parser, std::string& format, std::vector<std::string> others) {
  format = "text";
  others.insert(others.begin(), {"text", "json"});
  add_choice(parser, "--format", format, "How to write the result", others);
}

void add_top(CLI::App& parser, std::optional<std::size_t>& top, const std::string& help, std::int64_t least) {
  parser.add_option("--top", top, help)
      ->type_name("N")
      ->check(CLI::Range(least, std::int64_t{1} << 40U).description(""));
}

void add_scope(CLI::App& parser, present::Scope& scope, const std::string& help_on_all) {
  parser.add_flag_callback(
      "--all", [&scope] { scope.runtime_code = scope.sites_without_feedback = true; }, help_on_all);
  parser.add_flag_callback(
      "--no-dependencies", [&scope] { scope.dependencies = false; }, "Leave out the code of dependencies");
}

void add_thread(CLI::App& parser, std::string& thread) {
  parser.add_option("--thread", thread, "Count only the samples of the thread with this in its name")
      ->type_name("TEXT");
}

void add_partial(CLI::App& parser, bool& partial) {
  parser.add_flag("--partial", partial, "Judge even a run that failed, is cut or ran none of the known functions");
}

Result<> require_whole_run(const std::shared_ptr<const Recording>& recording, std::string_view name) {
  for (const auto& half : with_other_runtime(recording)) {
    if (const std::string flaw = analysis::flaw_of(*half); !flaw.empty())
      return fail("{} is not a whole run: {}. Record it again, or add --partial to judge what did run.", name, flaw);
  }
  return {};
}

namespace {

Loaded reported_and_kept(const Loaded& loaded, ReportProblems report_problems) {
  if (!loaded) return loaded;
  if (report_problems == ReportProblems::Yes) {
    for (const auto& half : with_other_runtime(*loaded)) {
      for (const Problem& problem : half->problems.all()) report(present::problem_text(problem));
    }
  }
  // A command exits once it has printed, and the system frees a million rows faster than their destructors would.
  static auto* const kept_until_exit = new std::vector<std::shared_ptr<const Recording>>;
  // But what it has unpacked should be gone by then.
  if ((*loaded)->unpacked.empty()) kept_until_exit->push_back(*loaded);
  return loaded;
}

}  // namespace

Loaded load_inputs(const LoadRequest& request, ReportProblems report_problems) {
  Progress progress;
  Loaded loaded;
  show_progress_during(progress, [&] { loaded = load(request, progress); });
  return reported_and_kept(loaded, report_problems);
}

// Each load has stretches that use one core, which the other fills.
std::pair<Loaded, Loaded> load_both(const LoadRequest& first, const LoadRequest& second) {
  Progress progress;
  std::future<Loaded> loading = std::async(std::launch::async, [&] { return load(second, progress); });
  Loaded loaded = load_inputs(first);
  if (!loaded) progress.cancel();
  show_progress_during(progress, [&] { loading.wait(); });
  return {loaded, loaded ? reported_and_kept(loading.get(), ReportProblems::Yes) : cancellation()};
}

}  // namespace jitlens::app
