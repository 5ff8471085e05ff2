#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "core/base/text.h"
#include "tests/support/paths.h"
#include "tests/support/process.h"

// Records tests/programs/java/Marked.java, packaged in the ways that build tools package a program.
namespace jitlens::test {
namespace {

using testing::HasSubstr;

class JavaProject : public testing::Test {
 protected:
  static constexpr const char* kSource = "app/src/main/java/demo/Marked.java";
  static constexpr const char* kClasses = "app/build/classes/java/main";

  void SetUp() override {
    make_folders({"app/src/main/java/demo", "logs/today"});
    root_.write(kSource, text_of(project_path("tests/programs/java/Marked.java")));
    root_.write("module-info.java", "module demo {}");
    run({"javac", "-J-XX:TieredStopAtLevel=1", "-d", kClasses, kSource, "module-info.java"});
  }

  std::string at(std::string_view relative) const { return std::filesystem::canonical(root_.path()) / relative; }

  void make_folders(std::initializer_list<const char*> folders) const {
    for (const char* folder : folders) std::filesystem::create_directories(at(folder));
  }

  void run(std::vector<std::string> command) const {
    command.insert(command.begin(), {"env", "-C", root_.path()});
    const Finished finished = run_program(command);
    ASSERT_EQ(finished.status, 0) << finished.err;
  }

  void record(std::vector<std::string> arguments) const {
    arguments.insert(arguments.begin(),
                     {"java", "-Xbatch", "-XX:+UnlockDiagnosticVMOptions", "-XX:+LogCompilation",
                      "-XX:CompileCommand=dontinline,demo.Marked$Far::away", "-XX:LogFile=" + log()});
    run(arguments);
  }

  std::string log() const { return at("logs/today/run.log"); }

  Finished annotate(std::vector<std::string> options = {}) const {
    options.insert(options.begin(), {"annotate", log(), "--source", "Marked.java"});
    return run_jitlens(options);
  }

  void expect_marked_source(std::vector<std::string> options = {}) const {
    const Finished shown = annotate(std::move(options));
    EXPECT_THAT(shown.out, HasSubstr("^^^^ Megamorphic")) << shown.err;
  }

