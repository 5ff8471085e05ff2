#pragma once

#include "core/graph/layout/diagram.h"
#include "core/present/listings/opened_listing.h"

namespace jitlens::present {

/// The blocks as a control flow graph. `hot_only` leaves out cold paths; stubs are always left out.
graph::Diagram flow_diagram(const OpenedListing& listing, bool hot_only);

}  // namespace jitlens::present
