#include <gmock/gmock.h>

#include <csignal>

#include "tests/commands/record/workshop.h"

namespace jitlens::test {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::SizeIs;
using testing::StartsWith;

class Record : public testing::Test, protected Workshop {};

TEST_F(Record, LeavesStreamsArgumentsStatusAndFolderAlone) {
  write("app.js", R"(
    const read = (o) => o.x;
    for (let i = 0; i < 300000; i++) read(i < 250000 ? {x: 1} : {y: 1, x: 2});
    console.log(JSON.stringify([process.execArgv, process.argv.slice(2), require('fs').readFileSync(0, 'utf8')]));
    console.error('warning');
    process.exitCode = 7;)");
  const Finished run = record("a b,c:%p", {"node", "app.js", "[a,b]", "", "-o", "--", "list", "$HOME *"}, "input");
  EXPECT_EQ(run.out, R"([[],["[a,b]","","-o","--","list","$HOME *"],"input"])"
                     "\n");
  EXPECT_EQ(run.err, "warning\n");
  EXPECT_EQ(run.status, 7);
  EXPECT_THAT(names_in(project()), ElementsAre("app.js"));
  EXPECT_THAT(names_in(beside("a b,c:%p")), ElementsAre(StartsWith("isolate-")));
}

TEST_F(Record, KeepsALogOfEveryWorkerAndChildButNotOfNpm) {
  write("package.json", R"({"scripts": {"test": "node app.js"}})");
  write("idle.js", "");
  write("app.js", R"(
    const { Worker } = require('worker_threads'), children = require('child_process');
    new Worker('./idle.js', { execArgv: process.execArgv }).on('exit', () => new Worker('./idle.js'));
    children.fork('idle.js', { execArgv: [] });
    children.spawnSync(process.execPath, ['idle.js']);)");
  const Finished run = record("run", {"npm", "--offline", "--no-update-notifier", "test"});
  EXPECT_EQ(run.status, 0) << run.err;
  EXPECT_THAT(names_in(beside("run")), AllOf(SizeIs(5), Each(StartsWith("isolate-"))));
}

TEST_F(Record, WorksThroughAVersionManagerThatSearchesPathAgain) {
  std::filesystem::create_directory(project() / "bin");
  const std::filesystem::path manager =
      write("bin/node", "#!/bin/sh\nPATH=$(echo \"$PATH\" | sed 's|[^:]*/project/bin:||') exec node \"$@\"\n");
  std::filesystem::permissions(manager, std::filesystem::perms::owner_all);
  const Finished finished = run(
      {"sh", "-c", R"(PATH=$PWD/bin:$PATH exec timeout 20 "$0" record -o ../run -- env node -p 6*7)", jitlens_path()});
  EXPECT_EQ(finished.out, "42\n");
  EXPECT_THAT(names_in(beside("run")), SizeIs(1));
}

TEST_F(Record, AnInterruptStopsTheProgramAndKeepsTheLog) {
  const Finished run =
      record("run", {"node", "-e", "process.kill(process.ppid, 'SIGINT'); setTimeout(() => {}, 20000)"});
  EXPECT_EQ(run.status, 128 + SIGINT);
  EXPECT_THAT(names_in(beside("run")), SizeIs(1));
}

TEST_F(Record, NeverOverwrites) {
  EXPECT_THAT(jitlens({"record", "--", "node", "-e", ""}).err, HasSubstr("no display"));
  EXPECT_THAT(jitlens({"record", "--format", "json", "--", "node", "-e", ""}).err, HasSubstr(R"("logs":1)"));
  const std::vector<std::string> folders = names_in(beside("data/jitlens/recordings"));
  ASSERT_THAT(folders, SizeIs(2));

  const Finished again = record("data/jitlens/recordings/" + folders.front(), {"node", "-p", "1"});
  EXPECT_EQ(again.status, 2);
  EXPECT_EQ(again.out, "");
  EXPECT_THAT(again.err, HasSubstr("is not empty"));
}

TEST_F(Record, SaysSoWhenNoRuntimeWroteALog) {
  const Finished run = record("run", {"sh", "-c", "exit 3"});
  EXPECT_EQ(run.status, 3);
  EXPECT_THAT(run.err, HasSubstr("No runtime wrote a log"));
  EXPECT_FALSE(std::filesystem::exists(beside("run")));
}

TEST_F(Record, RefusesWrongCallsBeforeRunningAnything) {
  const std::vector<std::pair<std::vector<std::string>, std::string>> cases{
      {{"record", "node", "app.js"}, "Put --"},
      {{"record", "--", "no-such-program"}, "is not on PATH"},
      {{"record", "--asm", "a -Xint", "--", "java", "App"}, "no function's name"},
      {{"record", "--graphs", "App::f", "--", "java", "App"}, "no debug build"}};
  for (const auto& [arguments, message] : cases) {
    const Finished run = jitlens(arguments);
    EXPECT_EQ(run.status, 2);
    EXPECT_THAT(run.err, HasSubstr(message));
  }
  EXPECT_THAT(names_in(beside("data/jitlens/recordings")), IsEmpty());
}

TEST_F(Record, KeepsTurboFanGraphsOfAChosenFunction) {
  write("app.js", "function total(n) { let s = 0; for (let i = 0; i < n; i++) s += i % 7; return s; } total(2e7);");
  jitlens({"record", "-o", beside("run"), "--graphs", "total", "--", "node", "app.js"});
  EXPECT_THAT(names_in(beside("run")), Contains(StartsWith("turbo-total-")));
  EXPECT_THAT(names_in(project()), ElementsAre("app.js"));
}

constexpr std::string_view kOptimisedOnce = R"(
  function total(n) { return n + 1; }
  %PrepareFunctionForOptimization(total); total(1); %OptimizeFunctionOnNextCall(total); total(2);)";

