#include "formats/model/check.h"

#include "formats/base/pattern.h"
#include "formats/base/refusal.h"
#include "formats/base/text.h"
#include "formats/model/placeholders.h"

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
    if (target.has_value() == file.has_value())
        throw badInput("a check needs either 'target' or 'file'.");
    if (!picture && (tolerance || !mask.empty() || update))
        throw badInput("'tolerance', 'mask' and 'update' go with 'picture'.");
    const bool needsElement = !state.empty() || rows || values || sorted || picture;
    if (file && needsElement)
        throw badInput("a check of a file takes only 'text', 'contains', 'matches' and 'shown'.");
    if (!expectsShown() && (needsElement || checksText()))
        throw badInput("\"shown\":false cannot go with other expectations: what is not shown has none.");
    if (target && target->role == Role::Password && checksText())
        throw badInput(std::string(passwordIsNeverRead) + ".");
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

std::vector<Check> checksToHoldTogether(std::span<const Check> checks) {
    std::vector<Check> together;
    for (const Check& check : checks) {
        if (includesRule(check.waive, StrictRule::SameMoment))
            together.clear();
        if (!check.file)
            together.push_back(check);
    }
    return together;
}

} // namespace reprise
