# The targets are a library, so that the tests run their seeds and the inputs that once broke them, without libFuzzer.
add_library(fuzz_targets STATIC)
jitlens_sources(fuzz_targets fuzz/targets)
target_link_libraries(fuzz_targets PUBLIC jitlens_load jitlens_present jitlens_record)
jitlens_precompile(fuzz_targets)
target_link_libraries(test_core_robustness PRIVATE fuzz_targets)

if(JITLENS_FUZZ)
  add_executable(fuzz fuzz/main.cpp)
  target_link_libraries(fuzz PRIVATE fuzz_targets)
  target_link_options(fuzz PRIVATE -fsanitize=fuzzer)
endif()
