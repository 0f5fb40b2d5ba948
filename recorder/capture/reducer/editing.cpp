#include "recorder/capture/reducer/rules.h"

#include <utility>

namespace reprise::capture {
namespace {

/// Each different password that is typed into a field gets an alias of its own.
std::string aliasOf(const Secret& password, const Edit& edit, const State& state) {
    return secretAlias(edit.nameOrId, [&](const std::string& alias) {
        const auto known = state.passwords.find(alias);
        return known == state.passwords.end() || known->second == password;
    });
}

Action actionOf(const Edit& edit, const State& state) {
    steps::Type type{.target = edit.target};
    if (const auto* password = std::get_if<Secret>(&edit.value))
        type.secret = aliasOf(*password, edit, state);
    else if (edit.onlySelects)
        return steps::Select{edit.target, std::get<std::string>(edit.value)};
    else
        type.text = std::get<std::string>(edit.value);
    // Typing into a cell always commits.
    if (edit.commits && !edit.inCell)
        type.commit = true;
    return type;
}

/// The whole text, if the app has emptied the field in answer to its last character, as a field for a code
/// does.
std::optional<Value> textSentBy(const Edit& edit, const Value& value) {
    if (!edit.lastKey || edit.lastKey->kind != KeyKind::Character || value != Value() ||
        edit.value == Value() || !edit.hasChanged() || edit.inCell)
        return std::nullopt;
    const std::string character =
        edit.lastKey->passwordCharacter.value_or(Secret(edit.lastKey->chord)).reveal();
    if (const auto* password = std::get_if<Secret>(&edit.value))
        return Secret(password->reveal() + character);
    return std::get<std::string>(edit.value) + character;
}

/// Whether the last key has neither changed nor selected the field's text, though it is meant to. Then the
/// app may have used it for something else.
bool wasPassedOn(const Key& key, const ElementFacts& field, const Value& unchanged) {
    return key.isEditingShortcut && !key.copies && unchanged != Value() && !field.hasSelection();
}

/// Whether the app has answered a choice with other items, as a choice of language does.
bool hasNewItems(const Edit& edit, const ElementFacts& combo) {
    const auto* before = std::get_if<std::string>(&edit.value);
    return edit.onlySelects && before && !before->empty() && !combo.offers(*before);
}

/// Whether a replay has its caret where this change was made. `type` leaves it at the end.
bool isAtReplayedCaret(const Edit& edit, const Value& value) {
    const Value& previous = edit.incomplete ? *edit.incomplete : edit.value;
    const auto* before = std::get_if<std::string>(&previous);
    const auto* after = std::get_if<std::string>(&value);
    return !edit.hasChanged() ||
           (before && after && (before->starts_with(*after) || after->starts_with(*before)));
}

} // namespace

Edit& beginEdit(Transition& now, const ElementFacts& control) {
    StepDraft& draft = now.state.draft;
    if (draft.edit && draft.edit->control == control.id) {
        continueEdit(now, *draft.edit);
        return *draft.edit;
    }
    // The click or key that led to this control stays in the draft, and gives way once the value changes.
    if (!isDraftingOn(now.state, control.subject()))
        finishDraft(now);
    now.effects.emplace_back(StopTimer{});
    draft.subject = control.subject();
    const std::optional<Value> value = control.value();
    return draft.edit.emplace(Edit{.control = control.id,
                                   .target = control.target(),
                                   .nameOrId = control.nameOrId(),
                                   .inCell = control.isInCell(),
                                   .onlySelects = control.onlySelects,
                                   .isPointedAt = control.isPointedAt(),
                                   .initial = value,
                                   .value = value.value_or(Value())});
}

void continueEdit(Transition& now, Edit& edit) {
    now.effects.emplace_back(StopTimer{});
    edit.awaitsValue = true;
    edit.lastKey.reset();
}

void commitEdit(Transition& now, Edit& edit) {
    State& state = now.state;
    edit.commits = true;
    edit.afterwards.clear();
    noteInput(edit, Key{.kind = KeyKind::Enter, .chord = "Enter"});
    edit.inputsInValue = edit.inputs ? edit.inputs->size() : 0;
    state.draft.literal = literalOf(state.draft);
    reviseDraft(now, actionOf(edit, state));
    finishDraftAfter(now, briefDelay);
    // The next input, even to the same field, is another gesture.
    endEdit(state);
    state.lastSubject = std::exchange(state.draft.subject, ElementId::None);
}

void cancelEdit(Transition& now) {
    StepDraft& draft = now.state.draft;
    if (draft.action && draft.edit && draft.edit->hasChanged())
        draft.cancelledEditor = draft.edit->control;
    draft.edit.reset();
    showDraft(now);
}

bool isEditing(const State& state, ElementId control) {
    return state.draft.edit && state.draft.edit->control == control;
}

std::optional<Action> currentAction(const State& state) {
    if (state.draft.edit && state.draft.edit->hasChanged())
        return actionOf(*state.draft.edit, state);
    return state.draft.action;
}

void endEdit(State& state) {
    const std::optional<Edit> edit = std::exchange(state.draft.edit, std::nullopt);
    if (!edit || !edit->hasChanged())
        return;
    if (const auto* password = std::get_if<Secret>(&edit->value))
        state.passwords.emplace(aliasOf(*password, *edit, state), *password);
}

void readEditedValue(Transition& now, const std::optional<ElementFacts>& field) {
    if (!now.state.draft.edit)
        return;
    Edit& edit = *now.state.draft.edit;
    if (!std::exchange(edit.awaitsValue, false) || !field)
        return;
    const std::optional<Value> value = field->value();
    if (!value)
        return;
    const std::optional<Key> keptKey =
        edit.lastKey && keepsKeyAsStep(*field, *edit.lastKey) ? edit.lastKey : std::nullopt;
    if (*value == edit.incomplete.value_or(edit.value)) {
        if (keptKey && wasPassedOn(*keptKey, *field, *value))
            finishDraft(now);
        return;
    }
    if (keptKey && hasNewItems(edit, *field))
        return finishDraft(now);
    // The app has acted on the last complete text. Typing this one anew would pass through others.
    const bool isOneCharacter = keptKey && (keptKey->isText() || keptKey->kind == KeyKind::Backspace);
    edit.incomplete =
        field->isIncomplete && isOneCharacter && isAtReplayedCaret(edit, *value) ? value : std::nullopt;
    if (edit.incomplete)
        return;
    edit.afterwards.clear();
    edit.inputsInValue = edit.inputs ? edit.inputs->size() : 0;
    if (std::optional<Value> sent = textSentBy(edit, *value)) {
        edit.value = std::move(*sent);
        now.state.draft.waive = {StrictRule::TypedValue};
        return finishDraft(now);
    }
    // The app has seen the change, even if the old value comes back. Nobody knows an old password, though.
    if (field->role == Role::Text && !edit.inCell)
        edit.initial.reset();
    edit.value = *value;
    showDraft(now);
}

Outcome apply(Transition& now, const ValueSettled& settled) {
    // The person has gone on meanwhile, so the last step has a value that it only passed through.
    if (!isEditing(now.state, settled.field.id))
        beginEdit(now, settled.field).initial.reset();
    beginEdit(now, settled.field);
    readEditedValue(now, settled.field);
    showDraft(now);
    return Outcome::NothingNew;
}

Outcome apply(Transition& now, const FieldInput& input) {
    if (!input.field.holdsValue())
        return Outcome::DisabledElement;
    beginEdit(now, input.field).inputs.reset();
    return Outcome::Recorded;
}

} // namespace reprise::capture
