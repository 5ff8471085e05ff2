#include <gmock/gmock.h>

#include "tests/commands/record/workshop.h"
#include "tests/support/loading.h"

// Servers under load, recorded for a window of time and by attaching.
namespace jitlens::test {
namespace {

using nlohmann::json;
using testing::ContainsRegex;
using testing::HasSubstr;

struct ServerKind {
  const char* name;
  const char* command;
  const char* source;
  const char* hot_function;
};

class Servers : public testing::TestWithParam<ServerKind>, protected Workshop {
 protected:
  Servers() {
    std::filesystem::copy(project_path("tests/programs/servers"), project());
    if (GetParam().name == std::string("java")) run({"javac", "Server.java"});
  }

  /// The script has $jitlens and $server. The load goes on until it makes the file `end`.
  Finished run_under_load(const std::string& script) const {
    return run({"bash", "-c",
                fmt::format("jitlens=$0 server='{} port'; node load.js port end & load=$!\n{}\ntouch end; wait $load",
                            GetParam().command, script),
                jitlens_path()});
  }

  void expect_hot_function_first(const std::string& name) const {
    EXPECT_EQ(json_of({"list", "functions", beside(name)}).at(0)["name"], GetParam().hot_function);
  }
};

TEST_P(Servers, AWindowOfTimeIsPutAwayWhileTheServerRunsOn) {
  const Finished finished = run_under_load(R"(
    "$jitlens" record --no-open -o ../run --after 2 --for 1 -- $server & recorder=$!
    until grep -qs stopped ../run/jitlens-recording.json; do sleep 0.1; kill -0 $recorder || exit; done
    sleep 1.5; cp -r ../run ../early; size=$(cat ../run/*.* | wc -c); sleep 0.5
    test $size = $(cat ../run/*.* | wc -c) && echo still
    touch end; wait $recorder; echo "status $?")");
  EXPECT_THAT(finished.out, testing::AllOf(HasSubstr("still"), HasSubstr("status 0"), ContainsRegex("served [1-9]")))
      << finished.err;
  for (const std::string name : {"early", "run"}) {
    const auto recording = load_files({beside(name)});
    EXPECT_TRUE(recording->complete) << name;
    const auto [first, last] = std::ranges::minmax(recording->profile.ticks, {}, &Tick::time);
    EXPECT_GT(first.time, 1'000'000);
    EXPECT_LT(last.time - first.time, 2'000'000);
    expect_hot_function_first(name);
    EXPECT_THAT(jitlens({"check", beside(name)}).out, HasSubstr("total")) << name;
  }
  EXPECT_EQ(json_of({"summary", beside("run")})["exit_status"], 0);
}

TEST_P(Servers, AttachingTwiceLeavesTheServerAsItWas) {
  const Finished finished = run_under_load(R"(
    $server 2> server.err & id=$!
    until test -s port; do sleep 0.1; done; sleep 1
    state() {
      for inode in $(awk '$4 == "0A" {print $10}' /proc/$id/net/tcp*); do ls -l /proc/$id/fd | grep -o "\[$inode\]"; done
      grep SigCgt /proc/$id/status; cat /proc/$id/task/*/comm | grep -c jitlens; ls -l /proc/$id/fd | grep -c /run
    }
    before=$(state)
    "$jitlens" record --no-open -o ../run1 --attach $id --for 1; echo "first $?"
    "$jitlens" record --no-open -o ../run2 --attach $id & second=$!
    until ls ../run2 | grep -q "$id"; do sleep 0.1; kill -0 $second || break; done; sleep 1
    kill -TERM $second; wait $second; echo "second $?"
    sleep 0.2; after=$(state); test "$before" = "$after" && echo same)");
  EXPECT_THAT(finished.out, ContainsRegex("first 0.second 0.same.served [1-9]")) << finished.err;
  EXPECT_THAT(finished.err, HasSubstr("running already tells"));
  std::filesystem::remove_all(project());
  for (const std::string name : {"run1", "run2"}) {
    expect_hot_function_first(name);
    EXPECT_THAT(run_jitlens({"annotate", beside(name), "--source", GetParam().source}).out, HasSubstr("sum +="));
    if (GetParam().name == std::string("java"))
      EXPECT_EQ(json_of({"list", "findings", beside(name)}).at(0)["title"], "Megamorphic call to `price`");
  }
}

INSTANTIATE_TEST_SUITE_P(Both, Servers,
                         testing::Values(ServerKind{"node", "node --inspect-port=0 server.js", "server.js", "total"},
                                         ServerKind{"java", "java -cp . Server", "Server.java", "Server::total"}),
                         [](const auto& kind) { return kind.param.name; });

class Attaching : public testing::Test, protected Workshop {};

TEST_F(Attaching, ReachesANodeThatNeverGetsToItsEventLoop) {
  write("spin.js", R"(function spin() { let sum = 0; for (let n = 0; n < 1e7; n++) sum ^= n; return sum; }
    require('fs').writeFileSync('up', ''); while (!require('fs').existsSync('end')) spin(); console.log('done');)");
  const Finished finished = run({"bash", "-c", R"(node --inspect-port=0 spin.js & id=$!
    until test -e up; do sleep 0.1; done
    "$0" record --no-open -o ../run --attach $id --for 0.5; echo "status $?"; touch end; wait $id)",
                                 jitlens_path()});
  EXPECT_EQ(finished.out, "status 0\ndone\n") << finished.err;
  EXPECT_EQ(json_of({"list", "functions", beside("run")}).at(0)["name"], "spin");
  const Finished checked = jitlens({"check", beside("run")});
  EXPECT_EQ(checked.status, 0);
  EXPECT_THAT(checked.err, HasSubstr("samples alone"));
}

TEST_F(Attaching, LeavesAloneWhatASignalWouldDisturb) {
  write("Idle.java", R"(class Idle { public static void main(String[] words) throws Exception {
      new java.io.File("up").createNewFile(); Thread.sleep(60_000); }})");
  const Finished finished = run({"bash", "-c", R"(javac Idle.java
    sleep 60 & other=$!
    java -XX:+DisableAttachMechanism Idle & jvm=$!
    until test -e up; do sleep 0.1; done
    for id in $other $jvm; do "$0" record -o ../run --attach $id --for 1; echo -n "$? "; kill $id && echo alive; done)",
                                 jitlens_path()});
  EXPECT_EQ(finished.out, "2 alive\n2 alive\n");
  EXPECT_THAT(finished.err, ContainsRegex("neither Node nor a JVM.*does not let tools attach"));
  EXPECT_FALSE(std::filesystem::exists(beside("run")));
}

}  // namespace
}  // namespace jitlens::test
