# Everything finds everything else relative to bin/reprise, so the tree can be moved. Hence a fixed lib/.
include(CMakePackageConfigHelpers)
set(package_folder lib/cmake/Reprise)

install(TARGETS reprise reprise-client reprise-plugin EXPORT Reprise RUNTIME DESTINATION bin LIBRARY DESTINATION lib)
install(TARGETS reprise-palette LIBRARY DESTINATION lib/reprise)
install(TARGETS order-desk order-desk-plugin RUNTIME DESTINATION bin LIBRARY DESTINATION lib/reprise)
install(FILES ../engine/app/offscreen.json DESTINATION lib/reprise)
install(PROGRAMS ../engine/app/xdg-open DESTINATION lib/reprise/bin)
install(DIRECTORY ../cli/client/include/ ../recorder/include/ DESTINATION include)

# `reprise init` copies the skills from lib/, because slim systems leave out share/doc.
install(DIRECTORY ../docs/skills DESTINATION lib/reprise)
file(GLOB skills CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/docs ${PROJECT_SOURCE_DIR}/docs/skills/*/SKILL.md)
foreach(skill ${skills})
  configure_file(../docs/${skill} ${PROJECT_BINARY_DIR}/lib/reprise/${skill} COPYONLY)
endforeach()

add_custom_command(OUTPUT reprise.1 DEPENDS reprise make-man-page
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/make-man-page $<TARGET_FILE:reprise> reprise.1)
add_custom_target(man-page ALL DEPENDS reprise.1)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/reprise.1 DESTINATION share/man/man1)
install(FILES completion.bash DESTINATION share/bash-completion/completions RENAME reprise)
install(FILES ../LICENSE DESTINATION share/doc/reprise RENAME copyright)
install(FILES ../README.md DESTINATION share/doc/reprise)
install(DIRECTORY ../docs DESTINATION share/doc/reprise)

write_basic_package_version_file(${PROJECT_BINARY_DIR}/${package_folder}/RepriseConfigVersion.cmake
  COMPATIBILITY AnyNewerVersion)
install(EXPORT Reprise NAMESPACE Reprise:: FILE RepriseTargets.cmake DESTINATION ${package_folder})
install(FILES ${PROJECT_BINARY_DIR}/${package_folder}/RepriseConfigVersion.cmake DESTINATION ${package_folder})

# The build folder is a package too.
export(EXPORT Reprise NAMESPACE Reprise:: FILE ${PROJECT_BINARY_DIR}/${package_folder}/RepriseTargets.cmake)
foreach(file RepriseConfig.cmake RepriseAddTests.cmake ../cli/client/doctest_main.cpp)
  configure_file(${file} ${PROJECT_BINARY_DIR}/${package_folder}/ COPYONLY)
  install(FILES ${file} DESTINATION ${package_folder})
endforeach()
