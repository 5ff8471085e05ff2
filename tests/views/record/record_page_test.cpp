#include <gmock/gmock.h>
#include <sys/wait.h>
#include <unistd.h>

#include <QApplication>
#include <QCheckBox>
#include <QClipboard>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QTabWidget>

#include <thread>

#include "core/base/text.h"
#include "core/present/lookup.h"
#include "core/present/present.h"
#include "core/record/system/supervisor.h"
#include "tests/commands/record/shop.h"
#include "tests/commands/record/workshop.h"
#include "tests/views/support/window_driver.h"
#include "views/compare/changes_view.h"
#include "views/record/output_view.h"
#include "views/record/recorder.h"

namespace jitlens::test {
namespace {

using testing::Contains;
using testing::HasSubstr;
using testing::StartsWith;

class RecordPage : public testing::Test {
 protected:
  RecordPage() {
    qputenv("XDG_DATA_HOME", data_.path().c_str());
    driver_.click_button("Record");
    driver_.window().findChild<views::Recorder*>()->set_jitlens(jitlens_path());
    field("folder").setText(project_.path().c_str());
  }

  QLineEdit& field(const QString& name) const { return find_visible<QLineEdit>(driver_.window(), name); }
  std::string status() const { return find_visible<QLabel>(driver_.window(), "status").text().toStdString(); }
  std::string output() const { return find_visible<views::OutputView>(driver_.window()).toPlainText().toStdString(); }
  void submit(const QString& command) const {
    field("command").setText(command);
    QTest::keyClick(&field("command"), Qt::Key_Return);
  }

