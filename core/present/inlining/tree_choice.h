#pragma once

#include <string>
#include <vector>

#include "core/model/recording.h"

// Which inline trees a report shows.
namespace jitlens::present {

struct TreeChoice {
  std::string method;   ///< A part of the name. Empty for any.
  bool failed = false;  ///< Only trees with a call that was not inlined.
  bool all = false;     ///< Also those of the runtime's own methods, and of compilations that gave no code.
};

std::vector<CompilationId> chosen_trees(const Recording& recording, const TreeChoice& choice);
/// Of those, what people want first: the code that ran in the end, for the hottest methods.
std::vector<CompilationId> main_trees(const Recording& recording, const std::vector<CompilationId>& trees,
                                      std::size_t most);
/// For where none was chosen.
std::string why_no_trees(const Recording& recording, const TreeChoice& choice);

}  // namespace jitlens::present
