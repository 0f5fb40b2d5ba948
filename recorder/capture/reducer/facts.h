#pragma once

#include "formats/model/secret.h"
#include "formats/model/target.h"
#include "formats/model/window_name.h"

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <variant>

namespace reprise::capture {

/// A fact that costs too much to work out for every input, such as a durable target. It is worked out when
/// it is read, which must be while its gesture is being reduced.
template <class Value>
class Lazy {
public:
    Lazy() = default;
    Lazy(Value value) : value_(std::move(value)) {}
    template <std::invocable Function>
    Lazy(Function function) : function_(std::move(function)) {}

    Value operator()() const { return function_ ? function_() : value_; }

private:
    Value value_{};
    std::function<Value()> function_;
};

/// The `window` value of a target in a popup.
inline std::string popupWindow() {
    return WindowName{WindowKind::Popup}.text();
}

/// Equal for the same element, and never given to another.
enum class ElementId : std::uint64_t { None };

/// A position on the screen.
struct Position {
    int x = 0;
    int y = 0;
};

/// What a person has entered in a control. A password field that is not empty gives a Secret.
using Value = std::variant<std::string, Secret>;

/// An element from whose corner a point is measured.
struct Anchor {
    Target target;
    Position topLeft;
};

/// What is known of an element at the moment of a gesture.
struct ElementFacts {
    ElementId id = ElementId::None;
    /// The cell that this control edits or fills. Steps name that cell, and `target` is its target.
    ElementId cell = ElementId::None;
    Role role = Role::Widget;
    Lazy<Target> target;
    /// Such as "button 'Save'".
    Lazy<std::string> description;
    /// Nothing while what has been entered is not valid.
    Lazy<std::optional<Value>> value;
    Lazy<Position> topLeft;
    /// The nearest element around it that needs no `nth`, and that moves with it.
    Lazy<std::optional<Anchor>> namedAncestor;
    /// The place in its text at a position. Nothing if that cannot be told, or there is no text.
    std::function<std::optional<Caret>(Position)> caretAt = [](Position) { return std::nullopt; };
    /// Whether a combo has an item with this text.
    std::function<bool(const std::string&)> offers = [](const std::string&) { return true; };
    Lazy<bool> hasRows;
    /// It has the focus, and some of its text is selected.
    Lazy<bool> hasSelection;
    /// As Element::nameOrId.
    Lazy<std::string> nameOrId;

    bool disabled = false;
    bool readOnly = false;
    bool checkable = false;
    bool checked = false;
    /// A click on it while it is checked leaves it checked.
    bool exclusive = false;
    bool expanded = false;
    bool selected = false;
    /// Its value is chosen, and never typed.
    bool onlySelects = false;
    /// A drop counts the same anywhere in it.
    bool isDropZone = false;
    /// Its text is more than a plain value: it may have formats, indent itself or run commands. So every key
    /// counts.
    bool isEditor = false;
    /// Its validator or mask does not accept its text yet.
    bool isIncomplete = false;

    bool isInCell() const { return cell != ElementId::None; }
    /// The element that a step on this one names: its cell if it is in one, and else itself.
    ElementId subject() const { return isInCell() ? cell : id; }
    /// Whether the value is set by pointing, and has no text to type.
    bool isPointedAt() const { return role == Role::Slider || role == Role::Calendar; }
    bool isTextField() const { return role == Role::Text || role == Role::Password; }
    /// Whether input changes its value, so that all of that input can be one step.
    bool holdsValue() const {
        const bool hasValue =
            isTextField() || isPointedAt() || role == Role::Spin || role == Role::Date || role == Role::Combo;
        return hasValue && !isEditor && !readOnly && !disabled;
    }
};

} // namespace reprise::capture
