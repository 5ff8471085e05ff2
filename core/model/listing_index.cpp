#include "core/model/listing_index.h"

#include <algorithm>

namespace jitlens {

Result<std::shared_ptr<const Listing>> ListingIndex::open(ListingId id, Syntax syntax) const {
  constexpr std::size_t kListingsKept = 4;
  if (entries[id].form != ListingForm::Hex) syntax = Syntax::Intel;
  {
    const std::scoped_lock lock(mutex_);
    const auto found =
        std::ranges::find_if(recent_, [&](const Opened& one) { return one.id == id && one.syntax == syntax; });
    if (found != recent_.end()) {
      recent_.splice(recent_.begin(), recent_, found);
      return found->listing;
    }
  }
  Result<Listing> parsed = entries[id].parse(syntax);
  if (!parsed) return fail(parsed.error());
  auto listing = std::make_shared<const Listing>(std::move(*parsed));
  const std::scoped_lock lock(mutex_);
  recent_.push_front({id, syntax, listing});
  if (recent_.size() > kListingsKept) recent_.pop_back();
  return listing;
}

}  // namespace jitlens
