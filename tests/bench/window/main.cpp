// Times the window from each event to the painted result, and prints tables of Markdown.

#include <QCommandLineParser>

#include "app/memory.h"
#include "tests/bench/window/subjects.h"
#include "tests/bench/window/timing.h"
#include "tests/support/process.h"
#include "tests/views/support/offscreen_application.h"
#include "views/shared/strings.h"

int main(int argc, char** argv) {
  jitlens::app::tune_allocator();
  using namespace jitlens::test;
  const OffscreenApplication application(argc, argv);
  // A blinking caret would count as a frame.
  QApplication::setCursorFlashTime(0);
  QCommandLineParser options;
  options.addHelpOption();
  options.addOption({"only", "Time only the interactions whose names match.", "REGEX"});
  options.addPositionalArgument("INPUT...", "Logs or folders. With none: starting, and the widgets at their limits.");
  options.process(QApplication::arguments());
  time_only(QRegularExpression(options.value("only")));
  for (const QString& input : options.positionalArguments()) time_input(jitlens::views::to_path(input));
  if (!options.positionalArguments().isEmpty()) return 0;

  print_table_head("without a log");
  const ScratchFolder folder;
  time_work({"start, draw the start page, save it as PNG and exit", Target::Start, 5},
            [&] { run_jitlens({"--screenshot", folder.path() / "start.png"}); });
  time_widgets();
  time_long_listings();
}
