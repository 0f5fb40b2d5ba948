pkg_check_modules(WAYLAND REQUIRED IMPORTED_TARGET GLOBAL wayland-client>=1.15)
target_link_libraries(reprise-transport PRIVATE PkgConfig::WAYLAND ${CMAKE_DL_LIBS})
# It has an object file of its own, so that the C++ client does not come to need libwayland.
set_source_files_properties(${CMAKE_CURRENT_LIST_DIR}/display.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
