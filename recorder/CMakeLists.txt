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

# The probe needs only Qt Gui. It loads an adapter for each toolkit that the app turns out to use.
function(set_up_probe_part target folder)
  target_link_libraries(${target} PRIVATE reprise-formats reprise-plugin Qt6::Gui ${ARGN})
  target_compile_definitions(${target} PRIVATE QT_NO_KEYWORDS)
  link_for_system(${target})
  set_target_properties(${target} PROPERTIES
    LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/reprise/${folder})
endfunction()

# The rules that turn gestures into steps need no Qt, so the tests link them too.
file(GLOB sources CONFIGURE_DEPENDS capture/reducer/*.cpp)
add_library(reprise-reducer STATIC ${sources})
target_link_libraries(reprise-reducer PUBLIC reprise-formats)

file(GLOB sources CONFIGURE_DEPENDS *.cpp capture/*.cpp platform/*.cpp platform/${system}/*.cpp
  plugins/*.cpp runtime/*.cpp steps/*.cpp ui/*.cpp)
add_library(reprise-probe SHARED ${sources})
set_up_probe_part(reprise-probe plugins/generic reprise-reducer)
set_target_properties(reprise-probe PROPERTIES AUTOMOC ON)
# The script that runs in a Python app is compiled into the probe.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS platform/python_hooks.py)
file(READ platform/python_hooks.py script)
file(CONFIGURE OUTPUT generated/python_hooks_source.h @ONLY
  CONTENT "#pragma once\nconstexpr const char* pythonHooksSource = R\"python(@script@)python\";\n")
target_include_directories(reprise-probe SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS widgets/*.cpp)
add_library(reprise-widgets MODULE ${sources})
set_up_probe_part(reprise-widgets . reprise-probe Qt6::Widgets)
set_target_properties(reprise-widgets PROPERTIES AUTOMOC ON)
set(adapters reprise-widgets)

if(TARGET Qt6::Quick)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS quick/*.cpp)
  add_library(reprise-quick MODULE ${sources})
  set_up_probe_part(reprise-quick . reprise-probe Qt6::Quick)
  list(APPEND adapters reprise-quick)
endif()
set(REPRISE_ADAPTERS ${adapters} PARENT_SCOPE)
