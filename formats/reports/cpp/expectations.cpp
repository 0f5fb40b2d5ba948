#include "formats/reports/cpp/expectations.h"

#include "formats/base/text.h"

namespace reprise::cpp {
namespace {

class ClaimWriter {
public:
    explicit ClaimWriter(const Expressions& expressions) : expressions_(expressions) {}

    Strings claimsOf(const Check& check) const {
        Strings claims;
        const auto claim = [&](const Call& call) { claims.push_back(expressions_.call(call)); };
        if (check.text)
            claim({"to_have_text", {*check.text}});
        if (check.contains)
            claim({"to_contain", {*check.contains}});
        if (check.matches && !check.number)
            claim({"to_match", {PatternArgument{*check.matches}}});
        if (check.number)
            claims.push_back(
                "to_have_number(" + range(*check.number) +
                (check.matches ? ", " + expressions_.text(*check.matches, TextUse::Pattern) : "") + ")");
        if (check.properties)
            claim({"to_have_properties", {*check.properties}});
        if (const auto count = check.exactRows())
            claim({"to_have_rows", {*count}});
        else if (const auto bounds = check.rowBounds())
            claims.push_back("to_have_rows_within(" + range(*bounds) + ")");
        if (check.selection)
            claim({"to_have_selection", {*check.selection}});
        if (check.table)
            claims.push_back("to_have_table(" + itemOnEachLine(*check.table) + ")");
        if (check.outline)
            claims.push_back("to_have_outline(" + itemOnEachLine(check.outlineLines()) + ")");
        if (check.values)
            claim({"to_have_values", {*check.values}});
        if (check.sorted)
            claim({"to_be_sorted", {nameOf(*check.sorted)}});
        if (!check.state.empty())
            claim(stateClaim(check.state));
        if (check.picture)
            claims.push_back(pictureClaim(*check.picture, check));
        if (claims.empty())
            claim({std::string(check.expectsShown() ? "" : "not_") +
                   (check.target ? "to_be_shown" : "to_exist")});
        return claims;
    }

private:
    std::string mask(const PictureMask& mask) const {
        const auto* rect = std::get_if<Rect>(&mask);
        if (!rect)
            return expressions_.locator(std::get<Target>(mask));
        Strings numbers;
        for (const int number : {rect->x, rect->y, rect->width, rect->height})
            numbers.push_back(std::to_string(number));
        return "{" + joined(numbers, ", ") + "}";
    }

    std::string pictureClaim(const std::string& picture, const Check& check) const {
        Strings options;
        if (check.tolerance)
            options.push_back(".tolerance = " + shortestDigits(*check.tolerance));
        Strings masks;
        for (const auto& each : check.mask)
            masks.push_back(mask(each));
        if (!masks.empty())
            options.push_back(".masks = {" + joined(masks, ", ") + "}");
        return "to_look_like(" + expressions_.text(picture) +
               (options.empty() ? "" : ", {" + joined(options, ", ") + "}") + ")";
    }

    static Call stateClaim(const std::vector<ExpectedState>& states) {
        if (states.size() == 1)
            return {states.front().negated ? "not_to_be" : "to_be", {nameOf(states.front().state)}};
        Strings texts;
        for (const auto& state : states)
            texts.push_back(state.text());
        return {"to_be", {texts}};
    }

    template <class Number>
    static std::string range(const Bounds<Number>& bounds) {
        Strings ends;
        if (bounds.min)
            ends.push_back(".min = " + spelt(*bounds.min));
        if (bounds.max)
            ends.push_back(".max = " + spelt(*bounds.max));
        return "{" + joined(ends, ", ") + "}";
    }

    template <class Item>
    std::string itemOnEachLine(const std::vector<Item>& items) const {
        std::string list = "{";
        for (const Item& item : items)
            list += "\n    " + expressions_.argument(item) + ",";
        return list + (items.empty() ? "}" : "\n}");
    }

    const Expressions& expressions_;
};

std::string subjectExpression(const Expressions& expressions, const Check& check) {
    if (check.target)
        return expressions.locator(*check.target);
    if (check.file)
        return "ui.file(" + expressions.text(*check.file) + ")";
    return check.output ? "ui.output()" : check.clipboard ? "ui.copied_text()" : "ui.opened_url()";
}

} // namespace

std::string within(const std::optional<std::chrono::milliseconds>& timeout) {
    return timeout ? ".within(" + std::to_string(timeout->count()) + "ms)" : "";
}

std::string expectation(const Expressions& expressions, const Check& check,
                        const std::optional<std::chrono::milliseconds>& timeout) {
    std::string statement = "expect(" + subjectExpression(expressions, check) + within(timeout) + ")";
    if (check.soft)
        statement += ".soft()";
    if (check.stays)
        statement += ".staying(" + std::to_string(check.stays->count()) + "ms)";
    if (!check.expectsShown() && check.checksText())
        statement += ".never()";
    return statement + "." + joined(ClaimWriter(expressions).claimsOf(check), ".") + ";";
}

} // namespace reprise::cpp
