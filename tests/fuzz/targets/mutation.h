#pragma once

#include <random>
#include <string>

namespace jitlens::fuzz {

/// Makes one change that leaves text well formed, and so gets past a parser to what it feeds: a line goes, moves or
/// is repeated, or a number or a word becomes another one of the text, or an extreme one.
void mutate_text(std::string& text, std::minstd_rand& random);

}  // namespace jitlens::fuzz
