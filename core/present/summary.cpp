#include "core/present/summary.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/analysis/compare/coverage.h"
#include "core/base/text.h"
#include "core/base/wording.h"
#include "core/present/card_parts.h"
#include "core/present/profile/timeline.h"

namespace jitlens::present {

Card overview_head(const Recording& recording) {
  Card head{.title = std::string(trim(fmt::format("{} {}", title_of(recording.runtime), recording.version)))};
  std::uint64_t bytes = 0;
  for (const InputFile& input : recording.inputs) bytes += input.size;
  Time length = 0;
  for (const Run& run : recording.runs) length = std::max(length, run.end);

  std::string facts = recording.inputs.size() == 1 ? std::string(after_last(recording.inputs.front().name, '/'))
                                                   : counted(recording.inputs.size(), "file");
  facts += " · " + byte_size(bytes);
  if (recording.runs.size() > 1) facts += " · " + counted(recording.runs.size(), "run");
  if (length > 0) facts += " · " + duration(length);
  head.subtitle = {muted(facts)};
  if (recording.range) append(head.subtitle, {muted(" · "), badge("Only " + range_text(*recording.range), Tone::Info)});
  if (!recording.complete) head.subtitle.insert(head.subtitle.end(), {muted(" · "), badge("Cut short", Tone::Warning)});
  if (recording.ending.went_wrong()) {
    head.sections.push_back({.paragraphs = {{badge("Not a whole run", Tone::Bad),
                                             plain(fmt::format(": {}. What it did not get to is missing here.",
                                                               analysis::flaw_of(recording)))}}});
  }
  return head;
}

std::string problem_text(const Problem& problem) {
  if (problem.line == 0 && problem.count == 1) return problem.message;
  if (problem.line == 0) return fmt::format("{} ({})", problem.message, counted(problem.count, "time"));
  if (problem.count == 1) return fmt::format("{} (line {})", problem.message, problem.line);
  return fmt::format("{} ({}, first at line {})", problem.message, counted(problem.count, "time"), problem.line);
}

void add_totals_and_problems(const Recording& recording, Card& overview) {
  Section totals{.title = "In the log"};
  for (const Count& count : recording.counts) {
    totals.rows.push_back({{muted(count.title)}, {plain(grouped(static_cast<std::int64_t>(count.value)))}});
  }
  if (!totals.rows.empty()) overview.sections.push_back(std::move(totals));

  Section problems{.title = "What is missing"};
  for (const Problem& problem : recording.problems.all()) problems.paragraphs.push_back(prose(problem_text(problem)));
  if (!problems.paragraphs.empty()) overview.sections.push_back(std::move(problems));
}

Value summary_value(const Recording& recording) {
  Object counts;
  for (const Count& count : recording.counts) counts.emplace_back(count.key, count.value);
  List problems;
  for (const Problem& problem : recording.problems.all()) {
    problems.emplace_back(Object{{"kind", key_of(problem.kind)},
                                 {"count", problem.count},
                                 {"line", or_null(problem.line)},
                                 {"message", problem.message}});
  }
  List inputs;
  for (const InputFile& input : recording.inputs) {
    inputs.emplace_back(Object{{"name", input.name}, {"format", input.format}, {"bytes", input.size}});
  }
  const Recording* const other = recording.other_runtime.get();
  return Object{{"runtime", key_of(recording.runtime)},
                {"version", or_null(recording.version)},
                {"complete", recording.complete && (other == nullptr || other->complete)},
                {"exit_status", recording.ending.exit_status},
                {"counts", std::move(counts)},
                {"problems", std::move(problems)},
                {"rough_because", or_null(recording.profile.rough_because)},
                {"findings", recording.findings.size() + (other == nullptr ? 0 : other->findings.size())},
                {"inputs", std::move(inputs)},
                {"other_runtime", other == nullptr ? Value() : summary_value(*other)}};
}

}  // namespace jitlens::present
