#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "core/base/text.h"
#include "tests/commands/record/shop.h"
#include "tests/commands/record/workshop.h"

// What `check`, `diff` and `summary` say of runs that are not whole, and of time that no finding explains.
namespace jitlens::test {
namespace {

class Verdicts : public testing::Test, protected Workshop {
 protected:
  int record_script(const std::string& name, const std::string& script) const {
    return record(name, {"node", write("shop.js", script)}).status;
  }

  nlohmann::json summary_of(const std::string& name) const { return json_of({"summary", beside(name)}); }

  void write_baseline(const std::string& name) const {
    write("baseline.json", jitlens({"list", "findings", beside(name), "--format", "json"}).out);
  }

  void expect_refused(const std::vector<std::string>& arguments, const std::string& cause) const {
    const Finished refused = jitlens(arguments);
    EXPECT_EQ(refused.status, 2) << refused.out;
    EXPECT_THAT(refused.err, testing::HasSubstr(cause));
    EXPECT_EQ(refused.out, "");
  }

  std::filesystem::path log_of(const std::string& name) const {
    for (const std::string& file : names_in(beside(name))) {
      if (file.ends_with(".log")) return beside(name) / file;
    }
    return {};
  }
};

TEST_F(Verdicts, ARunThatFailedWasKilledOrIsCutNeitherPassesNorFixes) {
  record_script("good", shop_script(Version::Faulty));
  EXPECT_EQ(summary_of("good")["exit_status"], 0);
  EXPECT_EQ(record_script("failed", shop_script(Version::Repaired) + "process.exitCode = 3;"), 3);
  EXPECT_EQ(summary_of("failed")["exit_status"], 3);
  EXPECT_THAT(jitlens({"summary", beside("failed")}).out, testing::HasSubstr("failed with exit status 3"));
  record_script("killed", shop_script(Version::Repaired) + "process.kill(process.pid, 'SIGKILL');");
  EXPECT_EQ(summary_of("killed")["exit_status"], 137);
  const std::string whole = text_of(log_of("good"));
  const std::string cut = write("cut.log", whole.substr(0, whole.rfind("\ncode-creation,") + 12));
  EXPECT_TRUE(json_of({"summary", cut})["exit_status"].is_null());

  for (const auto& [input, cause] : {std::pair<std::string, std::string>(beside("failed"), "exit status 3"),
                                     {log_of("failed"), "exit status 3"},
                                     {beside("killed"), "killed"},
                                     {cut, "cut short"}}) {
    expect_refused({"check", input}, cause);
    expect_refused({"diff", beside("good"), input}, cause);
    EXPECT_EQ(json_of({"diff", beside("good"), input, "--partial"})["fixed"], nlohmann::json::array()) << input;
  }
  EXPECT_EQ(jitlens({"check", beside("failed"), "--partial"}).status, 0);
}

TEST_F(Verdicts, ALogThatIsCutAtTheEndOfALineNeitherPassesNorFixes) {
  record_script("faulty", shop_script(Version::Faulty));
  record_script("repaired", shop_script(Version::Repaired));
  const auto cut_copy = [&](const std::string& name) -> std::string {
    const std::string whole = text_of(log_of(name));
    return write(name + ".log", whole.substr(0, whole.rfind("\ntick,") + 1));
  };
  const std::string cut = cut_copy("repaired");
  expect_refused({"check", cut}, "closing record");
  expect_refused({"diff", beside("faulty"), cut}, "closing record");
  EXPECT_EQ(json_of({"diff", beside("faulty"), cut, "--partial"})["fixed"], nlohmann::json::array());
  EXPECT_EQ(jitlens({"check", cut, "--partial"}).status, 0);
  EXPECT_EQ(jitlens({"check", cut_copy("faulty")}).status, 1);
  EXPECT_EQ(json_of({"diff", cut_copy("faulty"), cut})["fixed"].size(), 1U);
}

TEST_F(Verdicts, AShellDoesNotHideThatItsProgramFailed) {
  int runs = 0;
  for (const std::string shell : {"sh", "bash"}) {
    for (const std::string command : {"node -e 'throw 1' | cat", "node -e 'process.kill(process.pid, 9)'; true",
                                      "node -p 1; java NoSuchClass | cat"}) {
      const std::string name = std::to_string(++runs);
      EXPECT_EQ(record(name, {shell, "-c", command}).status, 0);
      expect_refused({"check", beside(name)}, "the program failed");
    }
  }
  record("handled", {"node", "-e", "child_process.spawnSync('node', ['-e', 'throw 1'])"});
  EXPECT_EQ(jitlens({"check", beside("handled")}).status, 0);
}

TEST_F(Verdicts, ANewOverloadCannotHideInAnAcceptedFinding) {
  const auto build_and_record = [&](const std::string& name, const std::string& source) {
    write("Shop.java", source);
    ASSERT_EQ(record(name, {"sh", "-c", "javac Shop.java && java Shop"}).status, 0);
  };
  const std::string source = shop_class(Version::Faulty);
  build_and_record("before", source);
  EXPECT_EQ(json_of({"list", "findings", beside("before")}).size(), 1U) << "javac's own code is not the program";
  write_baseline("before");
  build_and_record(
      "after",
      replace_all(
          replace_all(source, "+= total(items)", "+= total(items) + total(items, 1)"), "  public static void main",
          "static int total(Item[] items, int sum) { for (Item item : items) sum += item.price(); return sum; }\n"
          "public static void main"));
  EXPECT_EQ(jitlens({"check", beside("after"), "--baseline", "baseline.json"}).status, 1);
}

TEST_F(Verdicts, AProgramThatTheUserStopsHasNotFailed) {
  for (const std::string signal : {"SIGINT", "SIGTERM"}) {
    record_script(signal, fmt::format("{0} process.on('{1}', () => process.exit(1)); process.kill(process.ppid, '{1}');"
                                      "setTimeout(Boolean, 60000);",
                                      shop_script(Version::Repaired), signal));
    EXPECT_EQ(jitlens({"check", beside(signal)}).status, 0) << signal;
  }
}

TEST_F(Verdicts, ARecordingThatIsStillBeingMadeDoesNotPass) {
  const std::string check = fmt::format("node -p 1; '{}' check '{}'", jitlens_path().string(), beside("open").string());
  EXPECT_THAT(record("open", {"sh", "-c", check}).err, testing::HasSubstr("still runs"));
}

TEST_F(Verdicts, WorkThatWasSkippedDidNotRun) {
  record_script("good", shop_script(Version::Faulty));
  write_baseline("good");
  EXPECT_EQ(record_script("skipped", "process.exit(0);\n" + shop_script(Version::Faulty)), 0);
  expect_refused({"check", beside("skipped"), "--baseline", "baseline.json"}, "none of the baseline's functions");
  expect_refused({"diff", beside("good"), beside("skipped")}, "ran none of the functions");
  const nlohmann::json changes = json_of({"diff", beside("good"), beside("skipped"), "--partial"});
  EXPECT_EQ(changes["fixed"], nlohmann::json::array());
  EXPECT_EQ(changes["did_not_run"].at(0)["function"], "total");
}

TEST_F(Verdicts, ANewFunctionCannotHideInAnAcceptedFinding) {
  record_script("before", shop_script(Version::Faulty));
  write_baseline("before");
  record_script("after", shop_script(Version::Faulty) + R"(
function stock(items) { let sum = 0; for (const item of items) sum += item.sku; return sum; }
for (const end = process.cpuUsage().user + 4e5; process.cpuUsage().user < end;) for (let i = 0; i < 1000; i++) stock(items);)");
  const Finished checked = jitlens({"check", beside("after"), "--baseline", "baseline.json"});
  EXPECT_EQ(checked.status, 1);
  EXPECT_THAT(checked.out, testing::HasSubstr("but not for stock"));
  EXPECT_EQ(json_of({"diff", beside("before"), beside("after")})["new"].size(), 1U);
}

TEST_F(Verdicts, BothRuntimesOfARecordingAreJudged) {
  ASSERT_EQ(run({"javac", write("Shop.java", shop_class(Version::Faulty))}).status, 0);
  write("shop.js", shop_script(Version::Repaired));
  record("both", {"sh", "-c", "node shop.js; java Shop"});
  record("node", {"node", "shop.js"});
  ASSERT_EQ(run({"tar", "czf", beside("both.tgz"), "-C", beside(""), "both"}).status, 0);
  for (const std::string name : {"both", "both.tgz"}) {
    const Finished checked = jitlens({"check", beside(name)});
    EXPECT_EQ(checked.status, 1);
    EXPECT_THAT(checked.out, testing::HasSubstr("Shop.java:9:"));
    EXPECT_THAT(jitlens({"summary", beside(name)}).out, testing::ContainsRegex("V8 .*HotSpot .*Megamorphic call"));
    EXPECT_EQ(summary_of(name)["other_runtime"]["runtime"], "hotspot");
    EXPECT_EQ(json_of({"summary", beside(name), "--runtime", "hotspot"})["runtime"], "hotspot");
  }
  write_baseline("both");
  EXPECT_EQ(jitlens({"check", beside("both"), "--baseline", "baseline.json"}).status, 0);
  expect_refused({"check", beside("node"), "--baseline", "baseline.json"}, "none of the baseline's functions");
  expect_refused({"diff", beside("both"), beside("node")}, "ran none of the functions");
  EXPECT_EQ(json_of({"diff", beside("node"), beside("both")})["new"].at(0)["function"], "Shop::total");
  EXPECT_EQ(json_of({"diff", beside("both"), beside("node"), "--partial"})["did_not_run"].at(0)["function"],
            "Shop::total");
}

TEST_F(Verdicts, TimeInALibraryCallIsChargedToItsLine) {
  record_script("library", R"(function digest() { return require('crypto').pbkdf2Sync('a', 'b', 20000, 32, 'sha256'); }
for (const end = Date.now() + 600; Date.now() < end;) digest();)");
  const auto hottest = json_of({"list", "lines", beside("library")}).at(0);
  EXPECT_EQ(hottest["function"], "digest");
  EXPECT_EQ(hottest["line"], 1);
  EXPECT_GT(hottest["share"], 0.8);
  EXPECT_EQ(hottest["costs"][0]["kind"], "library_call");
  EXPECT_THAT(jitlens({"summary", beside("library")}).out, testing::ContainsRegex("digest.*pbkdf2Sync"));
}

}  // namespace
}  // namespace jitlens::test
