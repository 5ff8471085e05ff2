#include <gmock/gmock.h>

#include "core/base/text.h"
#include "core/catalogue/hotspot_inlining.h"
#include "core/catalogue/hotspot_traps.h"

namespace jitlens::test {
namespace {

TEST(HotSpotCatalogue, ExplainsTheSuccessesAndTrapsOfJdk25) {
  for (const std::string_view message : split(
           "inline (hot)|accessor|many throws|force inline by annotation|force inline by CompileCommand|force inline "
           "by ciReplay|"
           "force (incremental) inline by ciReplay|(intrinsic)|(intrinsic, virtual)|(intrinsic, predicate)|(intrinsic, "
           "virtual, predicate)|"
           "late inline succeeded|late inline succeeded (boxing method)|inline|intrinsic|receiver is statically known",
           '|')) {
    ASSERT_NE(catalogue::inline_message(message), nullptr) << message;
    EXPECT_EQ(catalogue::inline_message(message)->outcome, Outcome::Inlined) << message;
  }
  for (const catalogue::InlineMessage& message : catalogue::inline_messages()) {
    EXPECT_TRUE(message.meaning.ends_with('.')) << message.term;
    EXPECT_EQ(catalogue::flag_value(message.flag, {}).has_value(), !message.flag.empty()) << message.term;
  }
  for (const std::string_view reason : split("none null_check null_assert_or_unreached0 range_check class_check "
                                             "array_check intrinsic_or_type_checked_inlining "
                                             "bimorphic_or_optimized_type_check profile_predicate "
                                             "auto_vectorization_check unloaded uninitialized initialized unreached "
                                             "unhandled constraint div0_check predicate loop_limit_check "
                                             "speculate_class_check speculate_null_check speculate_null_assert "
                                             "unstable_if unstable_fused_if receiver_constraint aliasing "
                                             "transfer_to_interpreter not_compiled_exception_handler unresolved "
                                             "jsr_mismatch tenured age rtm_state_change",
                                             ' ')) {
    EXPECT_NE(catalogue::trap_reason(reason), nullptr) << reason;
  }
}

}  // namespace
}  // namespace jitlens::test
