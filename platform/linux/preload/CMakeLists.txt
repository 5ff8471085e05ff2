# It is loaded into other people's programs, so it needs no C++ runtime and no sanitizer, and exports only its hooks.
add_library(jitlens_preloaded MODULE children.cpp files.cpp jvm.cpp jvm_log.cpp live_map.cpp logged_maps.cpp own_code.cpp
            recording.cpp repeats.cpp sandbox.cpp thinning.cpp v8.cpp v8_log.cpp v8_switch.cpp waiting.cpp writing.cpp)
set_target_properties(jitlens_preloaded PROPERTIES CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON UNITY_BUILD OFF)
target_include_directories(jitlens_preloaded PRIVATE "${PROJECT_SOURCE_DIR}")
target_compile_options(jitlens_preloaded PRIVATE ${JITLENS_WARNINGS} -O2 -U_FORTIFY_SOURCE -U_GLIBCXX_ASSERTIONS
                       -fno-exceptions -fno-sanitize=all)
target_link_options(jitlens_preloaded PRIVATE -fno-sanitize=all -s LINKER:--as-needed)
target_link_libraries(jitlens_preloaded PRIVATE ${CMAKE_DL_LIBS})
jitlens_embed(jitlens_preloaded library_bytes)
