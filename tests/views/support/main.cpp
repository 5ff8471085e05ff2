#include <gmock/gmock.h>

#include <QApplication>

#include "app/window/main_window.h"
#include "tests/support/paths.h"
#include "views/canvas/layout_process.h"

int main(int argc, char** argv) {
  testing::InitGoogleMock(&argc, argv);
  const jitlens::test::ScratchFolder home;
  for (const char* variable : {"XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR"}) {
    qputenv(variable, home.path().c_str());
  }
  qputenv("QT_QPA_PLATFORM", "offscreen");
  const QApplication application(argc, argv);
  jitlens::app::set_up_application();
  jitlens::views::layout_worker().program = jitlens::test::jitlens_path().c_str();
  return RUN_ALL_TESTS();
}
