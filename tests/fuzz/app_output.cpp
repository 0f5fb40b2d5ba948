#include "engine/compare/line_pattern.h"
#include "engine/prove/varying_text.h"
#include "formats/base/line_diff.h"
#include "formats/base/pattern.h"
#include "formats/base/text.h"
#include "formats/wire/fault_file.h"
#include "formats/wire/pixels.h"
#include "tests/fuzz/fuzz.h"

using namespace reprise;

/// What comes from an app: its faults, its pixels, and two readings of a text, with a line break between
/// them.
void fuzz(std::string_view input) {
    std::string faults(input);
    for (const wire::Fault& fault : wire::takeFaults(faults))
        fault.number();
    require(unpackPixels(input, 7, 5).size() == std::size_t{3} * 7 * 5);

    const std::string text = validUtf8(input);
    const std::string first = text.substr(0, text.find('\n'));
    const std::string second = text.substr(std::min(text.size(), first.size() + 1));
    require(isAllowed({allowPatternFor({.text = text})}, text));
    textDiff(first, second);
    mayBeVariantOf(text, {first, second});
    if (const auto source = patternOfBoth(first, second))
        require(Pattern(*source).find(first) && Pattern(*source).find(second));

    LinePattern both({.text = first});
    both.add(LinePattern({.text = second}));
    require(both.matches(LinePattern({.text = first})) && both.matches(LinePattern({.text = second})));
}
