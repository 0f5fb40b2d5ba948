#include "formats/reports/python/expectations.h"

namespace reprise::python {
namespace {

struct Claim {
    std::string method;
    std::vector<Code> arguments;
};

template <class Number>
std::vector<Code> boundsCode(const Bounds<Number>& bounds) {
    std::vector<Code> ends;
    if (bounds.min)
        ends.push_back(keyword("min", spelt(*bounds.min)));
    if (bounds.max)
        ends.push_back(keyword("max", spelt(*bounds.max)));
    return ends;
}

Code rowsCode(std::vector<Code> rows) {
    return Code::bracketed("[]", std::move(rows), Code::Breaking::Rows);
}

Claim pictureClaim(const Expressions& expressions, const std::string& picture, const Check& check) {
    Claim claim{"to_look_like", {expressions.text(picture)}};
    if (check.tolerance)
        claim.arguments.push_back(keyword("tolerance", shortestDigits(*check.tolerance)));
    std::vector<Code> masks;
    for (const PictureMask& mask : check.mask) {
        const auto* area = std::get_if<Rect>(&mask);
        masks.push_back(area ? Code::tuple({std::to_string(area->x), std::to_string(area->y),
                                            std::to_string(area->width), std::to_string(area->height)})
                             : expressions.locator(std::get<Target>(mask)));
    }
    if (!masks.empty())
        claim.arguments.push_back(keyword("mask", Code::list(std::move(masks))));
    return claim;
}

void addTextClaims(std::vector<Claim>& claims, const Expressions& expressions, const Check& check) {
    const std::string negation = check.expectsShown() ? "" : "not_";
    if (check.text)
        claims.push_back({negation + "to_have_text", {expressions.text(*check.text)}});
    if (check.contains)
        claims.push_back({negation + "to_contain", {expressions.text(*check.contains)}});
    if (check.number)
        claims.push_back({"to_have_number", boundsCode(*check.number)});
    if (!check.matches)
        return;
    const Code pattern = expressions.text(*check.matches, TextUse::Pattern);
    if (check.number)
        claims.back().arguments.push_back(keyword("pattern", pattern));
    else
        claims.push_back({negation + "to_match", {pattern}});
}

void addRowClaims(std::vector<Claim>& claims, const Expressions& expressions, const Check& check) {
    if (const auto count = check.exactRows())
        claims.push_back({"to_have_rows", {std::to_string(*count)}});
    else if (const auto bounds = check.rowBounds())
        claims.push_back({"to_have_rows", boundsCode(*bounds)});
    if (check.selection)
        claims.push_back({"to_have_selection", {expressions.argument(*check.selection)}});
    if (check.table) {
        std::vector<Code> rows;
        for (const Strings& row : *check.table)
            rows.push_back(expressions.argument(row));
        claims.push_back({"to_have_table", {rowsCode(std::move(rows))}});
    }
    if (check.values)
        claims.push_back({"to_have_values", {expressions.argument(*check.values)}});
    if (check.sorted)
        claims.push_back({"to_be_sorted", expressions.texts({nameOf(*check.sorted)})});
}

void addStateClaims(std::vector<Claim>& claims, const Expressions& expressions, const Check& check) {
    for (const bool negated : {false, true}) {
        Strings names;
        for (const ExpectedState& expected : check.state)
            if (expected.negated == negated)
                names.push_back(nameOf(expected.state));
        if (!names.empty())
            claims.push_back({negated ? "not_to_be" : "to_be", expressions.texts(names)});
    }
}

std::vector<Claim> claimsOf(const Expressions& expressions, const Check& check) {
    std::vector<Claim> claims;
    addTextClaims(claims, expressions, check);
    addRowClaims(claims, expressions, check);
    addStateClaims(claims, expressions, check);
    if (check.properties)
        claims.push_back({"to_have_properties", {expressions.argument(*check.properties)}});
    if (check.outline)
        claims.push_back({"to_have_outline", {rowsCode(expressions.texts(check.outlineLines()))}});
    if (check.picture)
        claims.push_back(pictureClaim(expressions, *check.picture, check));
    if (claims.empty())
        claims.push_back(
            {std::string(check.expectsShown() ? "" : "not_") + (check.target ? "to_be_shown" : "to_exist")});
    return claims;
}

Code subjectOf(const Expressions& expressions, const Check& check) {
    if (check.target)
        return expressions.locator(*check.target);
    if (check.file)
        return Code::call("ui.file", {expressions.text(*check.file)});
    return check.output ? "ui.output()" : check.clipboard ? "ui.copied_text()" : "ui.opened_url()";
}

} // namespace

std::vector<Code> expectations(const Expressions& expressions, const Check& check, const Timeout& timeout) {
    Code start = Code::call("expect", {subjectOf(expressions, check)});
    if (check.soft)
        start = start.then("soft");
    if (check.stays)
        start = start.then("staying", {std::to_string(check.stays->count())});
    std::vector<Code> statements;
    for (Claim& claim : claimsOf(expressions, check)) {
        if (timeout)
            claim.arguments.push_back(keyword("timeout", std::to_string(timeout->count())));
        statements.push_back(start.then(claim.method, std::move(claim.arguments)));
    }
    return statements;
}

} // namespace reprise::python
