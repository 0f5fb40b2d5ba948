file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(reprise-formats STATIC ${sources})
target_include_directories(reprise-formats PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(reprise-formats PUBLIC Boost::headers)
