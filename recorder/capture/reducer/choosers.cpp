#include "recorder/capture/reducer/rules.h"

namespace reprise::capture {

Outcome apply(Transition& now, const ChooserInput& input) {
    endPress(now.state);
    hoverOver(now, input.revealedBy());
    return Outcome::PartOfChoice;
}

Outcome apply(Transition& now, const ChoiceClicked& clicked) {
    if (!clicked.bySpace)
        return record(now, steps::Click{.target = clicked.target, .modifiers = modifierNames(clicked.held)});
    // A list makes the row under the pointer its current one.
    record(now, steps::Hover{clicked.target});
    return record(now, steps::Press{.keys = "Space", .window = popupWindow()});
}

Outcome apply(Transition& now, const TrayUsed& used) {
    if (!used.path.empty())
        return record(now, steps::ContextMenu{used.target, used.path});
    const Outcome outcome = record(now, steps::Click{.target = used.target, .button = used.button});
    return used.leavesMenu ? record(now, steps::Press{.keys = escapeChord}) : outcome;
}

Outcome apply(Transition& now, const ComboItemChosen& chosen) {
    const ElementFacts& combo = chosen.combo;
    steps::Click onRow{{.role = Role::List, .window = popupWindow()}};
    if (chosen.namesakes == 1 && !chosen.item.empty())
        onRow.target.item = chosen.item;
    else
        onRow.target.row = chosen.row;
    if (chosen.namesakes != 1 && combo.isInCell())
        return record(now, steps::Gap{"Chose " + chosen.quotedItem + ", which " + combo.description() +
                                      " lists more than once"});
    if (chosen.namesakes != 1)
        return record(now, onRow);

    // What has opened the list is part of this step.
    std::vector<Action> literal;
    if (std::optional<Edit>& edit = now.state.draft.edit; edit && edit->control == combo.id)
        literal = std::exchange(edit->afterwards, {});
    if (const std::optional<Edit>& edit = now.state.draft.edit;
        edit && !edit->hasChanged() && edit->afterwards.empty())
        cancelEdit(now);
    // So is the click that has opened a cell's editor.
    if (isDraftingOn(now.state, combo.subject()))
        dropDraft(now);
    // `select` leaves a combo alone that shows the item already, and an app may act on every choice.
    const bool isChosenAgain = !literal.empty() && combo.value() == Value(chosen.item);
    literal.emplace_back(onRow);
    if (isChosenAgain) {
        for (const Action& action : literal)
            record(now, action);
        return Outcome::Recorded;
    }
    record(now, steps::Select{combo.target(), chosen.item});
    if (literal.size() > 1)
        now.state.draft.literal = literal;
    if (chosen.appliesAtOnce && !combo.isInCell())
        now.state.choice = PendingChoice{combo.id, chosen.item, std::move(literal)};
    return Outcome::Recorded;
}

void verifyChoice(Transition& now, const std::optional<std::string>& shown) {
    const std::optional<PendingChoice> choice = std::exchange(now.state.choice, std::nullopt);
    if (!choice || !shown || *shown == choice->item || !draftAs<steps::Select>(now.state))
        return;
    // The combo only runs commands, or the choice has changed its texts. A replayed `select` would fail.
    dropDraft(now);
    for (const Action& action : choice->literal)
        record(now, action);
}

Outcome apply(Transition& now, const ComboListLeft& /*left*/) {
    // No step opens the list of a cell's editor. Any other has taken the focus, which may matter.
    if (const std::optional<Edit>& edit = now.state.draft.edit; edit && edit->inCell)
        return Outcome::MenuLeft;
    return apply(now, PopupDismissed{});
}

Outcome apply(Transition& now, const FileDialogClosed& closed) {
    if (closed.paths.empty())
        return record(now, steps::ChooseFile{.approve = false});
    const TextOrList path = closed.paths.size() == 1 ? TextOrList(closed.paths.front()) : closed.paths;
    return record(now, steps::ChooseFile{.path = path, .filter = closed.filter});
}

} // namespace reprise::capture
