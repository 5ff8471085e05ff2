#pragma once

#include "core/model/recording.h"
#include "core/present/data/annotations.h"

namespace jitlens::present {

/// Marks for sites and deopts, notes for slow sites and functions, and the heat of lines.
void annotate_javascript(const Recording& recording, ScriptId script, const SourceText& text, Annotations& annotations);

}  // namespace jitlens::present
