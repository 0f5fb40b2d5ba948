#pragma once

#include "tests/support/person.h"

namespace reprise::testing {

inline std::string clickOn(const std::string& button) {
    return R"({"action":"click","target":{"role":"button","name":")" + button + "\"}}";
}

/// One case of the hard-cases app, in front and beside the palette.
struct RecordingCase : Studio {
    explicit RecordingCase(const std::string& name, const Words& command = {"record", "t"},
                           const Environment& more = {})
        : Studio(hardCase(name), command, more) {
        inApp.awaitFocus("Hard cases");
    }
    void choose(const std::string& row) const { inPalette.click(R"({"role":"list","item":")" + row + "\"}"); }
    void reply(const std::string& text) const {
        inPalette.awaitFocus("Reprise");
        inPalette.type(text + "\n");
    }
};

} // namespace reprise::testing
