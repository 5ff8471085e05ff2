#include "app/display.h"

#include <fmt/core.h>

#include <QByteArray>
#include <QtGlobal>

namespace jitlens::app {

bool has_display() {
  return !qEnvironmentVariableIsEmpty("DISPLAY") || !qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY");
}

std::string why_no_display() {
  for (const char* variable : {"QT_QPA_PLATFORM", "WAYLAND_DISPLAY", "DISPLAY"}) {
    const std::string value = qgetenv(variable).toStdString();
    if (!value.empty()) return fmt::format("the display could not be reached with {}={}", variable, value);
  }
  return "there is no display (neither DISPLAY nor WAYLAND_DISPLAY is set)";
}

}  // namespace jitlens::app
