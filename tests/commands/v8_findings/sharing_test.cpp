#include <gmock/gmock.h>

#include "core/display/writers/markdown.h"
#include "tests/support/loading.h"
#include "tests/support/paths.h"
#include "tests/support/process.h"

namespace jitlens {
namespace {

using testing::HasSubstr;
using testing::Not;

constexpr const char* kSecret = "hunter2";

// Every list, the overview, and the card of each row.
std::string all_as_markdown(const Recording& recording) {
  const present::Scope scope{.sites_without_feedback = true};
  std::string text = present::to_markdown(present::overview(recording, scope));
  for (const present::ListKind& kind : present::lists(recording)) {
    const present::Table table = kind.make(recording, scope);
    text += present::to_markdown(table);
    for (std::size_t row = 0; row < table.row_count; ++row)
      text += present::to_markdown(present::card(recording, table.place(row)).value_or(present::Card()));
  }
  return text;
}

TEST(WhatIsMadeForSharing, HoldsNoDataOfTheRun) {
  const test::ScratchFolder folder;
  const auto record = [&](const char* kinds) {
    std::string run = folder.path() / kinds;
    const test::Finished recorded =
        test::run_jitlens({"record", "--no-open", "-o", run, "--", "node",
                           test::project_path("tests/programs/js/keyed_by_data.js"), kSecret, kinds});
    EXPECT_EQ(recorded.status, 0) << recorded.err;
    return run;
  };
  const std::string before = record("1");
  const std::string run = record("12");
  for (const std::vector<std::string>& command : {std::vector<std::string>{"list", "findings", run, "--format", "json"},
                                                  {"list", "findings", run, "--format", "csv"},
                                                  {"check", run, "--severity", "low", "--format", "json"},
                                                  {"check", run, "--severity", "low", "--format", "sarif"},
                                                  {"diff", before, run, "--format", "json"},
                                                  {"diff", before, run, "--format", "markdown"}}) {
    EXPECT_THAT(test::run_jitlens(command).out, testing::AllOf(HasSubstr("totalSize"), Not(HasSubstr(kSecret))));
  }

  const auto recording = test::load_files({run});
  EXPECT_THAT(all_as_markdown(*recording), testing::AllOf(HasSubstr("{1 other key, size}"), Not(HasSubstr(kSecret))));
  const auto computed = std::ranges::find(recording->findings, "computed_names", &Finding::kind);
  ASSERT_NE(computed, recording->findings.end());
  EXPECT_EQ(computed->subject, "size");
  EXPECT_THAT(test::card_text(*recording, computed->evidence.front()), HasSubstr(kSecret));
  EXPECT_THAT(test::list_json(*recording, "functions").dump(), HasSubstr(kSecret));
}

// Runs a hot function that is named after its argument, in code that `vm` compiles under a name of the program's
// choice.
constexpr const char* kCompilingProgram = R"(const [secret, filename] = process.argv.slice(2);
const rule = require('vm').runInThisContext(`(function rule_${secret}(rows) {
  let sum = 0; for (const row of rows) sum += row.${secret}; return sum; })`, filename === 'own' ? __filename : filename);
const rows = Array.from({length: 500}, (_, i) => ({['k' + i % 12]: 0, [secret]: i}));
function drive() { for (const end = Date.now() + 400; Date.now() < end;) rule(rows); }
drive();)";

TEST(WhatIsMadeForSharing, HoldsNoNameOfCodeThatBorrowsTheNameOfAFile) {
  const test::ScratchFolder folder;
  const std::string program = folder.write("app.js", kCompilingProgram);
  int runs = 0;
  for (const std::string& name :
       {std::string("/virtual/rules.js"), folder.write("rules.json", "{}").string(), {"own"}}) {
    const std::string run = folder.path() / std::to_string(++runs);
    ASSERT_EQ(test::run_jitlens({"record", "--no-open", "-o", run, "--", "node", program, kSecret, name}).status, 0);
    const auto recording = test::load_files({run});
    EXPECT_THAT(test::list_json(*recording, "findings").dump(),
                testing::AllOf(HasSubstr("(generated)"), Not(HasSubstr(kSecret))))
        << name;
    EXPECT_THAT(all_as_markdown(*recording), testing::AllOf(HasSubstr("drive"), Not(HasSubstr(kSecret)))) << name;
  }
}

TEST(WhatIsMadeForSharing, HoldsNoNameOfEvaluatedCodeInACpuProfile) {
  const test::ScratchFolder folder;
  const std::string program = folder.write("app.js", kCompilingProgram);
  ASSERT_EQ(test::run_program({"node", "--cpu-prof", "--cpu-prof-name=app.cpuprofile",
                               "--cpu-prof-dir=" + folder.path().string(), program, kSecret})
                .status,
            0);
  const auto recording = test::load_files({folder.path() / "app.cpuprofile"});
  EXPECT_THAT(all_as_markdown(*recording), testing::AllOf(HasSubstr("drive"), Not(HasSubstr(kSecret))));
  EXPECT_THAT(test::list_json(*recording, "functions").dump(), HasSubstr(kSecret));
}

}  // namespace
}  // namespace jitlens
