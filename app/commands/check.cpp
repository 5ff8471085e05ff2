#include <iostream>

#include "app/commands/command.h"
#include "app/commands/common_options.h"
#include "app/commands/console.h"
#include "core/analysis/compare/baseline.h"
#include "core/base/text.h"
#include "core/base/wording.h"
#include "core/present/compare/finding_text.h"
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
  present::Scope scope;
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

struct Verdict {
  Severity threshold = Severity::Medium;
  std::vector<FindingId> failing;  ///< Sorted.
  std::size_t milder = 0;
  std::size_t by_chance = 0;
  std::size_t accepted = 0;
};

Verdict judge(const CheckArguments& arguments, const Recording& recording, const present::Table& listed,
              const std::vector<FindingId>& added) {
  // Findings that cannot be ranked are all low, and must not pass for that reason alone.
  Verdict verdict{.threshold = present::ranking_caveat(recording).empty() ? Severity::Medium : Severity::Low};
  for (const Severity severity : {Severity::Low, Severity::Medium, Severity::High}) {
    if (key_of(severity) == arguments.severity) verdict.threshold = severity;
  }
  const bool wants_certainty = arguments.baseline && arguments.severity != key_of(Severity::Low);
  for (std::size_t row = 0; row < listed.row_count; ++row) {
    const FindingId id = present::finding_at(listed, row);
    if (!std::ranges::binary_search(added, id)) {
      ++verdict.accepted;
    } else if (recording.findings[id].severity < verdict.threshold) {
      ++verdict.milder;
    } else if (wants_certainty && analysis::may_be_new_by_chance(recording, recording.findings[id])) {
      ++verdict.by_chance;
    } else {
      verdict.failing.push_back(id);
    }
  }
  std::ranges::sort(verdict.failing);
  return verdict;
}

std::string verdict_text(const Verdict& verdict, bool has_baseline) {
  std::string text =
      fmt::format("{} of severity {}{}", counted(verdict.failing.size(), has_baseline ? "new finding" : "finding"),
                  key_of(verdict.threshold), verdict.threshold == Severity::High ? "" : " or higher");
  if (verdict.milder > 0) text += fmt::format(", {} below that", verdict.milder);
  if (verdict.by_chance > 0)
    text += fmt::format(", {} on too few ticks to be sure (--severity low fails on those too)", verdict.by_chance);
  if (has_baseline) text += fmt::format(", {} in the baseline", verdict.accepted);
  return text + '.';
}

Result<int> run_check(const CheckArguments& arguments) {
  // First, so that a wrong name does not wait for a large log.
  Result<std::vector<analysis::FindingIdentity>> baseline;
  if (arguments.baseline) baseline = analysis::read_baseline(*arguments.baseline);
  if (!baseline) return fail(baseline.error());
  const auto loaded = load_inputs(arguments.request);
  if (!loaded) return fail(loaded.error());
  const Recording& recording = **loaded;
  const std::optional<present::Table> listed = present::listed_findings(recording, arguments.scope);
  if (!listed) {
    return fail(
        "{} has nothing to draw findings from, so the check would always pass. Check a folder made by jitlens record.",
        recording.inputs.front().name);
  }

  const Verdict verdict =
      judge(arguments, recording, *listed, analysis::match_findings(std::move(*baseline), {}, recording).added);
  const std::vector<FindingId>& failing = verdict.failing;
  if (failing.empty() && present::lacks_caches(recording)) {
    return fail(
        "{} has no inline caches, so most faults would pass unseen. Record with --log-ic, or with jitlens record.",
        recording.inputs.front().name);
  }
  if (const std::string caveat = present::ranking_caveat(recording); !caveat.empty())
    report(present::plain_text(present::prose(caveat)));
  if (arguments.format == "json") {
    present::write_json(std::cout, present::only_findings(*listed, failing));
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
  report(verdict_text(verdict, arguments.baseline.has_value()));
  return failing.empty() ? kExitDone : kExitFound;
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
  add_format(*parser, arguments->format, {"sarif"});
  add_scope(*parser, arguments->scope, "Include the runtime's own code");
  return {parser, [arguments] { return run_check(*arguments); }};
}

}  // namespace jitlens::app
