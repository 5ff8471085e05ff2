# All that is particular to Linux. Each file implements a header of the target that it is added to.
foreach(layer IN ITEMS io record hotspot)
  jitlens_sources(jitlens_${layer} "${CMAKE_CURRENT_SOURCE_DIR}/${layer}")
endforeach()
# Boost.Beast takes long to compile, so a change to its neighbours must not ask for that.
set_source_files_properties(record/node_inspector.cpp TARGET_DIRECTORY jitlens_record PROPERTIES
                            SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS "-O0;-g0;-U_FORTIFY_SOURCE")
target_sources(jitlens_commands PRIVATE app/display.cpp)
target_sources(jitlens PRIVATE app/memory.cpp)
if(JITLENS_WINDOW)
  target_sources(jitlens_window PRIVATE app/display.cpp)
  target_sources(jitlens-window PRIVATE app/memory.cpp)
endif()

# jitlens_embed(LIBRARY FUNCTION): jitlens carries the library's bytes, and so has it wherever the executable is put.
function(jitlens_embed library function)
  set(script "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/embed.cmake")
  add_custom_command(OUTPUT ${function}.cpp
                     COMMAND "${CMAKE_COMMAND}" "-DLIBRARY=$<TARGET_FILE:${library}>" -DFUNCTION=${function} -P "${script}"
                     DEPENDS ${library} "${script}" VERBATIM)
  add_library(jitlens_${function} STATIC "${CMAKE_CURRENT_BINARY_DIR}/${function}.cpp")
  target_include_directories(jitlens_${function} PUBLIC "${PROJECT_SOURCE_DIR}")
  target_link_libraries(jitlens_record PRIVATE jitlens_${function})
endfunction()
add_subdirectory(preload)
add_subdirectory(agent)
