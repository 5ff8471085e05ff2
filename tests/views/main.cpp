#include <gmock/gmock.h>

#include "tests/views/support/offscreen_application.h"

int main(int argc, char** argv) {
  testing::InitGoogleMock(&argc, argv);
  const jitlens::test::OffscreenApplication application(argc, argv);
  return RUN_ALL_TESTS();
}
