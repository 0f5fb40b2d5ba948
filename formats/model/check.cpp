#include "formats/model/check.h"

#include "formats/base/line_diff.h"
#include "formats/base/pattern.h"
#include "formats/base/refusal.h"
#include "formats/base/text.h"
#include "formats/model/placeholders.h"

#include <algorithm>
#include <array>

namespace reprise {

void requireSearchText(const std::string& text) {
    if (text.empty())
        throw badInput("an empty 'contains' or 'matches' could never fail. Use \"text\":\"\" for no text.");
}

void requirePattern(const std::string& pattern) {
    requireSearchText(pattern);
    const Pattern compiled(withSampleValues(pattern));
}

const char* expectedStateHelp() {
    static const std::string help = joined(enumNames<ElementState>(), ", ") + "; a leading ! negates";
    return help.c_str();
}

void Check::validate() const {
    if (tolerance && (*tolerance < 0 || *tolerance >= 100))
        throw badInput("'tolerance' is the percentage of pixels that may differ, from 0 to below 100.");
    if (std::ranges::count(std::array{target.has_value(), file.has_value(), output, clipboard, openedUrl},
                           true) != 1)
        throw badInput(
            "a check needs either 'target' or 'file', or else one of 'output', 'clipboard' and 'openedUrl'.");
    if (!picture && (tolerance || !mask.empty()))
        throw badInput("'tolerance' and 'mask' go with 'picture'.");
    if (update && !picture && !table && !outline)
        throw badInput("'update' goes with 'picture', 'table' or 'outline'.");
    if (!target && needsElement())
        throw badInput(std::string("a check of ") + (file ? "a file" : "the output, the clipboard or a URL") +
                       " takes only 'text', 'contains', 'matches' and 'shown'.");
    if ((output || clipboard) && !checksText())
        throw badInput("a check of the output or the clipboard needs 'text', 'contains' or 'matches'.");
    if (!expectsShown() && (target || file) && checksContent())
        throw badInput("\"shown\":false cannot go with other expectations: what is not shown has none.");
    if (target && target->role == Role::Password && (checksText() || number || properties))
        throw badInput(std::string(passwordIsNeverRead) + ".");
    if (properties && properties->empty())
        throw badInput("an empty 'properties' could never fail. `read` lists the names to choose from.");
    if (const auto bounds = rowBounds(); bounds && bounds->min == 0 && !bounds->max)
        throw badInput("'rows' with a 'min' of 0 and no 'max' could never fail.");
    if (stays && picture)
        throw badInput("'stays' cannot go with 'picture'. Check what the picture shows.");
}

bool Check::needsElement() const {
    return !state.empty() || rows || values || sorted || picture || properties || number || selection ||
           table || outline;
}

std::optional<int> Check::exactRows() const {
    const int* count = rows ? std::get_if<int>(&*rows) : nullptr;
    return count ? std::optional(*count) : std::nullopt;
}

std::optional<RowBounds> Check::rowBounds() const {
    if (const auto count = exactRows())
        return RowBounds{*count, *count};
    return rows ? std::optional(std::get<RowBounds>(*rows)) : std::nullopt;
}

Strings Check::outlineLines() const {
    return splitLines(joined(textsOf(outline), "\n"));
}

std::optional<UnmetText> Check::unmetText(const std::string& actual) const {
    if (text && actual != *text)
        return UnmetText{*text, "be " + inQuotes(*text)};
    if (contains && actual.find(*contains) == std::string::npos)
        return UnmetText{*contains, "contain " + inQuotes(*contains)};
    if (matches && !Pattern(*matches).find(actual))
        return UnmetText{*matches, "match /" + *matches + "/"};
    return std::nullopt;
}

std::string describeBrokenStay(std::chrono::milliseconds held, std::chrono::milliseconds wanted) {
    return "it held for only " + std::to_string(held.count()) + " of " + std::to_string(wanted.count()) +
           " ms: ";
}

std::vector<Check> checksToHoldTogether(std::span<const Check> checks) {
    std::vector<Check> together;
    for (const Check& check : checks) {
        if (includesRule(check.waive, StrictRule::SameMoment))
            together.clear();
        if (!check.isOutsideApp() && !check.soft)
            together.push_back(check);
    }
    return together;
}

} // namespace reprise
