#include "recorder/capture/reducer/rules.h"

#include "formats/base/keys.h"
#include "formats/base/refusal.h"

#include <utility>

namespace reprise::capture {
namespace {

bool isPlainEnter(const Key& key) {
    return key.kind == KeyKind::Enter && !key.held.anyButShift();
}

/// Whether the control takes the key to change its value, or to move within it.
bool editsValue(const Key& key, const Focus& focus) {
    switch (key.kind) {
    case KeyKind::Character:
    case KeyKind::Space:
    case KeyKind::Editing:
        return true;
    case KeyKind::Vertical:
        return !focus.element.isTextField() || focus.multiLine || focus.completing;
    case KeyKind::Enter:
        return focus.multiLine && !key.held.anyButShift();
    case KeyKind::Tab:
        return focus.multiLine && focus.keepsTab && !key.held.anyButShift();
    case KeyKind::Escape:
        return focus.completing;
    case KeyKind::F4:
        return focus.element.role == Role::Combo;
    case KeyKind::Modifier:
    case KeyKind::F2:
    case KeyKind::Other:
        break;
    }
    return false;
}

/// Nothing if the key is no part of editing the value, and so is a step of its own.
std::optional<Outcome> pressInValue(Transition& now, const Key& key, const Focus& focus) {
    const ElementFacts& control = focus.element;
    if (editsValue(key, focus)) {
        beginEdit(now, control).awaitsLineBreak = isPlainEnter(key);
        return Outcome::Recorded;
    }
    if (std::optional<Edit>& edit = now.state.draft.edit;
        isPlainEnter(key) && edit && edit->control == control.id && edit->hasChanged() &&
        (edit->inCell || (!edit->onlySelects && !edit->isPointedAt))) {
        commitEdit(now, *edit);
        return Outcome::Recorded;
    }
    if (!control.isInCell() || (!isPlainEnter(key) && key.kind != KeyKind::Escape))
        return std::nullopt;
    // The editor closes with nothing changed. A replay needs this key only if the draft opens the editor.
    cancelEdit(now);
    if (isDraftingOn(now.state, control.cell))
        return std::nullopt;
    return Outcome::NoEffect;
}

bool canBeReplayed(const std::string& chord) {
    try {
        parseKeys(chord);
        return true;
    } catch (const Refusal&) {
        return false;
    }
}

Action keyAction(const std::string& chord, const std::optional<Focus>& focus,
                 const Lazy<std::string>& window) {
    if (!canBeReplayed(chord))
        return steps::Gap{"Pressed " + chord};
    // With a target, the key finds the focus where it was, however the focus got there.
    if (focus && chord != escapeChord && !focus->element.isInCell() && focus->canBeTarget()) {
        if (Target target = focus->element.target(); !target.isFragile())
            return steps::Press{.keys = chord, .target = std::move(target)};
    }
    return steps::Press{.keys = chord, .window = window()};
}

Outcome pressOnCell(Transition& now, const KeyPressed& pressed, const CurrentCell& cell) {
    const bool isCharacter = pressed.key.kind == KeyKind::Character;
    const bool mayEdit = !cell.readOnly && (isCharacter || pressed.key.kind == KeyKind::F2);
    // A click that has just made this cell current is part of typing into it.
    if (mayEdit && isCharacter && cell.editsOnTyping && isDraftingOn(now.state, cell.id) &&
        draftAs<steps::Click>(now.state))
        dropDraft(now);
    if (mayEdit)
        now.state.keyOnCell = KeyOnCell{cell.id, isCharacter};
    return record(now, keyAction(pressed.key.chord, pressed.focus, pressed.window), cell.id);
}

} // namespace

Outcome apply(Transition& now, const KeyPressed& pressed) {
    const std::optional<Focus>& focus = pressed.focus;
    if (pressed.key.kind == KeyKind::Modifier)
        return Outcome::ModifierKey;
    if (focus && focus->element.holdsValue() && !focus->takesAnyKey) {
        if (const auto outcome = pressInValue(now, pressed.key, *focus))
            return *outcome;
    }
    if (focus && focus->element.role == Role::Password && pressed.key.isText())
        return Outcome::PasswordKey;
    if (pressed.cell)
        return pressOnCell(now, pressed, *pressed.cell);
    return record(now, keyAction(pressed.key.chord, focus, pressed.window));
}

void followCellEditor(Transition& now, const std::optional<ElementFacts>& editor) {
    const std::optional<KeyOnCell> key = std::exchange(now.state.keyOnCell, std::nullopt);
    if (!key || !editor || !isDraftingOn(now.state, key->cell))
        return;
    Edit& edit = beginEdit(now, *editor);
    edit.awaitsValue = false;
    if (key->typesText) {
        edit.initial.reset();
        showDraft(now);
    }
}

Outcome apply(Transition& now, const ShortcutPressed& shortcut) {
    return record(now, keyAction(shortcut.chord, std::nullopt, shortcut.window));
}

Outcome apply(Transition& now, const MenuKeyPressed& pressed) {
    return record(now, steps::Click{.target = pressed.element.target(), .button = MouseButton::Right});
}

} // namespace reprise::capture
