#include "formats/steps/target.h"

#include "formats/text.h"

namespace reprise {
namespace {

using namespace shapes;

/// Text that is one of `plain`, or starts with one of `prefixes`.
Shape prefixed(const std::string& what, const std::vector<std::string>& plain,
               const std::vector<std::string>& prefixes) {
    Shape shape = text();
    shape.rule = [=](json::value& value, const std::string&) {
        const std::string word(value.get_string());
        std::vector<std::string> known = plain;
        if (std::ranges::find(plain, word) != plain.end())
            return;
        for (const auto& prefix : prefixes) {
            if (word.starts_with(prefix) && word.size() > prefix.size())
                return;
            const std::string rest = word.substr(word.find(':') + 1);
            known.push_back(prefix + (rest.empty() ? "NAME" : rest));
        }
        throw badInput("unknown " + what + " " + inQuotes(word) + ". " + suggestion(word, known));
    };
    return shape;
}

Shape pointShape() {
    Shape shape = listOf(integer(), 2);
    shape.rule = [](json::value& value, const std::string&) {
        if (value.get_array().size() != 2)
            throw badInput("'point' is [x, y], in pixels from the element's top left corner.");
    };
    return shape;
}

void checkTarget(json::value& value, const std::string&) {
    const auto& target = value.get_object();
    if (!target.contains("role") && !target.contains("name") && !target.contains("id") &&
        !target.contains("ref"))
        throw badInput("a target needs 'role', 'name', 'id' or 'ref'. Take a snapshot to see what there is.");
    if (target.contains("row") && target.contains("item"))
        throw badInput("a target takes 'row' or 'item', not both.");
    if (const auto* row = target.if_contains("row"); row && row->is_object() && row->get_object().empty())
        throw badInput("'row' is empty. Name the row by its content, as in {\"Order\":\"A-1007\"}.");
    if (target.contains("item") && textsAt(target, "item").empty())
        throw badInput("'item' is empty. Give the item's text, or its path in a tree.");
}

} // namespace

const std::vector<std::string>& roleNames() {
    static const std::vector<std::string> roles{
        "button", "checkbox", "radio",     "text",      "password", "spin",     "date",    "slider",
        "combo",  "list",     "table",     "tree",      "row",      "cell",     "header",  "tabs",
        "tab",    "menubar",  "menu",      "menuitem",  "label",    "progress", "section", "toolbar",
        "dock",   "mdi",      "subwindow", "statusbar", "scroll",   "calendar", "widget",  "window",
        "dialog", "popup",    "shape",     "splitter",  "tooltip"};
    return roles;
}

const std::vector<std::string>& stateNames() {
    static const std::vector<std::string> states{"checked",   "unchecked", "mixed",    "disabled",
                                                 "enabled",   "focused",   "selected", "expanded",
                                                 "collapsed", "readonly",  "modal"};
    return states;
}

Shape windowShape() {
    return prefixed("window", {"main", "dialog", "popup"}, {"dialog:", "window:"});
}

const Shape& targetShape() {
    static const Shape shape = [] {
        Shape target = record({
            {"role", oneOf(roleNames())},
            {"name", text(), "What a person reads: own text, label, accessible name, placeholder or tooltip"},
            {"match", oneOf({"exact", "contains"})},
            {"id", text(), "The objectName or QML id"},
            {"ref", text(), "A handle from a snapshot"},
            {"window", windowShape(),
             "main, dialog, popup, dialog:TITLE or window:TITLE; a closing * matches a prefix"},
            {"scope", listOf(prefixed("scope", {}, {"tab:", "section:", "id:"})),
             "Containers, outermost first: tab:TITLE, section:CAPTION, id:NAME"},
            {"nth", integer(1), "Last resort: which of several matches, from 1"},
            {"row", either(mapOf(text()), integer(1)),
             "A row by content, {COLUMN: TEXT}; last resort: its number"},
            {"item", either(text(), listOf(text())), "A list item, or a path in a tree"},
            {"column", either(text(), integer(1)),
             "With row or item, a cell; alone, the column and its header"},
            {"point", pointShape(), "Last resort: [x, y] in the element"},
        });
        target.name = "target";
        target.rule = checkTarget;
        return target;
    }();
    return shape;
}

bool isFragile(const json::object& target) {
    const auto* row = target.if_contains("row");
    return target.contains("nth") || target.contains("point") || (row && row->is_number());
}

} // namespace reprise
