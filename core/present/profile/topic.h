#pragma once

#include "core/present/topic.h"

namespace jitlens::present {

const Topic& profile_topic();

}  // namespace jitlens::present
