#include "tests/views/support/offscreen_application.h"

#include "app/window/main_window.h"
#include "views/canvas/layout_process.h"

namespace jitlens::test {

OffscreenApplication::OffscreenApplication(int& argc, char** argv) {
  for (const char* variable : {"XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR"}) {
    qputenv(variable, home_.path().c_str());
  }
  qputenv("QT_QPA_PLATFORM", "offscreen");
  application_.emplace(argc, argv);
  app::set_up_application();
  views::layout_worker().program = jitlens_path().c_str();
}

}  // namespace jitlens::test
