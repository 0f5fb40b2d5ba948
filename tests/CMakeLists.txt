find_package(doctest REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS */*.cpp)
file(GLOB samples CONFIGURE_DEPENDS samples/*.cpp)
list(FILTER sources EXCLUDE REGEX "/tests/(samples|fuzz|released)/|/empty.cpp$")
add_library(doctest-main OBJECT ../cli/client/doctest_main.cpp)
target_link_libraries(doctest-main PUBLIC doctest::doctest)
target_compile_options(doctest-main PUBLIC -O0)

# Tests as users of the client library write them. The `client` suite runs this program, and watches it.
add_executable(client-samples ${samples})
target_link_libraries(client-samples PRIVATE Reprise::client doctest-main)

add_executable(empty bench/empty.cpp)

# With /bin first on PATH, CMake finds the system's Qt through the link /lib, and takes / for its prefix.
file(REAL_PATH ${QT6_INSTALL_PREFIX}/${QT6_INSTALL_LIBS} qt_libraries)
set(system_libraries /usr/lib)
cmake_path(IS_PREFIX system_libraries ${qt_libraries} with_system_qt)

if(TARGET Qt5::Widgets)
  get_target_property(platform Qt5::QOffscreenIntegrationPlugin LOCATION)
  cmake_path(SET qt5_plugins NORMALIZE ${platform}/../..)
endif()

add_executable(reprise-tests ${sources})
target_link_libraries(reprise-tests PRIVATE reprise-engine reprise-reducer SQLiteCpp PNG::PNG doctest-main)
target_compile_definitions(reprise-tests PRIVATE
  DOCTEST_CONFIG_SUPER_FAST_ASSERTS
  SOURCE_DIR="${PROJECT_SOURCE_DIR}"
  QT_VERSION_TEXT="${Qt6_VERSION}"
  QT_PREFIX="${QT6_INSTALL_PREFIX}"
  QT_TOOLS="${QT6_INSTALL_BINS}"
  QT_PLUGINS="${QT6_INSTALL_PLUGINS}"
  WITH_SYSTEM_QT=$<BOOL:${with_system_qt}>
  QT5_PLUGINS="${qt5_plugins}"
  WITH_QT5=$<TARGET_EXISTS:Qt5::Widgets>
  WITH_QUICK=$<TARGET_EXISTS:Qt6::Quick>)
# Tests wait on other processes, so optimising them would only slow the build.
target_compile_options(reprise-tests PRIVATE -O0)
add_dependencies(reprise-tests reprise-whole client-samples order-desk buggy-desk linked-desk hard-cases redesign order-desk-plugin faulty-plugin
  future-plugin bench-app empty planted-changes lending-library)
if(TARGET Qt6::Quick)
  add_dependencies(reprise-tests quick-desk quick-cases bench-scene)
endif()
if(TARGET qt5-apps)
  add_dependencies(reprise-tests qt5-apps)
endif()

add_subdirectory(fuzz)

add_custom_target(tidy COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/lint/tidy ${PROJECT_BINARY_DIR} VERBATIM)
add_dependencies(tidy autogen)

# The host and its palette under ThreadSanitizer, beside the ordinary probe and apps. REPRISE_TEST_HOST has the tests
# use them.
set(tsan_options -fsanitize=thread -O0 -g1 -Wno-tsan)
foreach(target reprise-formats reprise-transport reprise-engine reprise)
  get_target_property(own ${target} SOURCES)
  list(APPEND host_sources ${own})
endforeach()
list(FILTER host_sources INCLUDE REGEX "\\.cpp$")
add_executable(reprise-tsan EXCLUDE_FROM_ALL ${host_sources})
target_include_directories(reprise-tsan PRIVATE ${PROJECT_SOURCE_DIR})
target_compile_definitions(reprise-tsan PRIVATE REPRISE_VERSION="${PROJECT_VERSION}"
  REPRISE_PALETTE_MODULE="reprise-palette-tsan"
  REPRISE_QT_VERSION="${Qt6_VERSION}" REPRISE_QT_MINOR=${Qt6_VERSION_MINOR})
target_compile_options(reprise-tsan PRIVATE ${tsan_options})
target_link_libraries(reprise-tsan PRIVATE -fsanitize=thread Boost::headers SQLiteCpp cxxopts::cxxopts
  Iconv::Iconv PkgConfig::PCRE2_8 PkgConfig::URIPARSER PkgConfig::WAYLAND PkgConfig::LIBDW PkgConfig::WEBP
  PNG::PNG ${CMAKE_DL_LIBS})

get_target_property(palette_sources reprise-palette SOURCES)
list(FILTER palette_sources INCLUDE REGEX "\\.cpp$")
add_library(reprise-palette-tsan MODULE EXCLUDE_FROM_ALL ${palette_sources})
target_compile_options(reprise-palette-tsan PRIVATE ${tsan_options})
get_target_property(palette_libraries reprise-palette LINK_LIBRARIES)
target_link_libraries(reprise-palette-tsan PRIVATE -fsanitize=thread ${palette_libraries})
set_target_properties(reprise-palette-tsan PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/reprise)
add_dependencies(reprise-tsan reprise-palette-tsan)
set_target_properties(reprise-tsan reprise-palette-tsan PROPERTIES EXPORT_COMPILE_COMMANDS OFF)

# SCREEN is where the apps of a suite run: offscreen, xvfb (bare), openbox (Xvfb with a window manager that is set up
# for tests), stock-openbox or xfwm4 (with one as it is shipped), weston (headless Wayland), or
# weston-on-x11 (Wayland with the pointer and keyboard of an Xvfb).
function(add_suite suite screen)
  # Headless Weston has no seat, and so no clipboard.
  add_test(NAME ${suite}.${screen}
    COMMAND reprise-tests --test-suite=${suite} "--test-case-exclude=$<IF:$<STREQUAL:${screen},weston>,the clipboard,->")
  # A suite that builds a user's project does so with this build's compiler and doctest.
  set_tests_properties(${suite}.${screen} PROPERTIES
    ENVIRONMENT "REPRISE_TEST_SCREEN=${screen};CXX=${CMAKE_CXX_COMPILER};doctest_DIR=${doctest_DIR}"
    FAIL_REGULAR_EXPRESSION "test cases: +0 \\|"
    TIMEOUT 3000)
endfunction()

foreach(suite formats core capture engine host running mcp leases plugins client package runner values repair reliability
    verdicts checks flow recipes proof agents bundles compare explore coverage)
  add_suite(${suite} offscreen)
endforeach()
foreach(screen offscreen xvfb openbox weston)
  add_suite(driving ${screen})
  if(TARGET Qt6::Quick)
    add_suite(quick ${screen})
  endif()
  add_suite(real-apps ${screen})
endforeach()
if(TARGET Qt5::Widgets)
  add_suite(qt5 offscreen)
  # A sample of `./dev qt5`. The file dialog of that test case is only in Qt 6.
  foreach(suite driving quick monkey)
    add_test(NAME ${suite}.qt5 COMMAND reprise-tests --test-suite=${suite} "--test-case-exclude=*Quick*file dialog*")
    set_tests_properties(${suite}.qt5 PROPERTIES TIMEOUT 3000 FAIL_REGULAR_EXPRESSION "test cases: +0 \\|" ENVIRONMENT
      "REPRISE_TEST_APPS=${PROJECT_BINARY_DIR}/bin/qt5;REPRISE_TEST_SCREEN=$<IF:$<STREQUAL:${suite},monkey>,openbox,offscreen>")
  endforeach()
endif()
add_suite(wayland weston)
if(with_system_qt)
  add_suite(proof-gestures openbox)
  add_suite(web offscreen)
  add_suite(web-x11 openbox)
  add_suite(children offscreen)
  # The person goes from one process to the other with a click, which gives the focus only there.
  add_suite(children-recording stock-openbox)
  add_suite(wayland-recording weston-on-x11)
endif()
foreach(suite palette demonstrations monkey bug-sample)
  add_suite(${suite} openbox)
endforeach()
if(with_system_qt OR TARGET Qt6::Quick)
  add_suite(literal stock-openbox)
  add_suite(literal xfwm4)
endif()

# The system's Python has pytest from the system's packages.
add_test(NAME python.offscreen
  COMMAND /usr/bin/python3 -B -m pytest -q --tb=short ${CMAKE_CURRENT_SOURCE_DIR}/python
    --ignore ${CMAKE_CURRENT_SOURCE_DIR}/python/test_pyside.py
    --ignore ${CMAKE_CURRENT_SOURCE_DIR}/python/test_pyinstaller.py)
set_tests_properties(python.offscreen PROPERTIES
  ENVIRONMENT_MODIFICATION "PATH=path_list_prepend:${PROJECT_BINARY_DIR}/bin"
  TIMEOUT 3000)

# The examples of the manual use the system's Qt Linguist and PyQt.
if(with_system_qt)
  add_test(NAME manual.examples COMMAND /usr/bin/python3 -B -m pytest -q --tb=short ${CMAKE_CURRENT_SOURCE_DIR}/manual)
  set_tests_properties(manual.examples PROPERTIES
    ENVIRONMENT "CXX=${CMAKE_CXX_COMPILER};doctest_DIR=${doctest_DIR}"
    ENVIRONMENT_MODIFICATION "PATH=path_list_prepend:${PROJECT_BINARY_DIR}/bin"
    TIMEOUT 3000)
endif()

include(Released.cmake)
