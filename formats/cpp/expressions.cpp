#include "formats/cpp/expressions.h"

#include "formats/cpp/literals.h"
#include "formats/steps/variables.h"
#include "formats/text.h"

#include <set>

namespace reprise::cpp {
namespace {

std::string call(const std::string& method, const std::string& arguments) {
    return "." + method + "(" + arguments + ")";
}

/// The role's own method, if it has one.
std::string finderOf(const std::string& role) {
    static const std::set<std::string> plain{
        "button",  "checkbox", "radio", "password", "spin",      "date",  "slider", "calendar",
        "combo",   "list",     "table", "tree",     "tab",       "tabs",  "label",  "progress",
        "section", "toolbar",  "dock",  "menuitem", "statusbar", "widget"};
    return role == "text" ? "field" : plain.contains(role) ? role : "";
}

} // namespace

std::string Expressions::text(std::string_view text, bool isPattern) const {
    std::vector<std::string> terms;
    for (const auto& [isName, words] : piecesOf(text)) {
        const std::string value = !isName                      ? literal(words)
                                  : words.starts_with("run.")  ? "ui.run_" + words.substr(4) + "()"
                                  : variables_.contains(words) ? variables_.at(words)
                                                               : "ui.value(" + literal(words) + ")";
        terms.push_back(isName && isPattern ? "reprise::quote_pattern(" + value + ")" : value);
    }
    return terms.empty() ? "\"\"" : joined(terms, " + ");
}

std::string Expressions::field(const json::object& object, std::string_view key) const {
    const json::value& value = object.at(key);
    return value.is_string()  ? text(value.get_string(), key == "matches")
           : value.is_array() ? list(object, key)
                              : compactJson(value);
}

std::string Expressions::list(const json::object& object, std::string_view key) const {
    std::vector<std::string> items;
    for (const auto& item : textsAt(object, key))
        items.push_back(text(item));
    return "{" + joined(items, ", ") + "}";
}

std::string Expressions::pairs(const json::object& object) const {
    std::vector<std::string> items;
    for (const auto& member : object)
        items.push_back(
            "{" + literal(member.key()) + ", " +
            (member.value().is_string() ? text(member.value().get_string()) : compactJson(member.value())) +
            "}");
    return "{" + joined(items, ", ") + "}";
}

std::string Expressions::window(const std::string& window) const {
    const auto colon = window.find(':');
    if (colon != std::string::npos)
        return "ui" + call(window.substr(0, colon), text(window.substr(colon + 1)));
    return window.empty() ? "ui" : "ui" + call(window == "main" ? "main_window" : window, "");
}

std::string Expressions::element(const json::object& target) const {
    const std::string role = textAt(target, "role");
    const std::string name = target.contains("name") ? field(target, "name") : "";
    if (role.empty() && name.empty())
        return call("id", field(target, "id"));
    std::string chain = role.empty() ? call("named", name)
                        : finderOf(role).empty()
                            ? call("find", literal(role) + (name.empty() ? "" : ", " + name))
                            : call(finderOf(role), name);
    if (textAt(target, "match") == "contains")
        chain += call("partly", "");
    if (target.contains("id"))
        chain += call("with_id", field(target, "id"));
    return chain;
}

std::string Expressions::part(const json::object& target) const {
    std::string chain;
    if (target.contains("nth"))
        chain += call("nth", field(target, "nth"));
    if (const auto* row = target.if_contains("row"))
        chain += call("row", row->is_object() ? pairs(row->get_object()) : compactJson(*row));
    if (target.contains("item"))
        chain += call("item", field(target, "item"));
    if (target.contains("column"))
        chain += call(target.contains("row") || target.contains("item") ? "cell" : "column",
                      field(target, "column"));
    if (const auto& point = arrayAt(target, "point"); point.size() == 2)
        chain += call("at", compactJson(point[0]) + ", " + compactJson(point[1]));
    return chain;
}

std::string Expressions::locator(const json::object& target) const {
    const std::string where = textAt(target, "window");
    std::string chain = window(where);
    const std::string kind = where == "main" ? "window" : where.substr(0, where.find(':'));
    if (target.size() == 2 && kind != "popup" && !kind.empty() && textAt(target, "role") == kind)
        return chain;
    for (const auto& scope : textsAt(target, "scope"))
        chain += call(scope.substr(0, scope.find(':')), text(scope.substr(scope.find(':') + 1)));
    return chain + element(target) + part(target);
}

std::string Expressions::declare(const std::string& name) {
    std::string variable = identifier(name);
    for (const std::string stem = variable; declared_[variable]++ > 0;)
        variable = stem + "_" + std::to_string(declared_[stem]++);
    return variables_[name] = variable;
}

} // namespace reprise::cpp
