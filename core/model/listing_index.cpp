#include "core/model/listing_index.h"

namespace jitlens {

Result<std::shared_ptr<const Listing>> ListingIndex::open(ListingId id, Syntax syntax) const {
  if (entries[id].form != ListingForm::Hex) syntax = Syntax::Intel;
  return recent_.get({id, syntax}, [&] { return entries[id].parse(syntax); });
}

}  // namespace jitlens
