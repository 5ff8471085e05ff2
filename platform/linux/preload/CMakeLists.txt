# It is loaded into other people's programs, so it needs no C++ runtime, no sanitizer, and nothing that only glibc has.
add_library(jitlens_own_files MODULE own_files.cpp)
target_include_directories(jitlens_own_files PRIVATE "${PROJECT_SOURCE_DIR}")
target_compile_options(jitlens_own_files PRIVATE ${JITLENS_WARNINGS} -O2 -U_FORTIFY_SOURCE -fno-exceptions -fno-sanitize=all)
target_link_options(jitlens_own_files PRIVATE -fno-sanitize=all -s LINKER:--as-needed)
target_link_libraries(jitlens_own_files PRIVATE ${CMAKE_DL_LIBS})

# jitlens carries its bytes, and so has it wherever the executable is put.
add_custom_command(OUTPUT library_bytes.cpp
                   COMMAND "${CMAKE_COMMAND}" "-DLIBRARY=$<TARGET_FILE:jitlens_own_files>" -DOUTPUT=library_bytes.cpp
                           -P "${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake"
                   DEPENDS jitlens_own_files embed.cmake VERBATIM)
add_library(jitlens_preload STATIC "${CMAKE_CURRENT_BINARY_DIR}/library_bytes.cpp")
target_include_directories(jitlens_preload PUBLIC "${PROJECT_SOURCE_DIR}")
target_link_libraries(jitlens_record PRIVATE jitlens_preload)
