# Sanitized and not optimised, a search of 100,000 rows outlasts a step's timeout.
if(CMAKE_CXX_FLAGS MATCHES "-fsanitize=address")
  add_compile_options(-O1)
endif()

add_library(reprise-plugin INTERFACE)
add_library(Reprise::plugin ALIAS reprise-plugin)
set_target_properties(reprise-plugin PROPERTIES EXPORT_NAME plugin)
target_compile_features(reprise-plugin INTERFACE cxx_std_17)
target_include_directories(reprise-plugin INTERFACE
  $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:include>)

# All that is particular to an operating system is in its folder under platform/.
string(TOLOWER ${CMAKE_SYSTEM_NAME} system)
include(platform/${system}/link.cmake)

# The rules that turn gestures into steps need no Qt, so the tests link them too.
file(GLOB sources CONFIGURE_DEPENDS capture/reducer/*.cpp)
add_library(reprise-reducer STATIC ${sources})
target_link_libraries(reprise-reducer PUBLIC reprise-formats)

# The script that runs in a Python app is compiled into the probe.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS platform/python_hooks.py)
file(READ platform/python_hooks.py script)
file(CONFIGURE OUTPUT generated/python_hooks_source.h @ONLY
  CONTENT "#pragma once\nconstexpr const char* pythonHooksSource = R\"python(@script@)python\";\n")
# So are those that run in a web page.
file(GLOB page_scripts CONFIGURE_DEPENDS web/script/*.js)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${page_scripts})
set(script "")
foreach(file ${page_scripts})
  file(READ ${file} part)
  string(APPEND script "${part}")
endforeach()
file(CONFIGURE OUTPUT generated/page_script_source.h @ONLY
  CONTENT "#pragma once\nconstexpr const char* pageScriptSource = R\"script(@script@)script\";\n")

set_source_files_properties(static_plugin.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# add_probe_part(NAME TYPE FOLDER LIBRARY...) builds `sources` for the Qt that `qt` and `ending` stand for.
function(add_probe_part name type folder)
  set(target reprise-${name}${ending})
  if(REPRISE_ONLY_STATIC_PROBE)
    set(type OBJECT)
  endif()
  add_library(${target} ${type} ${sources})
  target_link_libraries(${target} PRIVATE reprise-formats reprise-plugin ${qt}::Gui ${ARGN})
  target_compile_definitions(${target} PRIVATE QT_NO_KEYWORDS)
  target_include_directories(${target} SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
  link_for_system(${target})
  set_target_properties(${target} PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/reprise/${folder})
  if(type STREQUAL MODULE)
    set_target_properties(${target} PROPERTIES INSTALL_RPATH $ORIGIN/${probe_folder})
  endif()
  install(TARGETS ${target} LIBRARY DESTINATION lib/reprise/${folder})
  add_dependencies(${all_parts} ${target})
  # clang-tidy reads each file once, as it is compiled for Qt 6.
  if(ending)
    set_target_properties(${target} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
  endif()
endfunction()

# The probe needs only Qt Gui. It loads an adapter for each toolkit that the app turns out to use.
function(add_probe qt ending probe_folder)
  string(TOLOWER ${qt} all_parts)
  add_custom_target(${all_parts})
  set(probe reprise-probe${ending})

  file(GLOB sources CONFIGURE_DEPENDS *.cpp capture/*.cpp platform/*.cpp platform/${system}/*.cpp
    plugins/*.cpp runtime/*.cpp steps/*.cpp ui/*.cpp)
  add_probe_part(probe SHARED ${probe_folder} reprise-reducer)

  file(GLOB_RECURSE sources CONFIGURE_DEPENDS widgets/*.cpp)
  add_probe_part(widgets MODULE "" ${probe} ${qt}::Widgets)
  set_target_properties(${probe} reprise-widgets${ending} PROPERTIES AUTOMOC ON)

  # It reaches Qt WebEngine without linking to it, so it is always built.
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS web/*.cpp)
  add_probe_part(web MODULE "" ${probe})
  set_target_properties(reprise-web${ending} PROPERTIES AUTOMOC ON)

  if(TARGET ${qt}::Quick)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS quick/*.cpp)
    add_probe_part(quick MODULE "" ${probe} ${qt}::Quick)
  endif()
endfunction()

# Qt 6 warns of a plugin for Qt 5, so that probe is not on QT_PLUGIN_PATH. The preloaded probe loader brings it.
if(TARGET Qt5::Widgets)
  set(qt Qt5)
  set(ending -qt5)
  add_probe(${qt} ${ending} qt5/generic)
endif()
if(TARGET Qt6::Widgets)
  set(qt Qt6)
  set(ending "")
  add_probe(${qt} "" plugins/generic)
endif()
include(StaticProbe.cmake)
