# A user's project. The `package` suite builds it against an installed Reprise, with an exported test in uitest/.
cmake_minimum_required(VERSION 3.25)
project(Shop CXX)
find_package(Reprise REQUIRED)
find_package(doctest REQUIRED)

file(GLOB exported uitest/*.cpp)
add_executable(shop-tests ${exported})
target_link_libraries(shop-tests PRIVATE Reprise::doctest_main)
target_compile_options(shop-tests PRIVATE -Wall -Wextra -Werror)

enable_testing()
reprise_add_tests(uitest PREFIX recorded/)
