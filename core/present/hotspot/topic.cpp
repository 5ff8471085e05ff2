#include "core/present/hotspot/topic.h"

namespace jitlens::present {
namespace {

class HotSpotTopic final : public Topic {
 public:
  bool applies_to(const Recording& /*recording*/) const override { return false; }
};

}  // namespace

const Topic& hotspot_topic() {
  static const HotSpotTopic topic;
  return topic;
}

}  // namespace jitlens::present
