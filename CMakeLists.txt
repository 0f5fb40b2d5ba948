cmake_minimum_required(VERSION 3.25)
project(Reprise VERSION 0.1.0 LANGUAGES C CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
# The probe is loaded into other people's apps, so none of our symbols may meet theirs.
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
# A Qt from its installer is on no library path, and the installed palette must still find it.
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)
# With some linkers' default, that path would win over LD_LIBRARY_PATH, and so over the Qt that an app bundles.
add_link_options(LINKER:--enable-new-dtags)
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers)

# Most of a file's compile time goes to the headers of Qt, Boost and the standard library, so neighbours share them.
option(CMAKE_UNITY_BUILD "Compile source files in batches" ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 16 CACHE STRING "How many source files are compiled as one")
if(CMAKE_UNITY_BUILD AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  # GCC takes a batch's sources for headers, where a member from an anonymous namespace would be a fault.
  add_compile_options(-Wno-subobject-linkage)
endif()
# A batch is one object file, so without this the probe would carry code that only the host calls.
add_compile_options(-ffunction-sections -fdata-sections)
add_link_options(LINKER:--gc-sections LINKER:--as-needed)
# The target `autogen` runs moc and compiles nothing, so that clang-tidy need not wait for the build.
set(CMAKE_GLOBAL_AUTOGEN_TARGET ON)
set(CMAKE_AUTOGEN_ORIGIN_DEPENDS OFF)

find_program(CCACHE ccache)
if(CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  set(CMAKE_CXX_COMPILER_LAUNCHER ${CCACHE})
endif()

find_package(Threads REQUIRED)
find_package(Boost 1.81 REQUIRED CONFIG)
find_package(SQLiteCpp REQUIRED)
find_package(cxxopts REQUIRED)
find_package(Iconv REQUIRED)
find_package(PNG 1.6.29 REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(PCRE2 REQUIRED IMPORTED_TARGET libpcre2-8>=10.30)
pkg_check_modules(URIPARSER REQUIRED IMPORTED_TARGET liburiparser>=0.9)
find_package(Qt6 6.4 REQUIRED COMPONENTS Widgets)

set(REPRISE_QUICK AUTO CACHE STRING "Support for Qt Quick: ON, OFF, or AUTO for wherever it is installed")
set_property(CACHE REPRISE_QUICK PROPERTY STRINGS AUTO ON OFF)
if(REPRISE_QUICK STREQUAL AUTO)
  find_package(Qt6 QUIET OPTIONAL_COMPONENTS Quick)
elseif(REPRISE_QUICK)
  find_package(Qt6 REQUIRED COMPONENTS Quick)
endif()
if(NOT TARGET Qt6::Quick)
  message(NOTICE "Building without Qt Quick, so only Qt Widgets apps can be driven.")
endif()

option(BUILD_TESTING "Build the tests" ON)

add_subdirectory(formats)
add_subdirectory(engine)
add_subdirectory(recorder)
add_subdirectory(palette)
add_subdirectory(cli)
add_subdirectory(fixtures)
add_subdirectory(packaging)
include(packaging/Packages.cmake)

if(BUILD_TESTING)
  enable_testing()
  add_subdirectory(tests)
endif()
