# The JVMTI agent that samples a recorded JVM. agent.cpp describes it.
file(GLOB jdk_folders /usr/lib/jvm/*)
find_path(JITLENS_JDK_HEADERS jvmticmlr.h HINTS ENV JAVA_HOME /usr/lib/jvm/default-java ${jdk_folders}
          PATH_SUFFIXES include REQUIRED)

# It is loaded into other people's programs, so it has no sanitizer, carries the little that it uses of the C++ library
# within itself, and exports only its entries.
add_library(jitlens_agent MODULE)
jitlens_sources(jitlens_agent "${CMAKE_CURRENT_SOURCE_DIR}")
target_include_directories(jitlens_agent SYSTEM PRIVATE "${JITLENS_JDK_HEADERS}" "${JITLENS_JDK_HEADERS}/linux")
target_compile_options(jitlens_agent PRIVATE ${JITLENS_WARNINGS} -O2 -U_GLIBCXX_ASSERTIONS -fno-exceptions
                       -fno-sanitize=all -fno-omit-frame-pointer -fvisibility=hidden)
target_link_options(jitlens_agent PRIVATE -fno-sanitize=all -s -static-libstdc++ -static-libgcc
                    LINKER:--as-needed,--gc-sections,-z,now "LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports")
target_link_libraries(jitlens_agent PRIVATE ${CMAKE_DL_LIBS})
jitlens_embed(jitlens_agent agent_bytes)
