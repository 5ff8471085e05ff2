set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
# Qt asks for -fPIC, under which g++ inlines no function that another library might replace.
add_compile_options($<$<CONFIG:Release>:-fno-semantic-interposition>)

find_program(CCACHE ccache)
if(CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  # With a base folder, checkouts in different places share the cache.
  set(CMAKE_CXX_COMPILER_LAUNCHER env "CCACHE_BASEDIR=${PROJECT_SOURCE_DIR}"
      CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime ${CCACHE})
endif()

include(CheckLinkerFlag)
check_linker_flag(CXX -fuse-ld=mold HAS_MOLD)
if(HAS_MOLD)
  add_link_options(-fuse-ld=mold)
endif()

set(JITLENS_WARNINGS -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wold-style-cast
    -Wnon-virtual-dtor -Woverloaded-virtual -Wimplicit-fallthrough -Wno-missing-field-initializers)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # g++ 12 reports overlapping copies inside std::string that cannot happen (GCC bug 105329).
  list(APPEND JITLENS_WARNINGS -Wno-restrict)
  # When it optimises, it also takes the payload of a checked std::optional for uninitialised (GCC bug 80635).
  list(APPEND JITLENS_WARNINGS $<$<CONFIG:Release>:-Wno-maybe-uninitialized>)
endif()
if(JITLENS_WERROR)
  list(APPEND JITLENS_WARNINGS -Werror)
endif()
