#include "core/present/listings/topic.h"

namespace jitlens::present {
namespace {

class ListingsTopic final : public Topic {
 public:
  bool applies_to(const Recording& /*recording*/) const override { return false; }
};

}  // namespace

const Topic& listings_topic() {
  static const ListingsTopic topic;
  return topic;
}

}  // namespace jitlens::present
