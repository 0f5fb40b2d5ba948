#include "cli/client/connection.h"

#include "engine/system/process_id.h"
#include "formats/steps/sentence.h"

#include <algorithm>

namespace reprise {
inline namespace client {
namespace {

Locator with(const Locator& locator, const char* key, json::value value) {
    json::object target = Inside::target(locator);
    target[key] = std::move(value);
    return Inside::locator(locator, target);
}

json::object act(const Locator& locator, const char* action, Where where, const json::object& more = {}) {
    json::object step{{"action", action}, {"target", Inside::target(locator)}};
    mergeInto(step, more);
    return Inside::step(locator, std::move(step), where);
}

json::value readPart(const Locator& locator, const char* key, Where where) {
    const json::object element = Inside::read(locator, "read", {{"maxRows", 0}}, where);
    if (!element.contains(key))
        throw Failure(where, "BAD_INPUT",
                      describeTarget(Inside::target(locator)) + " has no " + key + " to read.");
    return element.at(key);
}

} // namespace

Locator Locator::partly() const {
    return with(*this, "match", "contains");
}
Locator Locator::with_id(const std::string& id) const {
    return with(*this, "id", json::value(id));
}
Locator Locator::row(const Fields& content) const {
    json::object cells = objectOf(content);
    for (auto& cell : cells)
        if (!cell.value().is_string())
            cell.value() = compactJson(cell.value());
    return with(*this, "row", cells);
}
Locator Locator::item(const Texts& path) const {
    return with(*this, "item", toArray(path.items));
}
Locator Locator::column(const Value& title_or_number) const {
    return with(*this, "column", parseJson(title_or_number.json()));
}
Locator Locator::row(int number) const {
    return with(*this, "row", number);
}
Locator Locator::nth(int number) const {
    return with(*this, "nth", number);
}
Locator Locator::at(int x, int y) const {
    return with(*this, "point", json::array{x, y});
}
Locator Locator::within(std::chrono::milliseconds timeout) const {
    return Inside::timed(*this, timeout);
}

void Locator::click(const Click& how, Where where) const {
    act(*this, "click", where,
        {{"button", how.button}, {"count", how.count}, {"modifiers", toArray(how.modifiers.items)}});
}
void Locator::hover(const Texts& modifiers, Where where) const {
    act(*this, "hover", where, {{"modifiers", toArray(modifiers.items)}});
}
void Locator::type(const std::string& text, Where where) const {
    act(*this, "type", where, {{"text", text}});
}
void Locator::submit(const std::string& text, Where where) const {
    act(*this, "type", where, {{"text", text}, {"commit", true}});
}
void Locator::type_secret(const std::string& alias, Where where) const {
    act(*this, "type", where, {{"secret", alias}});
}
void Locator::submit_secret(const std::string& alias, Where where) const {
    act(*this, "type", where, {{"secret", alias}, {"commit", true}});
}

void Locator::press(const std::string& keys, Where where) const {
    const json::object target = Inside::target(*this);
    const std::string role = textAt(target, "role");
    // In a window, the keys go wherever its focus is.
    if (target.size() == 2 && target.contains("window") &&
        (role == "window" || role == "dialog" || role == "popup"))
        Inside::step(*this, {{"action", "press"}, {"keys", keys}, {"window", target.at("window")}}, where);
    else
        act(*this, "press", where, {{"keys", keys}});
}

void Locator::check(Where where) const {
    act(*this, "check", where);
}
void Locator::uncheck(Where where) const {
    act(*this, "check", where, {{"checked", false}});
}
void Locator::select(const Texts& item, Where where) const {
    act(*this, "select", where,
        item.items.empty() ? json::object() : json::object{{"item", toArray(item.items)}});
}
void Locator::expand(Where where) const {
    act(*this, "expand", where);
}
void Locator::collapse(Where where) const {
    act(*this, "expand", where, {{"expanded", false}});
}
void Locator::menu(const Texts& path, Where where) const {
    act(*this, "menu", where, {{"path", toArray(path.items)}});
}
void Locator::context_menu(const Texts& path, Where where) const {
    act(*this, "context_menu", where, {{"path", toArray(path.items)}});
}
void Locator::scroll_to(const Value& place, Where where) const {
    act(*this, "scroll", where, {{"to", parseJson(place.json())}});
}
void Locator::scroll_to(const Locator& element, Where where) const {
    act(*this, "scroll", where, {{"to", Inside::target(element)}});
}
void Locator::drag_to(const Locator& goal, const Drag& how, Where where) const {
    json::object more{
        {"to", Inside::target(goal)}, {"button", how.button}, {"modifiers", toArray(how.modifiers.items)}};
    if (!how.side.empty())
        more["side"] = how.side;
    act(*this, "drag", where, more);
}

void Locator::drag_by(int x, int y, const Drag& how, Where where) const {
    act(*this, "drag", where,
        {{"by", json::array{x, y}}, {"button", how.button}, {"modifiers", toArray(how.modifiers.items)}});
}

void Locator::drop_files(const Texts& paths, Where where) const {
    act(*this, "drop", where, {{"path", toArray(paths.items)}});
}

void Locator::wheel(int notches, const Wheel& how, Where where) const {
    act(*this, "wheel", where,
        {{"notches", notches}, {"sideways", how.sideways}, {"modifiers", toArray(how.modifiers.items)}});
}

void Locator::resize(int width, int height, Where where) const {
    json::object size;
    for (const auto& [key, length] : {std::pair("width", width), {"height", height}})
        if (length != 0)
            size[key] = length;
    act(*this, "resize", where, size);
}

void Locator::close(Where where) const {
    act(*this, "close", where);
}

std::string Locator::remember(const std::string& pattern, Where where) const {
    json::object more{{"name", "remembered"}};
    if (!pattern.empty())
        more["matches"] = pattern;
    return textAt(act(*this, "remember", where, more), "value");
}

std::string Locator::text(Where where) const {
    const json::object element = Inside::read(*this, "read", {{"maxRows", 0}}, where);
    if (textAt(element, "role") == "password")
        throw Failure(where, "BAD_INPUT", "a password field's content is never read.");
    return textAt(element, "text", textAt(element, "name"));
}

std::vector<std::string> Locator::values(Where where) const {
    constexpr std::size_t page = 10'000;
    std::vector<std::string> all;
    for (std::size_t pages = 0; all.size() == pages * page; ++pages) {
        const json::object element =
            Inside::read(*this, "read", {{"maxRows", page}, {"fromRow", all.size() + 1}}, where);
        if (!element.contains("values") && !element.contains("cells"))
            throw Failure(where, "BAD_INPUT",
                          describeTarget(Inside::target(*this)) +
                              " has no values. Name a list, a combo or a column.");
        std::ranges::move(textsAt(element, "values"), std::back_inserter(all));
        for (const auto& row : arrayAt(element, "cells"))
            all.emplace_back(row.at(0).as_string());
    }
    return all;
}

int Locator::rows(Where where) const {
    return readPart(*this, "rows", where).to_number<int>();
}

bool Locator::is(const std::string& state, Where where) const {
    // A check refuses a misspelt state, which would otherwise be false for ever.
    readPart(*this, "state", where);
    const json::object check{{"target", Inside::target(*this)}, {"state", toArray({state})}, {"timeout", 0}};
    const json::object result = Inside::connection(*this).attempt("expect", literal(check));
    if (!flagAt(result, "passed") && textAt(result, "reason") != "EXPECTATION")
        Inside::connection(*this).fail(result, describeCheck(check), where);
    return flagAt(result, "passed");
}

Value Locator::read(Where where) const {
    return valueOf(Inside::read(*this, "read", {{"maxRows", 1000}}, where));
}
std::string Locator::snapshot(Where where) const {
    return textAt(Inside::read(*this, "snapshot", {{"maxBytes", 1'000'000}}, where), "text");
}
void Locator::screenshot(const std::string& png_file, Where where) const {
    saveScreenshot(*this, png_file, where);
}

bool Locator::is_shown(Where where) const {
    const json::object result = Inside::connection(*this).attempt(
        "read", literal({{"target", Inside::target(*this)}, {"maxRows", 0}}));
    const std::string reason = textAt(result, "reason");
    if (!reason.empty() && reason != "NOT_FOUND" && reason != "NOT_ACTIONABLE")
        Inside::connection(*this).fail(result, "Look for " + describeTarget(Inside::target(*this)), where);
    return reason.empty();
}

} // namespace client
} // namespace reprise
