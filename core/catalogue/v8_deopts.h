#pragma once

#include <span>
#include <string_view>

#include "core/catalogue/explanation.h"

namespace jitlens::catalogue {

struct DeoptReason : Explanation {
  /// The code that replaces the old one has to handle the odd case from then on, and stays slower.
  bool lasting = false;
};

/// Every reason of V8 9 to 14.
std::span<const DeoptReason> v8_deopt_reasons();
/// Null for a reason that the catalogue does not know.
const DeoptReason* explain_v8_deopt(std::string_view reason);
/// What "deopt-eager", "deopt-lazy" and the like mean. Empty for an unknown kind.
std::string_view explain_v8_deopt_kind(std::string_view kind);

}  // namespace jitlens::catalogue
