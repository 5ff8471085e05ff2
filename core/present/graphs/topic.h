#pragma once

#include "core/present/topic.h"

namespace jitlens::present {

const Topic& graphs_topic();

}  // namespace jitlens::present
