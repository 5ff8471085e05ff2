jitlens_library(window window)
target_link_libraries(jitlens_window PUBLIC jitlens_views)
jitlens_precompile(jitlens_window REUSE_FROM jitlens_views)

jitlens_library(commands commands)
target_link_libraries(jitlens_commands PUBLIC jitlens_present jitlens_load jitlens_record jitlens_window CLI11::CLI11)
jitlens_precompile(jitlens_commands <CLI/CLI.hpp>)

add_executable(jitlens main.cpp)
target_compile_options(jitlens PRIVATE ${JITLENS_WARNINGS})
target_compile_definitions(jitlens PRIVATE JITLENS_VERSION="${PROJECT_VERSION}")
target_link_libraries(jitlens PRIVATE jitlens_commands)
set_target_properties(jitlens PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
file(CREATE_LINK "${PROJECT_SOURCE_DIR}/resources/examples" "${PROJECT_BINARY_DIR}/examples" SYMBOLIC)
