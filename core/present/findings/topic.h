#pragma once

#include "core/present/topic.h"

namespace jitlens::present {

const Topic& findings_topic();

}  // namespace jitlens::present
