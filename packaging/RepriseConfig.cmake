# Reprise::client        the C++ client library
# Reprise::doctest_main  that library, and doctest's main() for a program of UI_TESTs
# Reprise::plugin        the plugin header; link Qt yourself
# Reprise::reprise       the program
# reprise_add_tests()    registers recorded tests with CTest
include(CMakeFindDependencyMacro)
find_dependency(Threads)
include(${CMAKE_CURRENT_LIST_DIR}/RepriseTargets.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/RepriseAddTests.cmake)

if(NOT TARGET Reprise::doctest_main)
  add_library(Reprise::doctest_main INTERFACE IMPORTED)
  set_target_properties(Reprise::doctest_main PROPERTIES
    INTERFACE_SOURCES ${CMAKE_CURRENT_LIST_DIR}/doctest_main.cpp
    INTERFACE_LINK_LIBRARIES "Reprise::client;$<TARGET_NAME_IF_EXISTS:doctest::doctest>")
endif()