  ScratchFolder data_;
  ScratchFolder project_;
  WindowDriver driver_;
};

TEST_F(RecordPage, RecordsAgainKeepsThePlaceAndShowsWhatChanged) {
  // The same work in both runs, where other tests want the same time, so that their ticks can be compared.
  const auto write_shop = [&](const std::string& script) {
    project_.write("shop.js",
                   replace_all(script, "const end = process.cpuUsage().user + 4e5; process.cpuUsage().user < end;",
                               "let round = 0; round < 400; round++"));
  };
  write_shop(shop_script(Version::Faulty));
  driver_.screenshot("record-empty");
  submit("node shop.js");
  settle();
  ASSERT_EQ(driver_.recording().findings.size(), 1U);
  driver_.go_to("total");

  write_shop(shop_script(Version::Repaired, 12));
  driver_.page("Record");
  EXPECT_EQ(output(), "total 124750\n");
  driver_.screenshot("record-again");
  driver_.click_button("Record again");
  EXPECT_EQ(present::location_of(driver_.recording(), driver_.place()).shown().line, 13U);

  auto& changes = find_visible<views::ChangesView>(driver_.window());
  EXPECT_EQ(changes.changes().card.title, "1 finding fixed, 0 new");
  click_row(find_visible<views::ListView>(changes), "total");
  driver_.screenshot("compare-fixed");
  driver_.click_button("Copy the comparison as Markdown");
  EXPECT_THAT(QApplication::clipboard()->text().toStdString(), StartsWith("### 1 finding fixed"));

  find_visible<QTabWidget>(changes).setCurrentIndex(4);
  settle();
  auto& sites = find_visible<views::ListView>(changes);
  EXPECT_THAT(lines_of(sites), Contains(HasSubstr("price\tMegamorphic\tMonomorphic")));
  click_row(sites, "price");
  EXPECT_TRUE(changes.isVisible());
  EXPECT_THAT(driver_.details().card().title, StartsWith("Monomorphic"));
  driver_.screenshot("compare-sites");
}

TEST_F(RecordPage, ShowsOutputWhileTheProgramRunsAndStopKeepsTheLog) {
  submit("node -e 'console.log(\"<b>up</b>\"); setInterval(() => {}, 100)'");
  // The driver's own steps would wait for the program to end.
  ASSERT_TRUE(QTest::qWaitFor([&] { return output() == "<b>up</b>\n"; }, 30000));
  QTest::mouseClick(&find_visible<QPushButton>(driver_.window(), "stop"), Qt::LeftButton);
  settle();
  EXPECT_EQ(driver_.recording().inputs.size(), 1U);
}

TEST_F(RecordPage, SamplesAWindowOfTimeAndFollowsTheRecordingWhileItGrows) {
  project_.write("serve.js", R"(function serve() { for (const end = Date.now() + 20; Date.now() < end;); }
                                console.log('up'); setInterval(serve, 30);)");
  const auto click = [&](const QString& name) {
    QTest::mouseClick(&find_visible<QPushButton>(driver_.window(), name), Qt::LeftButton);
  };
  const auto ticks = [&] {
    const views::Context* const context = driver_.host().context();
    return context != nullptr ? context->recording().profile.ticks.size() : 0;
  };
  find_visible<QCheckBox>(driver_.window(), "windowed").click();
  submit("node serve.js");
  ASSERT_TRUE(QTest::qWaitFor([&] { return output() == "up\n" && contains(status(), "MB so far"); }, 30000));
  EXPECT_THAT(status(), HasSubstr("not sampled yet"));
  click("window");
  QTest::qWait(1000);
  click("look");
  ASSERT_TRUE(QTest::qWaitFor([&] { return ticks() > 0; }, 30000));
  driver_.host().context()->navigator().go(*present::find_place(driver_.recording(), "serve"));
  ASSERT_TRUE(QTest::qWaitFor([&, at_first = ticks()] { return ticks() > at_first; }, 30000));
  EXPECT_EQ(driver_.recording().functions[std::get<FunctionId>(driver_.place())].name, "serve");

  auto* const recorder = driver_.window().findChild<views::Recorder*>();
  recorder->step_window();
  ASSERT_TRUE(QTest::qWaitFor([&] { return driver_.recording().ending.kind == RunEnding::Kind::Stopped; }, 30000));
  EXPECT_TRUE(recorder->running());
  recorder->stop();
  settle();
}

TEST_F(RecordPage, OneStopIsOneInterrupt) {
  submit(R"(node -e 'let count = 0; setInterval(() => {}, 100); setImmediate(() => console.log("up"));
            process.on("SIGINT", () => { count++; setTimeout(() => { console.log(count); process.exit() }, 300) })')");
  ASSERT_TRUE(QTest::qWaitFor([&] { return output() == "up\n"; }, 30000));
  QTest::mouseClick(&find_visible<QPushButton>(driver_.window(), "stop"), Qt::LeftButton);
  settle();
  driver_.page("Record");
  EXPECT_EQ(output(), "up\n1\n");
}

TEST_F(RecordPage, GivesTheCommandLineAndExplainsWhatGoesWrong) {
  field("command").setText("MODE=fast node 'my app.js'");
  field("graphs").setText("parse*");
  driver_.click_button("Copy the command line");
  EXPECT_EQ(
      QApplication::clipboard()->text().toStdString(),
      "cd " + project_.path().string() + " && jitlens record '--graphs=parse*' -- env MODE=fast node 'my app.js'");

  submit("node app.js | head");
  EXPECT_THAT(status(), HasSubstr("No shell"));
  submit("java '-Dkey=<blanked>' Main");
  EXPECT_THAT(status(), HasSubstr("Type the real one"));
  submit("no-such-program");
  settle();
  EXPECT_THAT(output(), HasSubstr("is not on PATH"));
  EXPECT_THAT(status(), HasSubstr("Nothing was recorded"));
  EXPECT_TRUE(std::filesystem::is_empty(data_.path() / "jitlens/recordings"));
}

/// A program that ignores every request to end, with a child in a session of its own. Both hold a lock on a file.
class StubbornProgram : public testing::Test {
 protected:
  StubbornProgram() {
    qputenv("XDG_DATA_HOME", folder_.path().c_str());
    recorder_->set_jitlens(jitlens_path());
  }

  void start(const std::string& script) {
    ASSERT_TRUE(recorder_->start(
        {.request = {.command = {"flock", "lock", "sh", "-c", script}}, .working_folder = folder_.path()}));
  }

  bool is_up() const {
    return QTest::qWaitFor([this] { return std::filesystem::exists(folder_.path() / "up"); }, 30000);
  }

  bool has_left_a_process() const { return run_program({"flock", "-n", folder_.path() / "lock", "true"}).status != 0; }
  std::vector<std::string> recordings() const { return names_in(folder_.path() / "jitlens/recordings"); }

  ScratchFolder folder_;
  std::unique_ptr<views::Recorder> recorder_ = std::make_unique<views::Recorder>(nullptr);
};

TEST_F(StubbornProgram, EndsWithTheWindowAndKeepsItsLog) {
  start("trap '' INT TERM; node -e 0; setsid sleep 60 & touch up; sleep 60");
  ASSERT_TRUE(is_up());
  EXPECT_TRUE(has_left_a_process());
  recorder_.reset();
  EXPECT_FALSE(has_left_a_process());
  ASSERT_THAT(recordings(), testing::SizeIs(1));
  const std::filesystem::path recording = folder_.path() / "jitlens/recordings" / recordings().front();
  EXPECT_THAT(names_in(recording), testing::ElementsAre(StartsWith("isolate-")));
  EXPECT_FALSE(std::filesystem::exists(recording / ".jitlens/bin"));
}

TEST_F(StubbornProgram, LeavesNothingAfterOneStop) {
  start("setsid sleep 60 & touch up; sleep 60");
  ASSERT_TRUE(is_up());
  recorder_->stop();
  ASSERT_TRUE(QTest::qWaitFor([this] { return !recorder_->running(); }, 30000));
  EXPECT_FALSE(has_left_a_process());
  EXPECT_THAT(recordings(), testing::IsEmpty());
}

TEST_F(StubbornProgram, LeavesNothingIfTheWindowClosesAtOnce) {
  start("sleep 60");
  recorder_.reset();
  EXPECT_FALSE(has_left_a_process());
  EXPECT_THAT(recordings(), testing::IsEmpty());
}

TEST_F(StubbornProgram, EndsIfTheWindowIsKilled) {
  pid_t recorder = 0;
  // To a process, the end of the thread that started it is the death of its parent.
  std::jthread([&] {
    const record::Launch launch{{"env", "-C", folder_.path(), jitlens_path(), "record", "--", "flock", "lock", "sh",
                                 "-c", "trap '' INT TERM; setsid sleep 60 & touch up; sleep 60"}};
    recorder = ::fork();
    if (recorder == 0) {
      record::prepare_for_window();
      std::ignore = record::become(launch);
      ::_exit(1);
    }
    while (!std::filesystem::exists(folder_.path() / "up") && ::waitpid(recorder, nullptr, WNOHANG) == 0)
      std::this_thread::sleep_for(std::chrono::milliseconds(20));
  }).join();
  EXPECT_EQ(::waitpid(recorder, nullptr, 0), recorder);
  EXPECT_FALSE(has_left_a_process());
  EXPECT_THAT(recordings(), testing::IsEmpty());
}

TEST(OutputView, KeepsOnlyTheEndOfAFlood) {
  views::OutputView view;
  for (int burst = 0; burst < 200; ++burst) view.add(QByteArray(100000, 'x'));
  view.add("\ndone");
  view.flush();
  EXPECT_TRUE(view.toPlainText().endsWith("\ndone"));
  EXPECT_LT(view.toPlainText().size(), 100000);
}

}  // namespace
}  // namespace jitlens::test
