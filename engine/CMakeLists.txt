# What it takes to call a host. The C++ client links this alone, and so needs no SQLite.
file(GLOB transport_sources CONFIGURE_DEPENDS http/*.cpp mcp/client.cpp system/*.cpp)
add_library(reprise-transport STATIC ${transport_sources})
target_link_libraries(reprise-transport PUBLIC reprise-formats Threads::Threads)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(REMOVE_ITEM sources ${transport_sources})
add_library(reprise-engine STATIC ${sources})
target_link_libraries(reprise-engine PUBLIC reprise-transport PRIVATE SQLiteCpp)
target_compile_definitions(reprise-engine PRIVATE REPRISE_VERSION="${PROJECT_VERSION}")
