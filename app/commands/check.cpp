#include <iostream>

#include "app/commands/command.h"
#include "app/commands/common_options.h"
#include "app/commands/console.h"
#include "core/analysis/compare/baseline.h"
#include "core/base/wording.h"
#include "core/present/compare/listed_findings.h"
#include "core/present/findings/list.h"
#include "core/present/writers/json.h"
#include "core/present/writers/sarif.h"

namespace jitlens::app {
namespace {

struct CheckArguments {
  LoadRequest request;
  std::optional<std::string> baseline;
  std::string severity;
  std::string format;
  std::string version;
  bool all = false;
  bool no_dependencies = false;
};

/// Always three parts, since that is what editors and CI systems match: what the log does not tell is 1.
std::string diagnostic_place(const Recording& recording, Position position, const ReadOptions& options) {
  const std::string file =
      position ? options.local_path(recording.scripts[position.script].name).string() : recording.inputs.front().name;
  return fmt::format("{}:{}:{}: ", file, std::max(position.line, 1U), std::max(position.column, 1U));
}

void write_diagnostics(const Recording& recording, const std::vector<FindingId>& findings, const ReadOptions& options) {
  present::Terminal terminal = standard_output();
  const auto sentence = [](const std::string& text) { return present::plain_text(present::prose(text)); };
  for (const FindingId id : findings) {
    const Finding& finding = recording.findings[id];
    terminal.line({present::strong(diagnostic_place(recording, finding.location.shown(), options)),
                   present::badge(key_of(finding.severity), present::tone_of(finding.severity)),
                   present::plain(fmt::format(": {} ", sentence(present::finding_sentences(recording, finding)))),
                   present::muted(fmt::format("[{}]", finding.kind))});
    for (const Origin& origin : finding.origins) {
      terminal.line({present::plain(diagnostic_place(recording, origin.location.shown(), options)),
                     present::muted("note: "),
                     present::plain(origin.note.empty() ? "change this" : sentence(origin.note))});
    }
  }
}

Result<int> run_check(const CheckArguments& arguments) {
  // First, so that a wrong name does not wait for a large log.
  Result<std::vector<analysis::FindingIdentity>> baseline;
  if (arguments.baseline) baseline = analysis::read_baseline(*arguments.baseline);
  if (!baseline) return fail(baseline.error());
  const auto loaded = load_inputs(arguments.request);
  if (!loaded) return fail(loaded.error());
  const Recording& recording = **loaded;
  const std::optional<present::Table> listed =
      present::listed_findings(recording, {.runtime_code = arguments.all, .dependencies = !arguments.no_dependencies});
  if (!listed) {
    return fail(
        "{} has nothing to draw findings from, so the check would always pass. Check a folder made by jitlens record.",
        recording.inputs.front().name);
  }

  const present::Table added =
      present::only_findings(*listed, analysis::match_findings(std::move(*baseline), {}, recording).added);
  // Findings that cannot be ranked are all low, and must not pass for that reason alone.
  const std::string caveat = present::ranking_caveat(recording);
  if (!caveat.empty()) report(present::plain_text(present::prose(caveat)));
  Severity threshold = caveat.empty() ? Severity::Medium : Severity::Low;
  for (const Severity severity : {Severity::Low, Severity::Medium, Severity::High}) {
    if (key_of(severity) == arguments.severity) threshold = severity;
  }
  std::vector<FindingId> failing;
  for (std::size_t row = 0; row < added.row_count; ++row) {
    const FindingId id = present::finding_at(added, row);
    if (recording.findings[id].severity >= threshold) failing.push_back(id);
  }
  std::ranges::sort(failing);

  if (arguments.format == "json") {
    present::write_json(std::cout, present::only_findings(added, failing));
  } else if (arguments.format == "sarif") {
    std::error_code error;
    present::write_sarif(std::cout, recording, failing,
                         {.tool_version = arguments.version,
                          .root = std::filesystem::current_path(error),
                          .paths = arguments.request.options,
                          .against_baseline = arguments.baseline.has_value()});
  } else {
    write_diagnostics(recording, failing, arguments.request.options);
  }
  std::cout.flush();
  std::string verdict =
      fmt::format("{} of severity {}{}", counted(failing.size(), arguments.baseline ? "new finding" : "finding"),
                  key_of(threshold), threshold == Severity::High ? "" : " or higher");
  if (added.row_count > failing.size()) verdict += fmt::format(", {} below that", added.row_count - failing.size());
  if (arguments.baseline) verdict += fmt::format(", {} in the baseline", listed->row_count - added.row_count);
  report(verdict + '.');
  return failing.empty() ? kExitDone : kExitFound;
}

}  // namespace

Command check_command(CLI::App& program) {
  const auto arguments = std::make_shared<CheckArguments>();
  const std::string name_and_version = program.version();
  arguments->version = name_and_version.substr(name_and_version.find(' ') + 1);
  CLI::App* parser = program.add_subcommand("check", "Exit with 1 if there are findings, or new ones");
  add_inputs(*parser, arguments->request)->required();
  parser
      ->add_option("--baseline", arguments->baseline,
                   "Accept the findings in this output of list findings --format json")
      ->type_name("FINDINGS.json");
  parser->add_option("--severity", arguments->severity, "The lowest severity that fails (medium)")
      ->check(CLI::IsMember({"low", "medium", "high"}))
      ->type_name("");
  add_format(*parser, arguments->format, {"sarif"});
  parser->add_flag("--all", arguments->all, "Include the runtime's own code");
  parser->add_flag("--no-dependencies", arguments->no_dependencies, "Leave out the code of dependencies");
  return {parser, [arguments] { return run_check(*arguments); }};
}

}  // namespace jitlens::app
