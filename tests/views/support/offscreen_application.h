#pragma once

#include <QApplication>

#include <optional>

#include "tests/support/paths.h"

namespace jitlens::test {

/// The application as jitlens sets it up, but with no display and with settings of its own.
class OffscreenApplication {
 public:
  OffscreenApplication(int& argc, char** argv);

 private:
  ScratchFolder home_;
  std::optional<QApplication> application_;
};

}  // namespace jitlens::test
