# Each folder here but support is one program, which drives the real window on Qt's offscreen platform.
add_library(test_views_support STATIC)
jitlens_sources(test_views_support views/support)
# In an object of its own, so that a benchmark can have another main function.
set_source_files_properties(views/support/main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_link_libraries(test_views_support PUBLIC test_support jitlens_window Qt6::Test)
jitlens_precompile(test_views_support <QtWidgets> <QTest> <gmock/gmock.h> <nlohmann/json.hpp>)
file(CREATE_LINK "${PROJECT_SOURCE_DIR}/resources/examples" "${PROJECT_BINARY_DIR}/tests/examples" SYMBOLIC)

file(GLOB folders CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" LIST_DIRECTORIES true views/*)
list(REMOVE_ITEM folders views/support views/tests.cmake)
foreach(folder IN LISTS folders)
  jitlens_test(${folder} test_views_support)
  jitlens_precompile(${target} REUSE_FROM test_views_support)
  # Graph layout and recording run the executable.
  add_dependencies(${target} jitlens)
endforeach()
