#include <gmock/gmock.h>

#include "tests/core/hotspot_logs/trees.h"
#include "tests/support/loading.h"
#include "tests/support/paths.h"

namespace jitlens::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TEST(JavaClasses, AreFoundFromTheLogAndGiveLines) {
  const nlohmann::json site = list_json(*load_files({java_example()}), "sites").at(0);
  EXPECT_EQ(site["callee"], "shop.Shop$Item::price");
  EXPECT_EQ(site["final_state"], "megamorphic");
  EXPECT_EQ(site["line"], 27);
  EXPECT_EQ(site["script"], std::filesystem::canonical(java_example() / "src/shop/Shop.java").string());
}

TEST(JavaClasses, OneThatDoesNotMatchIsReportedAndNotUsed) {
  const auto recording =
      load_text("<nmethod compile_id='1' compiler='c2' method='shop.Shop takings ([I)I' bytes='999'/>\n",
                {.class_path = {java_example() / "classes"}});
  ASSERT_THAT(problem_kinds(*recording), ElementsAre("class_mismatch"));
  EXPECT_THAT(recording->problems.all().front().message, HasSubstr("had 999 bytes"));
  EXPECT_TRUE(list_json(*recording, "functions").at(0)["line"].is_null());
}

}  // namespace
}  // namespace jitlens::test
