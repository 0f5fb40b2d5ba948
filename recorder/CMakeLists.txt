add_library(reprise-plugin INTERFACE)
add_library(Reprise::plugin ALIAS reprise-plugin)
set_target_properties(reprise-plugin PROPERTIES EXPORT_NAME plugin)
target_compile_features(reprise-plugin INTERFACE cxx_std_17)
target_include_directories(reprise-plugin INTERFACE
  $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:include>)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(reprise-probe MODULE ${sources})
target_link_libraries(reprise-probe PRIVATE reprise-formats reprise-plugin Qt6::Widgets ${CMAKE_DL_LIBS})
target_compile_definitions(reprise-probe PRIVATE QT_NO_KEYWORDS)
target_link_options(reprise-probe PRIVATE LINKER:--no-undefined LINKER:--exclude-libs,ALL)
set_target_properties(reprise-probe PROPERTIES
  AUTOMOC ON
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/reprise/plugins/generic)
