# How each of the probe's libraries is linked on Linux.
function(link_for_system target)
  target_link_libraries(${target} PRIVATE ${CMAKE_DL_LIBS})
  # They are never unloaded, because hooks and signal handlers point into them until the process ends.
  target_link_options(${target} PRIVATE LINKER:--no-undefined LINKER:--as-needed LINKER:-Bsymbolic LINKER:-z,nodelete
    LINKER:--version-script=${CMAKE_CURRENT_FUNCTION_LIST_DIR}/exports.map)
  target_compile_options(${target} PRIVATE -fno-semantic-interposition)
  set_target_properties(${target} PROPERTIES CXX_VISIBILITY_PRESET default)
endfunction()
