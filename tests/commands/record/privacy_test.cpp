#include <gmock/gmock.h>

#include "tests/commands/record/workshop.h"

namespace jitlens::test {
namespace {

using std::filesystem::perms;
using testing::HasSubstr;

class Privacy : public testing::Test, protected Workshop {
 protected:
  /// Each line of the recording's files that has the text.
  std::string lines_with(const std::string& text) const { return run({"grep", "-rah", "-e", text, beside("run")}).out; }
};

TEST_F(Privacy, AFolderIsClosedToOthersWhetherOrNotItIsNew) {
  std::filesystem::create_directory(beside("old"));
  std::filesystem::permissions(beside("old"), perms::all);
  for (const char* name : {"old", "new/deeper"}) {
    // The program looks, since logs are written from its start.
    EXPECT_EQ(record(name, {"sh", "-c", R"(node -e 0; stat -c %a "$0")", beside(name)}).out, "700\n");
  }
}

TEST_F(Privacy, AFolderThatIsRefusedKeepsItsPermissions) {
  write("full/file", "");
  std::filesystem::permissions(project() / "full", perms::all);
  EXPECT_EQ(record("project/full", {"node", "-e", "0"}).status, 2);
  EXPECT_EQ(status(project() / "full").permissions(), perms::all);
}

TEST_F(Privacy, NoValueOfAPropertyIsKeptWhereverItCameFrom) {
  write("Main.java", R"(class Main { public static void main(String[] words) throws Exception {
      System.out.println(System.getProperty("given"));
      if (words[0].equals("die")) new ProcessBuilder("sh", "-c", "kill -KILL $PPID").start().waitFor();
    }})");
  write("options", "-Dfiled=SECRET1");
  write("run.sh", R"(java -jar gradle-wrapper.jar build -Dlauncher=SECRET2
    JAVA_TOOL_OPTIONS=-Dtool=SECRET3 JDK_JAVA_OPTIONS=-Djdk=SECRET4 java @options "$@" -XX:-UsePerfData Main die)");
  ASSERT_EQ(run({"sh", "-c", "javac Main.java && jar cfe gradle-wrapper.jar Main Main.class"}).status, 0);
  const Finished finished = record("run", {"sh", "run.sh", "-Dgiven=SECRET5 <SECRET6\nSECRET7== -XSECRET8"});
  EXPECT_THAT(finished.out, HasSubstr("SECRET5 <SECRET6"));
  ASSERT_THAT(names_in(beside("run")), testing::Contains("launchers"));
  EXPECT_EQ(lines_with("SECRET"), "");
  EXPECT_THAT(lines_with("-Dtool="), HasSubstr("-Dfiled= -Dgiven= -XX:-UsePerfData"));
  EXPECT_THAT(lines_with("^jitlens.dir="), HasSubstr(project().string()));
  EXPECT_THAT(jitlens({"summary", beside("run")}).out, HasSubstr("HotSpot"));
}

TEST_F(Privacy, NoValueIsKeptOfAJvmThatOutlivesTheRecording) {
  write("Late.java", R"(class Late { public static void main(String[] words) throws Exception {
      System.out.println("up");
      while (!new java.io.File("go").exists()) Thread.sleep(50);
    }})");
  // Without compilations, nothing but the JVM's exit would flush its log.
  const Finished finished = run({"bash", "-c", R"(javac Late.java; mkfifo up result; chmod a+x .. .; cat result &
    TMPDIR=$PWD "$0" record --no-open -o ../run -- sh -c 'java -Xint -Dkey=SECRET Late > up 2> result & read line < up'
    touch go; wait)",
                                 jitlens_path()});
  EXPECT_THAT(finished.err, HasSubstr("is still running"));
  EXPECT_THAT(lines_with("-Xint -Dkey= "), HasSubstr("LogCompilation"));
  EXPECT_EQ(lines_with("SECRET"), "");
}

TEST_F(Privacy, NoValueIsKeptWhenTheRecorderIsKilled) {
  write("Killer.java", R"(class Killer { public static void main(String[] words) throws Exception {
      Thread.sleep(1000);
      ProcessHandle.current().parent().get().destroyForcibly();
    }})");
  ASSERT_EQ(run({"javac", "Killer.java"}).status, 0);
  record("run", {"java", "-Dkey=SECRET", "Killer"});
  EXPECT_THAT(lines_with("ending"), HasSubstr("unfinished"));
  EXPECT_THAT(lines_with("-Dkey= "), HasSubstr("LogCompilation"));
  EXPECT_EQ(lines_with("SECRET"), "");
}

TEST_F(Privacy, ASavedCommandThatLacksItsValuesDoesNotRun) {
  record("run", {"java", "-Dkey=SECRET", "-version"});
  ASSERT_THAT(lines_with("java .*-version"), HasSubstr("-Dkey=<blanked>"));
  const Finished again = record("again", {"java", "-Dkey=<blanked>", "-version"});
  EXPECT_EQ(again.status, 2);
  EXPECT_THAT(again.err, testing::AllOf(testing::StartsWith("jitlens: "), HasSubstr("Type the real one")));
}

}  // namespace
}  // namespace jitlens::test
