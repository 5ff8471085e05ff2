#pragma once

namespace jitlens::app {

/// Sets the allocator up for tables that grow to many megabytes. Call it first.
void tune_allocator();

}  // namespace jitlens::app
