#include "core/present/findings/topic.h"

namespace jitlens::present {
namespace {

class FindingsTopic final : public Topic {
 public:
  bool applies_to(const Recording& /*recording*/) const override { return false; }
};

}  // namespace

const Topic& findings_topic() {
  static const FindingsTopic topic;
  return topic;
}

}  // namespace jitlens::present
