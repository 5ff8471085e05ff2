#include <iostream>

#include "app/commands/command.h"
#include "app/commands/common_options.h"
#include "app/commands/console.h"
#include "core/analysis/compare/baseline.h"
#include "core/analysis/compare/coverage.h"
#include "core/base/text.h"
#include "core/base/wording.h"
#include "core/display/writers/json.h"
#include "core/present/compare/gate.h"
#include "core/present/compare/listed_findings.h"
#include "core/present/compare/sarif.h"
#include "core/present/findings/list.h"
#include "core/present/findings/reach.h"
#include "core/present/names.h"

namespace jitlens::app {
namespace {

struct CheckArguments {
  LoadRequest request;
  std::optional<std::string> baseline;
  std::string severity;
  std::string format;
  std::string version;
  present::Scope scope;
  bool partial = false;
};

/// Always three parts, since that is what editors and CI systems match: what the log does not tell is 1.
std::string diagnostic_place(const Recording& recording, Position position, const ReadOptions& options) {
  const std::string file =
      position ? options.local_path(recording.scripts[position.script].name).string() : recording.inputs.front().name;
  return fmt::format("{}:{}:{}: ", file, std::max(position.line, 1U), std::max(position.column, 1U));
}

void write_diagnostics(const present::GateVerdict& verdict, const ReadOptions& options) {
  const Recording& recording = *verdict.recording;
  present::Terminal terminal = standard_output();
  const auto sentence = [](const std::string& text) { return present::plain_text(present::prose(text)); };
  const auto note = [&](const Location& location, const std::string& text) {
    terminal.line({present::plain(diagnostic_place(recording, location.shown(), options)), present::muted("note: "),
                   present::plain(sentence(text))});
  };
  for (const analysis::KnownFindings::Novelty& novelty : verdict.failing) {
    const Finding& finding = recording.findings[novelty.finding];
    terminal.line({present::strong(diagnostic_place(recording, finding.location.shown(), options)),
                   present::badge(key_of(finding.severity), present::tone_of(finding.severity)),
                   present::plain(fmt::format(": {} ", sentence(present::finding_sentences(recording, finding)))),
                   present::muted(fmt::format("[{}]", finding.kind))});
    if (novelty.joined) {
      const Function& function = recording.functions[novelty.joined];
      note(function.location,
           fmt::format("the baseline has this finding, but not for `{}`", present::short_name(function)));
    }
    for (const Origin& origin : finding.origins)
      note(origin.location, origin.note.empty() ? "change this" : origin.note);
  }
}

void write_failing(const CheckArguments& arguments, const std::vector<present::GateVerdict>& verdicts) {
  std::vector<present::Table> tables;
  std::vector<present::ChosenFindings> chosen;
  for (const present::GateVerdict& verdict : verdicts) {
    if (arguments.format == "text") write_diagnostics(verdict, arguments.request.options);
    tables.push_back(
        present::only_findings(present::findings_table(*verdict.recording, arguments.scope), verdict.failing_ids()));
    chosen.push_back({verdict.recording.get(), verdict.failing_ids()});
  }
  if (arguments.format == "json") present::write_json(std::cout, present::joined(std::move(tables)));
  if (arguments.format == "sarif") {
    std::error_code error;
    present::write_sarif(std::cout, chosen,
                         {.tool_version = arguments.version,
                          .root = std::filesystem::current_path(error),
                          .paths = arguments.request.options,
                          .against_baseline = arguments.baseline.has_value()});
  }
  std::cout.flush();
}

Result<present::GateRules> rules_of(const CheckArguments& arguments) {
  present::GateRules rules{.scope = arguments.scope};
  for (const Severity severity : {Severity::Low, Severity::Medium, Severity::High}) {
    if (key_of(severity) == arguments.severity) rules.severity = severity;
  }
  if (!arguments.baseline) return rules;
  return analysis::read_baseline(*arguments.baseline).map([&](std::vector<analysis::FindingIdentity> baseline) {
    rules.baseline = std::move(baseline);
    return std::move(rules);
  });
}

Result<int> run_check(const CheckArguments& arguments) {
  // First, so that a wrong name does not wait for a large log.
  const Result<present::GateRules> rules = rules_of(arguments);
  if (!rules) return fail(rules.error());
  const auto loaded = load_inputs(arguments.request);
  if (!loaded) return fail(loaded.error());
  const std::string name = arguments.request.paths.front().string();
  if (const Result<> whole = require_whole_run(*loaded, name); !whole && !arguments.partial) return fail(whole.error());

  const Recordings halves = with_other_runtime(*loaded);
  std::vector<present::GateVerdict> verdicts;
  for (const auto& half : halves) {
    Result<present::GateVerdict> verdict = present::judge(half, *rules);
    if (!verdict) return fail(verdict.error());
    verdicts.push_back(std::move(*verdict));
  }
  const present::NotRun not_run =
      rules->baseline ? present::findings_not_run(*rules->baseline, halves) : present::NotRun();
  const bool passes = std::ranges::all_of(verdicts, [](const auto& verdict) { return verdict.failing.empty(); });
  if (not_run.is_all_of_a_runtime && !arguments.partial) {
    return fail(
        "{} ran none of the baseline's functions{}, or too little to tell. Record the work that the baseline was made "
        "of. If those functions are gone, write the baseline again, or add --partial.",
        name, not_run.count < rules->baseline->size() ? " in one of its two languages" : "");
  }
  if (passes && analysis::may_have_ended_early(**loaded) && !arguments.partial) {
    return fail(
        "{} may not be a whole run: {}. Use jitlens record, which keeps the exit status, or add --partial if the "
        "program ended well.",
        name, analysis::kEndsEarly);
  }

  write_failing(arguments, verdicts);
  for (const present::GateVerdict& verdict : verdicts) {
    const std::string runtime = verdicts.size() > 1 ? fmt::format("{}: ", title_of(verdict.recording->runtime)) : "";
    if (const std::string caveat = present::ranking_caveat(*verdict.recording); !caveat.empty())
      report(runtime + present::plain_text(present::prose(caveat)));
    report(runtime + verdict.text(arguments.baseline.has_value()));
  }
  if (not_run.count > 0) report(fmt::format("{} of the baseline did not run.", counted(not_run.count, "finding")));
  return passes ? kExitDone : kExitFound;
}

}  // namespace

Command check_command(CLI::App& program) {
  const auto arguments = std::make_shared<CheckArguments>();
  arguments->version = after_last(program.version(), ' ');
  CLI::App* parser = program.add_subcommand("check", "Exit with 1 if there are findings, or new ones");
  add_inputs(*parser, arguments->request)->required();
  parser
      ->add_option("--baseline", arguments->baseline,
                   "Accept the findings in this output of list findings --format json")
      ->type_name("FINDINGS.json");
  add_choice(*parser, "--severity", arguments->severity, "The lowest severity that fails (medium)",
             {"low", "medium", "high"});
  add_partial(*parser, arguments->partial);
  add_format(*parser, arguments->format, {"sarif"});
  add_scope(*parser, arguments->scope, "Include the runtime's own code");
  return {parser, [arguments] { return run_check(*arguments); }};
}

}  // namespace jitlens::app
