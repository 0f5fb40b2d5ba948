# An app with a static Qt loads no plugin, so it links the probe in. These archives have the objects that are compiled
# for `qt` anyway.
set(targets "")

# add_archive(NAME PART...)
macro(add_archive name)
  string(REPLACE _ - target reprise-${name})
  add_library(${target} STATIC)
  add_library(Reprise::${name} ALIAS ${target})
  foreach(part ${ARGN})
    target_sources(${target} PRIVATE $<TARGET_OBJECTS:${part}>)
  endforeach()
  set_target_properties(${target} PROPERTIES
    EXPORT_NAME ${name} LINKER_LANGUAGE CXX ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/reprise)
  list(APPEND targets ${target})
endmacro()

add_archive(static_probe_core reprise-formats reprise-reducer reprise-probe${ending})
target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(${target} PRIVATE ${qt}::Gui ${PCRE2_8_LIBRARIES} ${CMAKE_DL_LIBS})
include(platform/${system}/static/link.cmake)

# add_static_probe(NAME ADAPTER MODULE) adds Reprise::NAME, which links the probe with one adapter.
macro(add_static_probe name adapter module)
  if(TARGET reprise-${adapter}${ending})
    add_archive(${name} reprise-${adapter}${ending})
    target_link_libraries(${target} INTERFACE reprise-static-probe-core ${qt}::${module})
    target_link_options(${target} INTERFACE LINKER:--undefined=reprise_make_${adapter}_toolkit)
  endif()
endmacro()
add_static_probe(static_probe widgets Widgets)
add_static_probe(static_probe_quick quick Quick)

set(package_folder lib/cmake/RepriseStaticProbe)
install(TARGETS ${targets} EXPORT RepriseStaticProbe ARCHIVE DESTINATION lib/reprise)
install(EXPORT RepriseStaticProbe NAMESPACE Reprise:: FILE RepriseStaticProbeConfig.cmake DESTINATION ${package_folder})
export(EXPORT RepriseStaticProbe NAMESPACE Reprise::
  FILE ${PROJECT_BINARY_DIR}/${package_folder}/RepriseStaticProbeConfig.cmake)
