# A user's project with a static Qt. It builds the app of the hard cases with the probe, and without.
cmake_minimum_required(VERSION 3.25)
project(StaticApp LANGUAGES CXX)
set(CMAKE_CXX_STANDARD 20)

find_package(Qt6 REQUIRED COMPONENTS Widgets)
find_package(RepriseStaticProbe REQUIRED)

file(GLOB sources ../../fixtures/hard-cases/*.cpp)
add_library(cases OBJECT ${sources})
target_link_libraries(cases PUBLIC Qt6::Widgets)

add_executable(without-probe)
target_link_libraries(without-probe PRIVATE cases)
add_executable(hard-cases)
target_link_libraries(hard-cases PRIVATE cases Reprise::static_probe)
