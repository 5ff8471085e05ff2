jitlens_library(commands commands)
target_link_libraries(jitlens_commands PUBLIC jitlens_present jitlens_load jitlens_record jitlens_views CLI11::CLI11)
jitlens_precompile(jitlens_commands <CLI/CLI.hpp>)

add_executable(jitlens main.cpp)
target_compile_options(jitlens PRIVATE ${JITLENS_WARNINGS})
target_compile_definitions(jitlens PRIVATE JITLENS_VERSION="${PROJECT_VERSION}")
target_link_libraries(jitlens PRIVATE jitlens_commands)
set_target_properties(jitlens PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
