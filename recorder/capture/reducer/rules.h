#pragma once

#include "recorder/capture/reducer/reducer.h"

/// The inside of the reducer.
namespace reprise::capture {

/// The state while one gesture changes it, and the effects so far.
struct Transition {
    State state;
    Settings settings;
    std::vector<Effect> effects;
};

/// Lets the app handle the input first, so that the step can tell whether it leaves a dialog open.
inline constexpr Milliseconds briefDelay{30};
/// Turns of the wheel and changes of size that follow within this time are the same step.
inline constexpr Milliseconds continuationDelay{800};

inline constexpr const char* escapeChord = "Esc";

// step_draft.cpp

/// Finishes the last draft and starts a new one.
void beginDraft(Transition& now, Action action, ElementId subject = ElementId::None);
void reviseDraft(Transition& now, Action action);
void dropDraft(Transition& now);
/// Tells the host what the draft is now.
void showDraft(Transition& now);
void finishDraft(Transition& now);
/// Finishes the draft after the delay, unless a gesture adds to it before then.
void finishDraftAfter(Transition& now, Milliseconds delay);
/// For a gesture that is a whole step at once.
Outcome record(Transition& now, Action action, ElementId subject = ElementId::None);
/// For a gesture that shows which step the draft is, and ends it.
Outcome replaceDraft(Transition& now, Action action);
/// Whether the draft is an action, and not an edit.
bool isDrafting(const State& state);
bool isDraftingOn(const State& state, ElementId subject);
/// The draft, if it is an action of this kind.
template <class Kind>
const Kind* draftAs(const State& state) {
    return state.draft.action && !state.draft.edit ? std::get_if<Kind>(&*state.draft.action) : nullptr;
}

Outcome apply(Transition& now, const TimerExpired& timer);
Outcome apply(Transition& now, const Flush& flush);

// editing.cpp

/// Input is about to reach a control that holds a value.
Edit& beginEdit(Transition& now, const ElementFacts& control);
/// More input is about to reach the control that is being edited.
void continueEdit(Transition& now, Edit& edit);
/// Ends the edit with the Enter key that the app is about to get.
void commitEdit(Transition& now, Edit& edit);
void cancelEdit(Transition& now);
bool isEditing(const State& state, ElementId control);
/// The step that the draft would be if it ended now.
std::optional<Action> currentAction(const State& state);
/// Ends the edit. If it has entered a password, the alias of that password is kept.
void endEdit(State& state);
void readEditedValue(Transition& now, const std::optional<ElementFacts>& field);

Outcome apply(Transition& now, const FieldInput& input);

// keyboard.cpp

void followCellEditor(Transition& now, const std::optional<ElementFacts>& editor);

Outcome apply(Transition& now, const KeyPressed& pressed);
Outcome apply(Transition& now, const ShortcutPressed& shortcut);
Outcome apply(Transition& now, const MenuKeyPressed& pressed);

// pointing.cpp

Strings modifierNames(HeldKeys held);
Target withPoint(Target target, Position topLeft, Position position);
/// The element's target, with the point in it if that matters.
Target placeIn(const ElementFacts& element, Position position);
bool isFarFrom(Position start, Position end, const Settings& settings);
/// A single click of the left button, with no modifier.
bool isPlain(const steps::Click& click);
steps::Expand expansion(Target target, bool expands);

// press.cpp, release.cpp, drag.cpp and wheel.cpp

/// The next release does not belong to the last press.
void endPress(State& state);
Outcome verifyClick(Transition& now, const std::optional<ClickedElement>& clicked);
/// A drag onto the destination. If there is none, a drag by the distance from the press to `end`.
steps::Drag dragOf(const LastPress& press, const std::optional<Destination>& destination, Position end);

Outcome apply(Transition& now, const PointerPressed& pressed);
Outcome apply(Transition& now, const PointerReleased& released);
Outcome apply(Transition& now, const Dropped& dropped);
Outcome apply(Transition& now, const WheelTurned& turned);

// choosers.cpp and menus.cpp

Outcome apply(Transition& now, const ChooserInput& input);
Outcome apply(Transition& now, const ComboItemChosen& chosen);
Outcome apply(Transition& now, const FileDialogClosed& closed);
Outcome apply(Transition& now, const MenuOpened& opened);
Outcome apply(Transition& now, const MenuEntryChosen& chosen);
Outcome apply(Transition& now, const MenusClosed& closed);
Outcome apply(Transition& now, const MenusInspected& inspected);

// windows.cpp

Outcome apply(Transition& now, const PopupDismissed& dismissed);
Outcome apply(Transition& now, const WindowClosed& closed);
Outcome apply(Transition& now, const WindowResized& resized);
/// Changes of one element's size that follow each other are one step.
Outcome recordResize(Transition& now, ElementId element, steps::Resize resize);

} // namespace reprise::capture
