# Other compilers only check that these compile.
file(GLOB targets CONFIGURE_DEPENDS *.cpp)
add_library(fuzz-objects OBJECT ${targets})
# Each defines the same entry point.
set_target_properties(fuzz-objects PROPERTIES UNITY_BUILD OFF)
target_compile_options(fuzz-objects PRIVATE -O0)
target_link_libraries(fuzz-objects PRIVATE reprise-formats)

if(CMAKE_CXX_FLAGS MATCHES fuzzer)
  add_custom_target(fuzzers)
  foreach(source IN LISTS targets)
    cmake_path(GET source STEM name)
    add_executable(fuzz-${name} ${source})
    target_link_libraries(fuzz-${name} PRIVATE reprise-engine)
    target_link_options(fuzz-${name} PRIVATE -fsanitize=fuzzer)
    add_dependencies(fuzzers fuzz-${name})
  endforeach()
endif()
