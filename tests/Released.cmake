# Each folder in released/ is the project of a user of one release. It is built and run against this build.
file(GLOB release_projects CONFIGURE_DEPENDS released/*/CMakeLists.txt)
foreach(project_file ${release_projects})
  cmake_path(GET project_file PARENT_PATH folder)
  cmake_path(GET folder FILENAME release)
  add_test(NAME released.${release} COMMAND ${CMAKE_CTEST_COMMAND}
    --build-and-test ${folder} ${CMAKE_CURRENT_BINARY_DIR}/released/${release}
    --build-generator ${CMAKE_GENERATOR} --build-makeprogram ${CMAKE_MAKE_PROGRAM} --build-noclean
    --build-options -DCMAKE_CXX_COMPILER=${CMAKE_CXX_COMPILER} -DReprise_ROOT=${PROJECT_BINARY_DIR}
      -DQt6_DIR=${Qt6_DIR} -Ddoctest_DIR=${doctest_DIR} "-DCMAKE_PREFIX_PATH=${CMAKE_PREFIX_PATH}"
    --test-command ${CMAKE_CTEST_COMMAND} --output-on-failure --no-tests=error)
  set_tests_properties(released.${release} PROPERTIES TIMEOUT 3000)

  # This target is never built. It tells clang-tidy how to compile the sources.
  file(GLOB release_sources ${folder}/*.cpp)
  add_library(released-${release} OBJECT EXCLUDE_FROM_ALL ${release_sources})
  target_link_libraries(released-${release} PRIVATE Reprise::client Reprise::plugin Qt6::Widgets doctest::doctest)
  set_target_properties(released-${release} PROPERTIES UNITY_BUILD OFF)
endforeach()
