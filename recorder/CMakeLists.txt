file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(reprise-probe MODULE ${sources})
target_link_libraries(reprise-probe PRIVATE reprise-formats Qt6::Widgets)
target_compile_definitions(reprise-probe PRIVATE QT_NO_KEYWORDS)
target_link_options(reprise-probe PRIVATE LINKER:--no-undefined LINKER:--exclude-libs,ALL)
set_target_properties(reprise-probe PROPERTIES
  AUTOMOC ON
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/reprise/plugins/generic)
