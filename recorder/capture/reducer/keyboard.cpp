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
    case KeyKind::Backspace:
    case KeyKind::Editing:
        return true;
    case KeyKind::Vertical:
        return !focus.completing && (!focus.element.isTextField() || focus.multiLine);
    case KeyKind::Enter:
        return focus.multiLine && !key.held.anyButShift();
    case KeyKind::Tab:
        return focus.multiLine && focus.keepsTab && !key.held.anyButShift();

    case KeyKind::F4:
        return focus.element.role == Role::Combo;
    case KeyKind::Modifier:
    case KeyKind::Escape:
    case KeyKind::F2:
    case KeyKind::Other:
        break;
    }
    return false;
}

/// The key is kept as a step until the value changes.
void editWithKey(Transition& now, const KeyPressed& pressed, const Focus& focus) {
    const ElementFacts& control = focus.element;
    Edit& edit = beginEdit(now, control);
    edit.lastKey = pressed.key;
    noteInput(edit, pressed.key);
    now.state.copiedInEdit = now.state.copiedInEdit || pressed.key.copies;
    if (!keepsKeyAsStep(control, pressed.key))
        return;
    auto* run = edit.afterwards.empty() ? nullptr : std::get_if<steps::Press>(&edit.afterwards.back());
    if (run)
        run->keys = joinedChords({run->keys, pressed.key.chord});
    else
        edit.afterwards.emplace_back(steps::Press{pressed.key.chord, edit.target});
}

/// Nothing if the key is no part of editing the value, and so is a step of its own.
std::optional<Outcome> pressInValue(Transition& now, const KeyPressed& pressed, const Focus& focus) {
    const Key& key = pressed.key;
    const ElementFacts& control = focus.element;
    if (editsValue(key, focus)) {
        editWithKey(now, pressed, focus);
        return Outcome::Recorded;
    }
    // Typing into a cell commits, so there only the value that the list leads to can be recorded.
    if (focus.completing && control.isInCell() && !isPlainEnter(key)) {
        beginEdit(now, control);
        return Outcome::Recorded;
    }
    if (focus.completing && !control.isInCell())
        return std::nullopt;
    if (std::optional<Edit>& edit = now.state.draft.edit;
        isPlainEnter(key) && edit && edit->control == control.id && edit->hasChanged() &&
        (!control.isIncomplete || edit->afterwards.empty()) &&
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

/// A view that a step gives the focus makes its first row the current one. A press on its scroll bar does
/// not.
void keepFocusingPress(Transition& now, const KeyPressed& pressed) {
    const ElementId scrolled = std::exchange(now.state.scrolled, ElementId::None);
    if (!pressed.focus || pressed.focus->element.id != scrolled || pressed.cell)
        return;
    if (const ElementFacts& view = pressed.focus->element; isViewRole(view.role))
        record(now, steps::Click{atPoint(view, view.target(), now.state.pressedAt)});
}

Outcome pressOnCell(Transition& now, const KeyPressed& pressed, const CurrentCell& cell) {
    const bool isCharacter = pressed.key.kind == KeyKind::Character;
    const bool mayEdit = !cell.readOnly && (isCharacter || pressed.key.kind == KeyKind::F2);
    // A click that has just made this cell current is part of typing into it.
    if (mayEdit && isCharacter && cell.editsOnTyping && isDraftingOn(now.state, cell.id) &&
        draftAs<steps::Click>(now.state))
        dropDraft(now);
    if (!mayEdit)
        return recordKey(now, pressed, cell.id);
    now.state.keyOnCell = KeyOnCell{cell.id, isCharacter, cell.target()};
    return record(now, keyAction(pressed.key.chord, pressed.focus, pressed.window), cell.id);
}

} // namespace

bool keepsKeyAsStep(const ElementFacts& control, const Key& key) {
    return !control.isInCell() && (control.role == Role::Text || control.role == Role::Combo) &&
           canBeReplayed(key.chord);
}

Outcome apply(Transition& now, const KeyPressed& pressed) {
    const std::optional<Focus>& focus = pressed.focus;
    if (pressed.key.kind == KeyKind::Modifier)
        return Outcome::ModifierKey;
    if (const std::optional<Key>& held = now.state.heldKey;
        held && pressed.key.isAutoRepeat && held->scanCode == pressed.key.scanCode)
        return Outcome::Recorded;
    now.state.heldKey.reset();
    keepFocusingPress(now, pressed);
    if (focus && focus->element.holdsValue() && !focus->needsThisKey) {
        if (const auto outcome = pressInValue(now, pressed, *focus))
            return *outcome;
    }
    if (focus && focus->element.role == Role::Password && pressed.key.isText())
        return Outcome::PasswordKey;
    now.state.copiedInEdit = now.state.copiedInEdit && !pressed.key.copies;
    if (pressed.cell)
        return pressOnCell(now, pressed, *pressed.cell);
    return recordKey(now, pressed);
}

Outcome apply(Transition& now, const Pasting& pasting) {
    if (pasting.fromThisApp && !now.state.copiedInEdit)
        return Outcome::NothingNew;
    std::string text = pasting.text();
    if (text.empty())
        return Outcome::NothingNew;
    now.state.copiedInEdit = false;
    return record(now, steps::SetClipboard{std::move(text)});
}

void followCellEditor(Transition& now, const std::optional<ElementFacts>& editor) {
    const std::optional<KeyOnCell> key = std::exchange(now.state.keyOnCell, std::nullopt);
    if (!key || !editor || !isDraftingOn(now.state, key->cell))
        return;
    Edit& edit = beginEdit(now, *editor);
    edit.target = key->target;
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
