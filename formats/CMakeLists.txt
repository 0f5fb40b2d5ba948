file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(reprise-formats STATIC ${sources})
target_include_directories(reprise-formats PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(reprise-formats PUBLIC Boost::headers PRIVATE Iconv::Iconv PkgConfig::PCRE2_8 PNG::PNG)
# Each has an object file of its own, so that only a binary that calls it comes to need its library.
set_source_files_properties(base/pattern.cpp reports/png.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
