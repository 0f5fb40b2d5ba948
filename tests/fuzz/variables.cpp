#include "tests/fuzz/fuzz.h"

#include "formats/steps/step_texts.h"

using namespace reprise;

void fuzz(std::string_view input) {
    // Any text of the app's, once made literal, comes back as it was.
    mustNotRefuse([&] { require(expandText(generalisedText(std::string(input), {}), {}) == input); });
    expandText(textOf(piecesOf(input)), runVariables("/tmp", "1"));
}
