pkg_check_modules(WAYLAND REQUIRED IMPORTED_TARGET GLOBAL wayland-client>=1.15)
pkg_check_modules(LIBDW REQUIRED IMPORTED_TARGET GLOBAL libdw)
target_link_libraries(reprise-transport PRIVATE PkgConfig::WAYLAND PkgConfig::LIBDW ${CMAKE_DL_LIBS})
# Each has an object file of its own, so that the C++ client does not come to need libwayland or libdw.
set_source_files_properties(${CMAKE_CURRENT_LIST_DIR}/display.cpp ${CMAKE_CURRENT_LIST_DIR}/stack.cpp
  PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# These are preloaded into other people's apps, which no sanitizer's runtime may enter that way.
foreach(name real-sleep probe-loader own-signals)
  string(REPLACE - _ file ${name})
  add_library(reprise-${name} MODULE ${CMAKE_CURRENT_LIST_DIR}/preload/${file}.cpp)
  target_compile_options(reprise-${name} PRIVATE -fno-sanitize=all -fno-exceptions)
  target_link_libraries(reprise-${name} PRIVATE -fno-sanitize=all ${CMAKE_DL_LIBS})
  set_target_properties(reprise-${name} PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/reprise)
  add_dependencies(reprise-transport reprise-${name})
  install(TARGETS reprise-${name} LIBRARY DESTINATION lib/reprise)
endforeach()
