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
/// Keys, turns of the wheel and changes of size that follow within this time are the same step.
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
Outcome apply(Transition& now, const ValueSettled& settled);

// literal_edit.cpp

void noteInput(Edit& edit, EditInput input);
/// The last press has turned out to be a double click or a drag.
void reviseLastInput(Edit& edit, Action action);
/// The clicks and keys that have led to the edit's value, less its `afterwards`. What was typed and erased is
/// not among them. Empty if they cannot be told or must not be stored.
std::vector<Action> literalOf(const StepDraft& draft);

// key_runs.cpp
/// A key that is no part of editing a value. It joins the run of keys in the draft, or starts one.
Outcome recordKey(Transition& now, const KeyPressed& pressed, ElementId subject = ElementId::None);
bool canBeReplayed(const std::string& chord);
/// As the `keys` of a `press` step.
std::string joinedChords(const Strings& chords);
/// One key as a step. Without a focus that can be named well, it names the window.
Action keyAction(const std::string& chord, const std::optional<Focus>& focus,
                 const Lazy<std::string>& window);
/// The keys that are down as a mouse button goes down. One that is no modifier ceases to be a step.
Strings takeHeldKeys(Transition& now, HeldKeys modifiers);
Outcome apply(Transition& now, const KeyReleased& released);

// keyboard.cpp
Outcome apply(Transition& now, const Pasting& pasting);

void followCellEditor(Transition& now, const std::optional<ElementFacts>& editor);

/// Whether a key in a control that holds a value is among the edit's `afterwards`.
bool keepsKeyAsStep(const ElementFacts& control, const Key& key);
Outcome apply(Transition& now, const KeyPressed& pressed);
Outcome apply(Transition& now, const ShortcutPressed& shortcut);
Outcome apply(Transition& now, const MenuKeyPressed& pressed);

// pointing.cpp

Strings modifierNames(HeldKeys held);
/// `own` is the element's target. If that is only a number, the point is measured in something with a name.
Target atPoint(const ElementFacts& element, Target own, Position position);
/// The element's target, with the place in it if that matters.
Target placeIn(const ElementFacts& element, Position position);
/// Records the hover, if there is one.
void hoverOver(Transition& now, const std::optional<Revealer>& revealer);
bool isFarFrom(Position start, Position end, const Settings& settings);
/// A single click of the left button, with no modifier.
bool isPlain(const steps::Click& click);
steps::Expand expansion(Target target, bool expands);

// press.cpp, release.cpp, drag.cpp and wheel.cpp

/// The next release does not belong to the last press.
void endPress(State& state);
Outcome verifyClick(Transition& now, const std::optional<ClickedElement>& clicked);
/// A drag onto the destination. If there is none, a drag by the distance from the press to `end`.
steps::Drag dragOf(const LastPress& press, const std::optional<Destination>& destination, Position end,
                   const Settings& settings);

Outcome apply(Transition& now, const PointerPressed& pressed);
/// Whether the pointer has gone far enough from the press, at any time, to be dragging.
bool hasMoved(const LastPress& press, Position end, const Settings& settings);
Outcome apply(Transition& now, const PressCutOff& cutOff);
Outcome apply(Transition& now, const PointerRested& rested);
Outcome apply(Transition& now, const PointerDragged& dragged);
Outcome apply(Transition& now, const PointerReleased& released);
Outcome apply(Transition& now, const Dropped& dropped);
Outcome apply(Transition& now, const WheelTurned& turned);

// swipes.cpp and touch.cpp

/// The swipe exactly as it was made, from `start` until it was let go at `end`.
steps::Swipe literalSwipe(Target target, const FingerPath& path, Milliseconds start, Milliseconds end,
                          const Settings& settings);
/// Nothing unless the release ends a swipe or a flick with the mouse. `wasDown` tells that its press is the
/// draft.
std::optional<Outcome> releaseSwipe(Transition& now, const PointerReleased& released, bool wasDown);
Outcome apply(Transition& now, const TouchBegan& began);
Outcome apply(Transition& now, const TouchEnded& ended);

// choosers.cpp and menus.cpp

Outcome apply(Transition& now, const ChooserInput& input);
Outcome apply(Transition& now, const ChoiceClicked& clicked);
Outcome apply(Transition& now, const TrayUsed& used);
Outcome apply(Transition& now, const ComboItemChosen& chosen);
void verifyChoice(Transition& now, const std::optional<std::string>& shown);
Outcome apply(Transition& now, const ComboListLeft& left);
Outcome apply(Transition& now, const FileDialogClosed& closed);
Outcome apply(Transition& now, const MenuOpened& opened);
Outcome apply(Transition& now, const MenuEntryChosen& chosen);
Outcome apply(Transition& now, const MenusClosed& closed);
Outcome apply(Transition& now, const MenuBarLeft& left);
Outcome apply(Transition& now, const MenusInspected& inspected);

// windows.cpp

Outcome apply(Transition& now, const PopupDismissed& dismissed);
Outcome apply(Transition& now, const WindowClosed& closed);
Outcome apply(Transition& now, const WindowResized& resized);
/// Changes of one element's size that follow each other are one step.
Outcome recordResize(Transition& now, ElementId element, steps::Resize resize);

} // namespace reprise::capture