 private:
  ScratchFolder root_;
};

TEST_F(JavaProject, GradlesClassesAndInstalledJarLeadToTheSource) {
  record({"-cp", at(kClasses), "demo.Marked"});
  expect_marked_source();
  make_folders({"app/build/install/app/lib"});
  run({"jar", "cf", "app/build/install/app/lib/app.jar", "-C", kClasses, "demo"});
  record({"-cp", at("app/build/install/app/lib/app.jar"), "demo.Marked"});
  expect_marked_source();
}

TEST_F(JavaProject, AManifestLeadsToALibraryAndItsSourceJar) {
  make_folders({"dist/lib"});
  run({"jar", "cf", "dist/lib/demo-1.0.jar", "-C", kClasses, "demo"});
  run({"jar", "cf", "dist/lib/demo-1.0-sources.jar", "-C", "app/src/main/java", "demo"});
  const ScratchFolder other;
  run({"jar", "cfm", "dist/run.jar",
       other.write("manifest", "Main-Class: demo.Marked\nClass-Path: lib/demo-1.0.jar\n")});
  record({"-jar", at("dist/run.jar")});
  expect_marked_source();
}

TEST_F(JavaProject, AMultiReleaseJarLeadsToTheClassThatRanAndItsOwnSource) {
  const ScratchFolder other;
  const auto old_source = other.write("demo/Marked.java", "package demo; public class Marked {}");
  run({"javac", "-J-XX:TieredStopAtLevel=1", "--release", "11", "-d", "old", old_source});
  make_folders({"dist", "sources/META-INF/versions/17/demo", "packed/META-INF/versions"});
  std::filesystem::copy(at("old/demo"), at("packed/demo"));
  std::filesystem::rename(at(kClasses), at("packed/META-INF/versions/17"));
  std::filesystem::remove(at("packed/META-INF/versions/17/module-info.class"));
  std::filesystem::copy(other.path() / "demo", at("sources/demo"));
  std::filesystem::rename(at(kSource), at("sources/META-INF/versions/17/demo/Marked.java"));
  other.write("META-INF/MANIFEST.MF", "Multi-Release: true\n");
  run({"jar", "cfM", "dist/demo.jar", "-C", other.path(), "META-INF/MANIFEST.MF", "-C", "packed", "."});
  run({"jar", "cfM", "dist/demo-sources.jar", "-C", "sources", "."});
  record({"-cp", at("dist/demo.jar"), "demo.Marked"});
  expect_marked_source();
  std::filesystem::remove(at("dist/demo-sources.jar"));
  std::filesystem::rename(at("sources/META-INF/versions/17"), at("java17"));
  expect_marked_source({"--sourcepath", at("java17")});
}

TEST_F(JavaProject, AModulePathMayNameAFolderOfModules) {
  record({"-p", at("app/build/classes/java"), "-m", "demo/demo.Marked"});
  expect_marked_source();
}

TEST_F(JavaProject, TheUserMayNameTheProjectAndIsToldOfATypo) {
  record({"-cp", kClasses, "demo.Marked"});
  EXPECT_THAT(annotate({"--classpath", at("apq")}).err, HasSubstr("apq is on the class or source path"));
  expect_marked_source({"--classpath", at("app")});
  std::filesystem::rename(at("app/build"), at("logs/build"));
  expect_marked_source({"--classpath", at("logs"), "--sourcepath", at("app")});
}

TEST_F(JavaProject, ASourceFileThatWasRunDirectlyNeedsCompiling) {
  record({"-XX:TieredStopAtLevel=1", "-XX:CompileCommand=compileonly,demo.*::*", kSource});
  EXPECT_THAT(annotate().err, HasSubstr("leaves no class file"));
}

TEST_F(JavaProject, MarksStandOnTheirCallsAndSayWhatHappened) {
  record({"-cp", at(kClasses), "demo.Marked"});
  const auto lines = nlohmann::json::parse(annotate({"--format", "json"}).out);
  const auto marks_on = [&](std::size_t line) {
    std::vector<std::string> marks;
    for (const auto& mark : lines.at(line - 1)["marks"])
      marks.push_back(mark["column"].dump() + " " + mark["verdict"].get<std::string>());
    return marks;
  };
  using testing::StartsWith;
  EXPECT_THAT(marks_on(17), testing::ElementsAre("14 Marked::fib", StartsWith("46 "), StartsWith("59 ")));
  EXPECT_THAT(marks_on(20), testing::Contains("15 Allocation removed"));
  EXPECT_THAT(marks_on(21), testing::Contains("5 Lock removed"));
  EXPECT_THAT(marks_on(22), testing::ElementsAre(StartsWith("28 Not inlined: disallowed by")));
}

TEST_F(JavaProject, AFindingNamesEachLineOfItsCall) {
  record({"-cp", at(kClasses), "demo.Marked"});
  const auto findings = nlohmann::json::parse(run_jitlens({"list", "findings", log(), "--format", "json"}).out);
  ASSERT_EQ(findings.size(), 1);
  std::vector<int> lines;
  for (const auto& origin : findings[0]["origins"]) lines.push_back(origin["line"]);
  EXPECT_THAT(lines, testing::UnorderedElementsAre(13, 14));
}

TEST_F(JavaProject, APastedLogOrReplayFileGivesTheSameTrees) {
  record({"-cp", at(kClasses), "demo.Marked"});
  const std::string replay = "compile a/B m ()V -1 4 inline 2 0 -1 a/B m ()V 1 3 a/B f ()V\n";
  const auto trees = [](const std::string& text) {
    return run_jitlens({"inlining", "-", "--format", "json"}, text).out;
  };
  for (const std::string& text : {text_of(log()), replay}) {
    const std::string clean = trees(text);
    EXPECT_THAT(clean, HasSubstr("\"inlined\":true"));
    EXPECT_EQ(trees("Hello,\n\n> " + replace_all(text, "\n", "\n> ") + "\nThanks\n"), clean);
    EXPECT_EQ(trees("See:\n```\n" + text + "```\n"), clean);
    EXPECT_EQ(trees("    " + replace_all(text, "\n", "\n    ")), clean);
  }
}

TEST(ReplaySummary, NamesTheRecordedCompilation) {
  const Finished run = run_jitlens({"summary", "-"}, "compile a/B m ()V -1 4 inline 2 0 -1 a/B m ()V 1 3 a/B f ()V\n");
  EXPECT_THAT(run.out, testing::ContainsRegex("B::m +C2 +1 inlined call"));
}

}  // namespace
}  // namespace jitlens::test
