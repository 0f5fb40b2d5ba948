# An app with a static Qt loads no plugin, so it links the probe in. The archive has the objects of the probe for `qt`.
add_library(reprise-static-probe STATIC platform/${system}/static/linked_probe.cpp)
target_include_directories(reprise-static-probe PRIVATE ${PROJECT_SOURCE_DIR})
set_target_properties(reprise-static-probe PROPERTIES
  EXPORT_NAME static_probe_archive ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/reprise)
foreach(part reprise-formats reprise-reducer reprise-probe${ending})
  target_sources(reprise-static-probe PRIVATE $<TARGET_OBJECTS:${part}>)
endforeach()
set(targets reprise-static-probe)

# add_static_probe(NAME ADAPTER MODULE) adds Reprise::NAME, which links the probe with one adapter.
macro(add_static_probe name adapter module)
  if(TARGET reprise-${adapter}${ending})
    target_sources(reprise-static-probe PRIVATE $<TARGET_OBJECTS:reprise-${adapter}${ending}>)
    add_library(${name} INTERFACE)
    add_library(Reprise::${name} ALIAS ${name})
    target_link_libraries(${name} INTERFACE reprise-static-probe ${qt}::${module} ${PCRE2_LIBRARIES} ${CMAKE_DL_LIBS})
    # The archive also holds code that only the host calls, whose libraries the app need not have.
    target_link_options(${name} INTERFACE LINKER:--gc-sections
      LINKER:--undefined=reprise_link_probe LINKER:--undefined=reprise_make_${adapter}_toolkit)
    list(APPEND targets ${name})
  endif()
endmacro()
add_static_probe(static_probe widgets Widgets)
add_static_probe(static_probe_quick quick Quick)

set(package_folder lib/cmake/RepriseStaticProbe)
install(TARGETS ${targets} EXPORT RepriseStaticProbe ARCHIVE DESTINATION lib/reprise)
install(EXPORT RepriseStaticProbe NAMESPACE Reprise:: FILE RepriseStaticProbeConfig.cmake DESTINATION ${package_folder})
export(EXPORT RepriseStaticProbe NAMESPACE Reprise::
  FILE ${PROJECT_BINARY_DIR}/${package_folder}/RepriseStaticProbeConfig.cmake)
