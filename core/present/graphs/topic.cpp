#include "core/present/graphs/topic.h"

namespace jitlens::present {
namespace {

class GraphsTopic final : public Topic {
 public:
  bool applies_to(const Recording& /*recording*/) const override { return false; }
};

}  // namespace

const Topic& graphs_topic() {
  static const GraphsTopic topic;
  return topic;
}

}  // namespace jitlens::present
