# All that is particular to Linux. Each file implements a header of the target that it is added to.
foreach(layer IN ITEMS io record sources)
  jitlens_sources(jitlens_${layer} "${CMAKE_CURRENT_SOURCE_DIR}/${layer}")
endforeach()
target_sources(jitlens_window PRIVATE app/display.cpp)
target_sources(jitlens PRIVATE app/memory.cpp)
add_subdirectory(preload)
