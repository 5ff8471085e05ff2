#pragma once

#include "core/present/topic.h"

namespace jitlens::present {

const Topic& listings_topic();

}  // namespace jitlens::present
