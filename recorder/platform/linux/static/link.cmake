# How an app links the static probe on Linux. `target` is the archive with the probe's core.
file(GLOB sources CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/*.cpp)
target_sources(${target} PRIVATE ${sources})
# The archive also holds code that only the host calls, whose libraries the app need not have.
target_link_options(${target} INTERFACE LINKER:--gc-sections LINKER:--undefined=reprise_link_probe)
# As wrapped_drag.cpp tells.
foreach(symbol _ZN5QDrag4execE6QFlagsIN2Qt10DropActionEE _ZN5QDrag4execE6QFlagsIN2Qt10DropActionEES2_
    _ZNK5QDrag6targetEv _ZNK10QDropEvent6sourceEv)
  target_link_options(${target} INTERFACE LINKER:--wrap=${symbol})
endforeach()
