#pragma once

#include "recorder/capture/reducer/responses.h"

#include <map>

namespace reprise::capture {

/// Input to a control that holds a value. All of it becomes one step, with the value that it leaves.
struct Edit {
    ElementId control = ElementId::None;
    Target target;
    /// The alias of a password is made from it.
    std::string nameOrId;
    bool inCell = false;
    bool onlySelects = false;
    bool isPointedAt = false;
    /// The value before the edit. Without it, the edit is recorded even if it seems to change nothing.
    std::optional<Value> initial;
    Value value;
    /// Input has gone to the control since its value was read. Otherwise a change of the value is the app's
    /// doing, and is not recorded.
    bool awaitsValue = true;
    /// Enter has gone to a multi-line field, where it may be a line break or mean "send".
    bool awaitsLineBreak = false;
    bool commits = false;

    bool hasChanged() const { return initial != value; }
};

/// The gesture in progress, which is held until it is certain which step it is.
struct StepDraft {
    /// While there is an edit, this is the click or key that led to it, which counts if the value is
    /// unchanged.
    std::optional<Action> action;
    std::optional<Edit> edit;
    /// The element that the step acts on. None for a step such as a shortcut.
    ElementId subject = ElementId::None;

    bool isEmpty() const { return !action && !edit; }
};

/// The last press of a mouse button that began a draft.
struct LastPress {
    enum class Phase { Down, AwaitsEffect, Over };

    Phase phase = Phase::Down;
    ElementId element = ElementId::None;
    Role role = Role::Widget;
    Pointer pointer;
    Position topLeft;
    /// The literal step, from which a drag or a menu's opener is made.
    steps::Click click;
    DragResponse drag = DragResponse::None;
    bool mayHitBranchArrow = false;
    bool wasExpanded = false;
    /// Only for a press on a column's border.
    std::optional<int> columnWidth;
    /// The pointer was released away from where it was pressed.
    bool strayed = false;
};

struct MenuState {
    /// The click that has opened the first menu. It becomes part of the step that chooses an entry.
    std::optional<steps::Click> opener;
    /// The menus that are open after a replay of the steps so far, outermost first.
    std::vector<MenuId> leftOpen;
    bool barKeepsKeyboard = false;
};

/// A key that may open the editor of a cell.
struct KeyOnCell {
    ElementId cell = ElementId::None;
    /// The key is also the first character of the new text.
    bool typesText = false;
};

/// All that the reducer remembers between gestures.
struct State {
    StepDraft draft;
    /// The subject of the last draft that had one.
    ElementId lastSubject = ElementId::None;
    /// Where a mouse button last went down, whatever came of that.
    Position pressedAt;
    std::optional<LastPress> press;
    /// What the wheel has turned beyond whole notches.
    int wheelAngle = 0;
    std::optional<KeyOnCell> keyOnCell;
    MenuState menus;
    /// The passwords that have been typed into fields, by their aliases.
    std::map<std::string, Secret> passwords;
};

/// The elements that the next InputHandled must tell of. Each is None if nothing waits for it.
struct Awaited {
    ElementId editedField = ElementId::None;
    ElementId clicked = ElementId::None;
    /// The cell whose editor is wanted.
    ElementId cell = ElementId::None;

    bool operator==(const Awaited&) const = default;
};

Awaited awaitedIn(const State& state);
/// The element on which a mouse button is down, or None.
ElementId pressedIn(const State& state);
/// Every element that the state refers to.
std::vector<ElementId> elementsIn(const State& state);

} // namespace reprise::capture
