#include "core/present/profile/topic.h"

namespace jitlens::present {
namespace {

class ProfileTopic final : public Topic {
 public:
  bool applies_to(const Recording& /*recording*/) const override { return false; }
};

}  // namespace

const Topic& profile_topic() {
  static const ProfileTopic topic;
  return topic;
}

}  // namespace jitlens::present
