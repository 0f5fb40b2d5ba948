file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
file(GLOB client_sources CONFIGURE_DEPENDS client/*.cpp)
list(REMOVE_ITEM sources ${client_sources})
list(FILTER client_sources EXCLUDE REGEX "doctest_main")

add_executable(reprise ${sources})
add_executable(Reprise::reprise ALIAS reprise)
target_link_libraries(reprise PRIVATE reprise-engine cxxopts::cxxopts ${CMAKE_DL_LIBS})
# That is enough to replay in Qt Widgets. `reprise-whole` also builds all else that the program may load.
add_dependencies(reprise reprise-probe reprise-widgets)
add_custom_target(reprise-whole)
add_dependencies(reprise-whole reprise qt6 reprise-palette)
if(TARGET qt5)
  add_dependencies(reprise-whole qt5)
endif()
target_compile_definitions(reprise PRIVATE REPRISE_QT_VERSION="${Qt6_VERSION}" REPRISE_QT_MINOR=${Qt6_VERSION_MINOR})

# Shared, and with only its own names exported, so that its Boost cannot meet the Boost of a test.
add_library(reprise-client SHARED ${client_sources})
add_library(Reprise::client ALIAS reprise-client)
target_link_libraries(reprise-client PRIVATE reprise-transport)
target_link_options(reprise-client PRIVATE
  LINKER:--no-undefined LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/client/exports.map)
target_compile_features(reprise-client INTERFACE cxx_std_20)
target_include_directories(reprise-client PUBLIC
  $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/client/include> $<INSTALL_INTERFACE:include>)
set_target_properties(reprise-client PROPERTIES
  EXPORT_NAME client
  SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR}
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
add_dependencies(reprise-client reprise-whole)

install(DIRECTORY python/ DESTINATION share/reprise/python
  FILES_MATCHING PATTERN *.py PATTERN py.typed PATTERN pyproject.toml
  PATTERN build EXCLUDE PATTERN __pycache__ EXCLUDE PATTERN *.egg-info EXCLUDE)
