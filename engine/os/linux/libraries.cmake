pkg_check_modules(WAYLAND REQUIRED IMPORTED_TARGET GLOBAL wayland-client>=1.15)
pkg_check_modules(LIBDW REQUIRED IMPORTED_TARGET GLOBAL libdw)
target_link_libraries(reprise-transport PRIVATE PkgConfig::WAYLAND PkgConfig::LIBDW ${CMAKE_DL_LIBS})
# Each has an object file of its own, so that the C++ client does not come to need libwayland or libdw.
set_source_files_properties(${CMAKE_CURRENT_LIST_DIR}/display.cpp ${CMAKE_CURRENT_LIST_DIR}/stack.cpp
  PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
