# What commit 5520053 offered, as a project of one of its users. It runs against any Reprise:
#
#   cmake -S . -B /tmp/guard -DCMAKE_PREFIX_PATH=PREFIX && cmake --build /tmp/guard && ctest --test-dir /tmp/guard
#
# Nothing in this folder may change. When a test here fails, mend Reprise.
cmake_minimum_required(VERSION 3.25)
project(Released5520053 LANGUAGES CXX)
set(CMAKE_CXX_STANDARD 20)

find_package(doctest REQUIRED)
find_package(Reprise 0.1 REQUIRED)
find_package(Qt6 REQUIRED COMPONENTS Widgets)
enable_testing()

# Each check gets the program, a plugin, and whatever follows.
function(add_check name script plugin)
  add_test(NAME ${name} COMMAND bash ${PROJECT_SOURCE_DIR}/checks/${script}.bash
    $<TARGET_FILE:Reprise::reprise> $<TARGET_FILE:${plugin}> ${ARGN})
  set_tests_properties(${name} PROPERTIES TIMEOUT 600)
endfunction()

# Source code is built again, with the headers of the Reprise under test.
add_library(board MODULE board_plugin.cpp)
target_link_libraries(board PRIVATE Reprise::plugin Qt6::Widgets)
add_executable(client-test client_test.cpp)
target_link_libraries(client-test PRIVATE Reprise::doctest_main)
foreach(check launch runner test_files driving recording turns mcp palette plugin stored faults)
  add_check(${check} ${check} board)
endforeach()
add_check(client client board $<TARGET_FILE:client-test>)

# What was built with the released headers must still load. For the client library, that holds while its name,
# libreprise-client.so.0.1, does.
add_library(old-board MODULE board_plugin.cpp)
target_include_directories(old-board PRIVATE include)
target_link_libraries(old-board PRIVATE Qt6::Widgets)
add_check(plugin-binary plugin old-board)
if(Reprise_VERSION VERSION_LESS 0.2)
  add_executable(old-client-test client_test.cpp)
  target_include_directories(old-client-test BEFORE PRIVATE include)
  target_link_libraries(old-client-test PRIVATE Reprise::doctest_main)
  add_check(client-binary client old-board $<TARGET_FILE:old-client-test>)
endif()

reprise_add_tests(project/registered PREFIX registered/ APP order-desk PLUGINS board OPTIONS --step-timeout 20000
  WORKING_DIRECTORY ${PROJECT_BINARY_DIR})
set_tests_properties(registered/board PROPERTIES ENVIRONMENT REPRISE_STATE_DIR=${PROJECT_BINARY_DIR}/state)
