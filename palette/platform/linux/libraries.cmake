find_library(XCB xcb REQUIRED)
target_link_libraries(reprise-palette PRIVATE ${XCB})
