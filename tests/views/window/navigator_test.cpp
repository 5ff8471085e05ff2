#include "tests/views/window/fixtures.h"

namespace jitlens::test {
namespace {

TEST(Navigator, ARunOfStepsIsOneEntryAndGoingDropsWhatWasAhead) {
  views::Navigator navigator;
  navigator.go(FunctionId(1));
  for (const int site : {1, 2, 3}) navigator.step(SiteId(site));
  navigator.back();
  EXPECT_EQ(navigator.current(), Place(FunctionId(1)));
  navigator.forward();
  EXPECT_EQ(navigator.current(), Place(SiteId(3)));
  navigator.back();
  navigator.go(ShapeId(1));
  navigator.go(ShapeId(1));
  EXPECT_FALSE(navigator.can_go_forward());
  EXPECT_EQ(navigator.history().size(), 3U);
}

}  // namespace
}  // namespace jitlens::test
