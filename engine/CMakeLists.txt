# What it takes to call a host. The C++ client links this alone, and so needs no SQLite.
string(TOLOWER ${CMAKE_SYSTEM_NAME} system)
file(GLOB transport_sources CONFIGURE_DEPENDS mcp/http/*.cpp mcp/client.cpp mcp/tool_result.cpp
  base/base64.cpp run/evidence_files.cpp os/*.cpp os/${system}/*.cpp)
add_library(reprise-transport STATIC ${transport_sources})
target_link_libraries(reprise-transport PUBLIC reprise-formats Threads::Threads PRIVATE PkgConfig::URIPARSER)
include(os/${system}/libraries.cmake)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(REMOVE_ITEM sources ${transport_sources})
list(FILTER sources EXCLUDE REGEX "/engine/os/[a-z]+/[a-z_/]+\\.cpp$")
add_library(reprise-engine STATIC ${sources})
target_link_libraries(reprise-engine PUBLIC reprise-transport PRIVATE SQLiteCpp PkgConfig::URIPARSER PkgConfig::WEBP)
target_compile_definitions(reprise-engine PRIVATE REPRISE_VERSION="${PROJECT_VERSION}"
  REPRISE_PALETTE_MODULE="reprise-palette"
  REPRISE_QT_VERSION="${Qt6_VERSION}" REPRISE_QT_MINOR=${Qt6_VERSION_MINOR})
configure_file(app/offscreen.json ${PROJECT_BINARY_DIR}/lib/reprise/offscreen.json COPYONLY)
configure_file(app/xdg-open ${PROJECT_BINARY_DIR}/lib/reprise/bin/xdg-open COPYONLY)
