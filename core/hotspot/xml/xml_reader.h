#pragma once

#include "core/model/reader.h"

namespace jitlens::hotspot {

/// LogCompilation: whole logs, compiler threads' own files, and pasted elements.
Reader xml_reader();

}  // namespace jitlens::hotspot
