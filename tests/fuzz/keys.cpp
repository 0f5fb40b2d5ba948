#include "formats/base/keys.h"
#include "tests/fuzz/fuzz.h"

void fuzz(std::string_view input) {
    for (const auto& chord : reprise::parseKeys(input))
        require(!chord.key.empty());
}
