file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(reprise-engine STATIC ${sources})
target_link_libraries(reprise-engine PUBLIC reprise-formats Threads::Threads PRIVATE SQLiteCpp)
set_source_files_properties(version.cpp PROPERTIES COMPILE_DEFINITIONS REPRISE_VERSION="${PROJECT_VERSION}")
