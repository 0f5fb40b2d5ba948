#pragma once

#include "recorder/capture/reducer/responses.h"

#include <map>

namespace reprise::capture {

using EditInput = std::variant<Key, Action>;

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
    /// Nothing if the input that awaits a value is no key.
    std::optional<Key> lastKey;
    /// What the control holds, if kept keys have led there from `value`.
    std::optional<Value> incomplete;
    bool commits = false;
    /// The gestures since the value last changed. They have moved the caret, selected, opened a list, or set
    /// a value that the app has put back, so they follow as steps of their own.
    std::vector<Action> afterwards;
    /// Every input of the edit, in order. Nothing once there was one that no step can repeat.
    std::optional<std::vector<EditInput>> inputs{std::in_place};
    /// How many of them have led to `value`.
    std::size_t inputsInValue = 0;

    bool hasChanged() const { return initial != value; }
};

/// Keys that follow each other in one place, and are one step.
struct KeyRun {
    ElementId focus = ElementId::None;
    /// With a target there is no window.
    std::optional<Target> target;
    std::string window;
    /// It types text, and is not a list of keys by their names.
    bool isText = false;
    bool inEditor = false;
    /// It is typed into a view, which looks for a row that starts with it.
    bool isSearch = false;
    std::vector<Key> keys;
    bool lastIsDown = true;
};

/// The gesture in progress, which is held until it is certain which step it is.
struct StepDraft {
    /// While there is an edit, this is the click or key that led to it, which counts if the value is
    /// unchanged.
    std::optional<Action> action;
    std::optional<Edit> edit;
    /// The keys that `action` is made of.
    std::optional<KeyRun> run;
    StrictRules waive;
    /// The gesture as it was made, if `action` says what it means.
    std::vector<Action> literal;
    /// The element that the step acts on. None for a step such as a shortcut.
    ElementId subject = ElementId::None;
    /// The editor that `action` opens, if the person has typed into it and then cancelled.
    ElementId cancelledEditor = ElementId::None;

    bool isEmpty() const { return !action && !edit; }
};

/// The last press of a mouse button that began a draft.
struct LastPress {
    enum class Phase { Down, AwaitsEffect, Over };

    Phase phase = Phase::Down;
    ElementId element = ElementId::None;
    Role role = Role::Widget;
    Pointer pointer;
    /// The literal step, from which a drag or a menu's opener is made.
    steps::Click click;
    /// Its target with the exact place, even where a click does not need that.
    Target pointed;
    std::vector<PointerDragged> path;
    DragResponse drag = DragResponse::None;
    bool mayHitBranchArrow = false;
    bool wasExpanded = false;
    /// It has followed another in the way of a double click.
    bool isSecond = false;
    /// Only for a press on a border.
    std::optional<Size> sizeBefore;
    /// The pointer was released away from where it was pressed.
    bool strayed = false;

    steps::Click exactClick() const {
        steps::Click exact = click;
        exact.target = pointed;
        return exact;
    }
};

/// The way of the left button since it went down, whatever came of the press.
struct Sweep {
    Pointer start;
    FingerPath path;
};

/// The last touch that was a tap, which the next may make a double one.
struct LastTap {
    steps::Tap tap;
    Position position;
    Milliseconds time{};
};

struct MenuState {
    /// The click that has opened the first menu. It becomes part of the step that chooses an entry.
    std::optional<steps::Click> opener;
    /// The menus that are open after a replay of the steps so far, outermost first.
    std::vector<MenuId> leftOpen;
    bool barKeepsKeyboard = false;
    /// A replay of the steps so far leaves the keyboard focus in the menu bar, with no menu open.
    bool barHasKeyboard = false;
};

/// A key that may open the editor of a cell.
struct KeyOnCell {
    ElementId cell = ElementId::None;
    /// The key is also the first character of the new text.
    bool typesText = false;
    /// As it was before the key. Afterwards an empty cell seems to hold that character.
    Target target;
};

/// A `select` step whose effect is not known yet.
struct PendingChoice {
    ElementId combo = ElementId::None;
    std::string item;
    /// The steps that take its place if the combo does not keep the item.
    std::vector<Action> literal;
};

/// All that the reducer remembers between gestures.
struct State {
    StepDraft draft;
    /// The subject of the last draft that had one.
    ElementId lastSubject = ElementId::None;
    /// Where a mouse button last went down, whatever came of that.
    Position pressedAt;
    std::optional<LastPress> press;
    std::optional<Sweep> sweep;
    std::optional<LastTap> tap;
    /// What that press has scrolled, until a key follows.
    ElementId scrolled = ElementId::None;
    /// What the wheel has turned beyond whole notches.
    int wheelAngle = 0;
    std::optional<KeyOnCell> keyOnCell;
    /// A key that is held for the sake of the pointer.
    std::optional<Key> heldKey;
    std::optional<PendingChoice> choice;
    /// The last copying was a part of an edit, and so a replay may not repeat it.
    bool copiedInEdit = false;
    /// The sizes of filled windows that steps have set.
    std::vector<steps::Resize> filledWindows;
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
    ElementId combo = ElementId::None;

    bool operator==(const Awaited&) const = default;
};

Awaited awaitedIn(const State& state);
/// The element on which a mouse button is down, or None.
ElementId pressedIn(const State& state);
/// Every element that the state refers to.
std::vector<ElementId> elementsIn(const State& state);

} // namespace reprise::capture
