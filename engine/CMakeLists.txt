file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(reprise-engine STATIC ${sources})
target_link_libraries(reprise-engine PUBLIC reprise-formats Threads::Threads PRIVATE SQLiteCpp)
target_compile_definitions(reprise-engine PRIVATE REPRISE_VERSION="${PROJECT_VERSION}")
