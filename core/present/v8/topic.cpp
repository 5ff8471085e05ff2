#include "core/present/v8/topic.h"

namespace jitlens::present {
namespace {

class V8Topic final : public Topic {
 public:
  bool applies_to(const Recording& /*recording*/) const override { return false; }
};

}  // namespace

const Topic& v8_topic() {
  static const V8Topic topic;
  return topic;
}

}  // namespace jitlens::present