TEST_F(Record, KeepsTheMachineCodeAndGraphsOfEachProcess) {
  write("app.js", kOptimisedOnce);
  const Finished run = jitlens({"record", "-o", beside("run"), "--asm", "total", "--graphs", "total", "--", "sh", "-c",
                                "for i in 1 2; do node --allow-natives-syntax app.js; done"});
  EXPECT_THAT(run.err, testing::Not(HasSubstr("only the last")));
  EXPECT_THAT(names_in(beside("run")), Contains(StartsWith("turbo-total-")).Times(2));
  for (const char* name : {"v8-code.txt", "v8-code-process2.txt"})
    EXPECT_THAT(text_of(beside("run") / name), HasSubstr("name = total"));
  const std::string graphs = jitlens({"list", "graphs", beside("run"), "--format", "json"}).out;
  EXPECT_THAT(graphs, AllOf(HasSubstr(R"("method":"total")"), testing::Not(HasSubstr(R"("compile_id":null)"))));
}

TEST_F(Record, SaysThatWorkersShareOneFileOfMachineCodeAndWhenThereIsNone) {
  const Finished run = jitlens({"record", "-o", beside("run"), "--asm", "total", "--", "node", "-e",
                                "new worker_threads.Worker('', {eval: true})"});
  EXPECT_THAT(run.err, AllOf(HasSubstr("only the last one's"), HasSubstr("no function named total")));
}

TEST_F(Record, SaysThatJvmsShareOneFileOfGraphs) {
  // The file stands in for that of a debug JDK.
  EXPECT_THAT(record("run", {"sh", "-c", "java -version; java -version; touch ../run/c2-graphs.xml"}).err,
              HasSubstr("record a single fork"));
}

TEST_F(Record, KeepsMachineCodeInAFolderWithALongName) {
  write("app.js", kOptimisedOnce);
  const std::string name(130, 'x');
  jitlens({"record", "-o", name, "--asm", "total", "--", "node", "--allow-natives-syntax", "app.js"});
  EXPECT_THAT(names_in(project()), testing::UnorderedElementsAre("app.js", name));
  EXPECT_THAT(text_of(project() / name / "v8-code.txt"), HasSubstr("name = total"));
}

TEST_F(Record, KeepsTheMachineCodeAndCompilationsOfAKilledJvm) {
  write("App.java", R"(class App {
    static int step(int x) { return x * 3 + 1; }
    public static void main(String[] arguments) throws Exception {
      for (int i = 0; i < 50000; i++) step(i);
      System.out.println("done");
      new ProcessBuilder("sh", "-c", "kill -KILL $PPID").start().waitFor();
    }})");
  ASSERT_EQ(run({"javac", "App.java"}).status, 0);
  const Finished killed =
      jitlens({"record", "-o", beside("run"), "--asm", "App::step", "--", "java", "-XX:-UsePerfData", "App"});
  EXPECT_EQ(killed.status, 128 + SIGKILL);
  EXPECT_EQ(killed.out, "done\n");
  std::vector<std::string> files = names_in(beside("run"));
  std::ranges::sort(files);
  EXPECT_THAT(files, Contains(StartsWith("hs_c")));
  EXPECT_THAT(text_of(beside("run") / files.front()), HasSubstr("<print_nmethod"));
}

TEST_F(Record, SetsAsideTheJvmThatOnlyForksBenchmarks) {
  write("ForkedMain.java",
        "package org.openjdk.jmh.runner; class ForkedMain { public static void main(String[] a) {} }");
  write("Harness.java", R"(class Harness { public static void main(String[] arguments) throws Exception {
      new ProcessBuilder(System.getProperty("java.home") + "/bin/java", "org.openjdk.jmh.runner.ForkedMain").start().waitFor();
    }})");
  ASSERT_EQ(run({"javac", "-d", ".", "ForkedMain.java", "Harness.java"}).status, 0);
  ASSERT_EQ(record("run", {"java", "Harness"}).status, 0);
  EXPECT_THAT(names_in(beside("run")), testing::UnorderedElementsAre("launchers", StartsWith("hotspot-")));
  EXPECT_THAT(text_of(beside("run/launchers") / names_in(beside("run/launchers")).at(0)),
              HasSubstr("<command>\nHarness"));
}

TEST_F(Record, KeepsTwoRuntimesApart) {
  EXPECT_THAT(record("run", {"sh", "-c", "node -e 0; java -version"}).err, HasSubstr("Both JavaScript and Java"));
  EXPECT_THAT(names_in(beside("run")), testing::UnorderedElementsAre("java", StartsWith("isolate-")));
  EXPECT_THAT(names_in(beside("run/java")), ElementsAre(StartsWith("hotspot-")));
}

}  // namespace
}  // namespace jitlens::test
