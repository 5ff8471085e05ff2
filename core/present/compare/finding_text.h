#pragma once

#include <string>

#include "core/model/recording.h"

// A finding on one line, where there is no room for its card.
namespace jitlens::present {

/// Prose: "`price` in `total`", without the parts that the finding lacks or its title has.
std::string what_suffers(const Recording& recording, const Finding& finding);
/// Prose: its title, what suffers, its cause and its advice.
std::string finding_sentences(const Recording& recording, const Finding& finding);

}  // namespace jitlens::present
