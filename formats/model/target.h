#pragma once

#include "formats/model/fields.h"
#include "formats/model/geometry.h"
#include "formats/model/ordered_map.h"
#include "formats/model/role.h"
#include "formats/model/window_name.h"

#include <optional>
#include <variant>

namespace reprise {

/// One text or a list of them. It keeps the form that the user chose.
using TextOrList = std::variant<std::string, Strings>;

Strings textsOf(const TextOrList& value);
Strings textsOf(const std::optional<TextOrList>& value);

/// The texts of some cells of a row, by column.
using Cells = OrderedMap<std::string>;
/// A row by its content, or by its number from 1.
using RowKey = std::variant<Cells, int>;
/// A column by its header, or by its number from 1.
using ColumnKey = std::variant<std::string, int>;

BOOST_DEFINE_ENUM_CLASS(NameMatch, Exact, Contains)

/// A place between two characters, by the text on either side of it. With neither, it is the end of the text.
struct Caret {
    std::string after;
    std::string before;
    /// Which of several such places, from 1.
    std::optional<int> nth;

    static void fields(auto& self, auto& field) {
        field("after", self.after, unlessEmpty);
        field("before", self.before, unlessEmpty);
        field("nth", self.nth, {.least = 1});
    }

    bool isAtEnd() const { return after.empty() && before.empty(); }

    bool operator==(const Caret&) const = default;
};

/// A place that belongs to an element and is no element itself: a row's header, a combo's arrow, or a dock's
/// float button.
BOOST_DEFINE_ENUM_CLASS(SubControl, Header, Arrow, Float)

/// Throws Refusal unless this is `main`, `dialog`, `popup`, `dialog:TITLE` or `window:TITLE`.
void requireWindowName(const std::string& window);
/// Throws Refusal unless this is `tab:TITLE`, `section:CAPTION` or `id:NAME`.
void requireScopeName(const std::string& scope);

/// Names an element, or a part of a view, as a person would.
struct Target {
    std::optional<Role> role;
    std::optional<std::string> name;
    std::optional<NameMatch> match;
    std::optional<std::string> id;
    std::optional<std::string> ref;
    /// Empty for any window.
    std::string window;
    Strings scope;
    std::optional<int> nth;
    std::optional<std::string> className;
    std::optional<std::string> has;
    std::optional<RowKey> row;
    std::optional<TextOrList> item;
    std::optional<ColumnKey> column;
    std::optional<Point> point;
    std::optional<Caret> caret;
    std::optional<SubControl> subControl;

    static constexpr const char* schemaName = "target";
    static void fields(auto& self, auto& field) {
        field("role", self.role);
        field("name", self.name, {.about = "Own text, label, accessible name, placeholder or tooltip"});
        field("match", self.match);
        field("id", self.id, {.about = "The objectName or QML id", .use = TextUse::Identifier});
        field("ref", self.ref, {.about = "From a snapshot", .use = TextUse::Opaque});
        field("window", self.window,
              {.about = "main, dialog, popup, dialog:TITLE or window:TITLE; a closing * matches a prefix",
               .optional = true,
               .check = requireWindowName});
        field("scope", self.scope,
              {.about = "Containers, outermost first: tab:TITLE, section:CAPTION, id:NAME",
               .optional = true,
               .check = requireScopeName});
        field("nth", self.nth, {.about = "Last resort: which match, from 1", .least = 1});
        field("class", self.className, identifierText);
        field("has", self.has, {.about = "Name of an element in it"});
        field("row", self.row,
              {.about = "A row by content, {COLUMN: TEXT}; last resort: its number", .least = 1});
        field("item", self.item, {.about = "A list item, or a path in a tree"});
        field("column", self.column,
              {.about = "With row or item, a cell; alone, the column and its header",
               .least = 1,
               .use = TextUse::Identifier});
        field("point", self.point, {.about = "Last resort: [x, y] in the element", .least = -100'000});
        field("caret", self.caret, {.about = "In its text; {} is the end"});
        field("part", self.subControl);
    }
    void validate() const;

    WindowName windowName() const { return WindowName::parse(window); }
    /// The window itself, and nothing in it.
    static Target ofWindow(const std::string& window);
    bool isWholeWindow() const { return !window.empty() && *this == ofWindow(window); }
    /// Whether it names a row or an item of a view, or a cell of one.
    bool namesRow() const { return row || item; }
    /// Whether it names a row, an item or a column, and not the whole view.
    bool namesPart() const { return namesRow() || column; }
    /// Whether it says where in the element a pointer goes.
    bool namesPlace() const { return point || caret || subControl; }
    /// Whether it leans on a position, which a small change to the app can break.
    bool isFragile() const;
    /// The cells by which it names a row, which are none if it names the row by its number.
    const Cells& rowCells() const;
    /// The header by which it names a column.
    std::optional<std::string> columnName() const;
    std::string nameOrId() const { return name.value_or(id.value_or("")); }
    /// With no `point`, `caret` or `part`.
    Target withoutPlace() const;
    /// The whole element: with no `row`, `item` or `column`, and no place.
    Target withoutPart() const;
    /// With each `row`, `item`, `column` and place that the other has.
    Target withPartOf(const Target& other) const;

    bool operator==(const Target&) const = default;
};

} // namespace reprise
