#include "formats/steps/variables.h"
#include "tests/fuzz/fuzz.h"

using namespace reprise;

void fuzz(std::string_view input) {
    // Any text of the app's, once made literal, comes back as it was.
    [&]() noexcept {
        require(expandText(textAt(generaliseStep({{"text", input}}, {}), "text"), {}) == input);
    }();
    expandText(textOf(piecesOf(input)), runVariables("/tmp", "1"));
}
