#include "formats/steps/base/sentence.h"

#include "formats/base/text.h"
#include "formats/codec/codec.h"
#include "formats/model/scope_name.h"

namespace reprise {
namespace {

std::string nounFor(Role role) {
    switch (role) {
    case Role::Text:
        return "field";
    case Role::Password:
        return "password field";
    case Role::Spin:
        return "number field";
    case Role::Date:
        return "date field";
    case Role::CheckBox:
        return "check box";
    case Role::Radio:
        return "option";
    case Role::Combo:
        return "drop-down";
    case Role::MenuItem:
        return "menu entry";
    case Role::Tabs:
        return "tab bar";
    case Role::Mdi:
        return "MDI area";
    case Role::SubWindow:
        return "MDI window";
    case Role::StatusBar:
        return "status bar";
    case Role::Progress:
        return "progress bar";
    case Role::Scroll:
        return "scroll area";
    case Role::MenuBar:
        return "menu bar";
    default:
        return nameOf(role);
    }
}

std::string describeRow(const Target& target) {
    if (!target.row)
        return target.item ? "item " + describeText(describePath(textsOf(target.item))) : "";
    if (const int* number = std::get_if<int>(&*target.row))
        return "row " + std::to_string(*number);
    Strings texts;
    for (const auto& cell : target.rowCells())
        texts.push_back(cell.second);
    return "row " + describeText(joined(texts, ", "));
}

std::string describePart(const Target& target) {
    std::string row = describeRow(target);
    if (!target.column)
        return row;
    const auto header = target.columnName();
    const std::string column = header ? describeText(*header) : std::to_string(std::get<int>(*target.column));
    return row.empty() ? "column " + column : "cell " + column + " of " + row;
}

/// Words that go before those for the element.
std::string describePlace(const Target& target) {
    if (target.subControl)
        return "the " + nameOf(*target.subControl) +
               (target.subControl == SubControl::Float ? " button of " : " of ");
    if (!target.caret)
        return {};
    if (target.caret->isAtEnd())
        return "the end of ";
    return "the place " + describeText(target.caret->after + "‸" + target.caret->before) + " in ";
}

std::string describeSelection(const Strings& texts) {
    if (texts.empty())
        return "nothing";
    if (std::ranges::all_of(texts, &std::string::empty))
        return counted(texts.size(), "item") + " with no text";
    return describeText(joined(texts, ", "));
}

Strings claimsOf(const Check& check) {
    Strings claims;
    if (check.text)
        claims.push_back(check.text->empty() ? "is empty" : "shows " + describeText(*check.text));
    if (check.contains)
        claims.push_back("contains " + describeText(*check.contains));
    if (check.matches)
        claims.push_back("matches /" + *check.matches + "/");
    for (const auto& expected : check.state)
        claims.push_back((expected.negated ? "is not " : "is ") + nameOf(expected.state));
    if (check.number)
        claims.push_back("shows a number that is " + check.number->words());
    for (const auto& [name, value] : check.properties.value_or(Parameters()))
        claims.push_back(
            "has " + name + " " +
            (parameterTypeOf(value) == ParameterType::Text ? describeText(spelt(value)) : spelt(value)));
    if (const auto rows = check.rowBounds())
        claims.push_back("has " + rows->words() +
                         (rows->max.value_or(rows->min.value_or(0)) == 1 ? " row" : " rows"));
    if (check.selection)
        claims.push_back("has " + describeSelection(*check.selection) + " selected");
    if (check.table)
        claims.push_back("holds the expected table of " + counted(check.table->size(), "row"));
    if (check.outline)
        claims.push_back("has the expected outline of " + counted(check.outlineLines().size(), "line"));
    if (check.values)
        claims.push_back("lists " + describeText(joined(*check.values, ", ")));
    if (check.sorted)
        claims.push_back("is sorted " + nameOf(*check.sorted));
    if (check.picture)
        claims.push_back("looks like the picture " + describeText(*check.picture));
    if (!claims.empty())
        return claims;
    if (check.openedUrl)
        return {"exists"};
    if (check.expectsShown())
        return {check.file ? "exists" : "is shown"};
    return {check.file ? "does not exist" : "is not shown"};
}

std::string subjectOf(const Check& check) {
    if (check.file)
        return "the file " + describeText(*check.file);
    if (check.openedUrl)
        return check.expectsShown() ? "an opened URL" : "no opened URL";
    if (check.output || check.clipboard)
        return (check.expectsShown() ? "" : "nothing in ") +
               std::string(check.output ? "the app's output" : "the clipboard");
    return describeTarget(check.target.value_or(Target()));
}

} // namespace

std::string describeText(const std::string& text) {
    return inQuotes(clipped(replaced(text, "\n", " ↵ "), 80));
}

std::string describePath(const Strings& path) {
    return joined(path, " › ");
}

std::string describeParameters(const Parameters& parameters) {
    return compactJson(toJsonValue(parameters));
}

std::string describeTarget(const Target& target) {
    std::string words = target.role ? nounFor(*target.role) : "element";
    if (target.name)
        words += (target.match == NameMatch::Contains ? " containing " : " ") + describeText(*target.name);
    else if (target.id)
        words += " #" + *target.id;
    else if (target.ref)
        words += " [" + *target.ref + "]";
    else if (target.className)
        words += " " + *target.className;
    if (target.has)
        words += " with " + describeText(*target.has);
    if (target.nth)
        words += " (match " + std::to_string(*target.nth) + ")";
    if (!target.scope.empty())
        words += " in " + ScopeName::parse(target.scope.back()).name;
    const std::string part = describePart(target);
    return describePlace(target) + (part.empty() ? words : part + " in " + words);
}

std::string describeCheck(const Check& check) {
    if (check.say)
        return *check.say;
    return checkOpening + subjectOf(check) + " " + joined(claimsOf(check), " and ") +
           (check.stays ? ", for " + std::to_string(check.stays->count()) + " ms" : "");
}

} // namespace reprise
