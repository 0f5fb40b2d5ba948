#include "formats/model/target.h"

#include "formats/base/refusal.h"
#include "formats/base/text.h"
#include "formats/model/scope_name.h"

namespace reprise {
namespace {

/// The word must be one of `plain`, or start with one of `prefixes`.
void requireOneOrPrefixed(const std::string& what, const std::string& word, const Strings& plain,
                          const Strings& prefixes) {
    if (std::ranges::find(plain, word) != plain.end())
        return;
    Strings known = plain;
    for (const auto& prefix : prefixes) {
        if (word.starts_with(prefix) && word.size() > prefix.size())
            return;
        const std::string rest = word.substr(word.find(':') + 1);
        known.push_back(prefix + (rest.empty() ? "NAME" : rest));
    }
    throw badInput("unknown " + what + " " + inQuotes(word) + ". " + suggestion(word, known));
}

} // namespace

Strings textsOf(const TextOrList& value) {
    const auto* text = std::get_if<std::string>(&value);
    return text ? Strings{*text} : std::get<Strings>(value);
}

Strings textsOf(const std::optional<TextOrList>& value) {
    return value ? textsOf(*value) : Strings();
}

void requireWindowName(const std::string& window) {
    using enum WindowKind;
    requireOneOrPrefixed("window", window, {nameOf(Main), nameOf(Dialog), nameOf(Popup)},
                         {WindowName{Dialog, ""}.text(), WindowName{Window, ""}.text()});
}

void requireScopeName(const std::string& scope) {
    using enum ScopeKind;
    requireOneOrPrefixed("scope", scope, {},
                         {ScopeName::prefix(Tab), ScopeName::prefix(Section), ScopeName::prefix(Id)});
}

void Target::validate() const {
    if (!role && !name && !id && !ref)
        throw badInput("a target needs 'role', 'name', 'id' or 'ref'. Take a snapshot to see what there is.");
    if (point.has_value() + caret.has_value() + subControl.has_value() > 1)
        throw badInput("a target takes only one of 'point', 'caret' and 'part'.");
    if (row && item)
        throw badInput("a target takes 'row' or 'item', not both.");
    if (row && std::holds_alternative<Cells>(*row) && rowCells().empty())
        throw badInput("'row' is empty. Name the row by its content, as in {\"Order\":\"A-1007\"}.");
    if (item && textsOf(item).empty())
        throw badInput("'item' is empty. Give the item's text, or its path in a tree.");
}

Target Target::ofWindow(const std::string& window) {
    const WindowKind kind = WindowName::parse(window).kind;
    if (kind == WindowKind::Popup)
        return {.role = Role::Popup, .window = window};
    return {.role = kind == WindowKind::Dialog ? Role::Dialog : Role::Window, .window = window};
}

bool Target::isFragile() const {
    return nth || point || (caret && caret->nth) || (row && std::holds_alternative<int>(*row));
}

const Cells& Target::rowCells() const {
    static const Cells none;
    const auto* cells = row ? std::get_if<Cells>(&*row) : nullptr;
    return cells ? *cells : none;
}

std::optional<std::string> Target::columnName() const {
    const auto* header = column ? std::get_if<std::string>(&*column) : nullptr;
    return header ? std::optional(*header) : std::nullopt;
}

Target Target::withoutPlace() const {
    return {role, name, match, id, ref, window, scope, nth, className, has, row, item, column};
}

Target Target::withoutPart() const {
    return {role, name, match, id, ref, window, scope, nth, className, has};
}

Target Target::withPartOf(const Target& other) const {
    Target target = *this;
    if (other.row)
        target.row = other.row;
    if (other.item)
        target.item = other.item;
    if (other.column)
        target.column = other.column;
    if (other.namesPlace()) {
        target.point = other.point;
        target.caret = other.caret;
        target.subControl = other.subControl;
    }
    return target;
}

} // namespace reprise
