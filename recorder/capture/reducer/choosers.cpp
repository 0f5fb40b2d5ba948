#include "recorder/capture/reducer/rules.h"

namespace reprise::capture {

Outcome apply(Transition& now, const ChooserInput& /*input*/) {
    endPress(now.state);
    return Outcome::PartOfChoice;
}

Outcome apply(Transition& now, const ComboItemChosen& chosen) {
    const ElementFacts& combo = chosen.combo;
    if (chosen.namesakes != 1)
        return record(now, steps::Gap{"Chose " + chosen.quotedItem + ", which " + combo.description() +
                                      " lists more than once"});
    if (const std::optional<Edit>& edit = now.state.draft.edit; edit && !edit->hasChanged())
        cancelEdit(now);
    // The click that has opened a cell's editor is part of this step.
    if (isDraftingOn(now.state, combo.subject()))
        dropDraft(now);
    return record(now, steps::Select{combo.target(), chosen.item});
}

Outcome apply(Transition& now, const FileDialogClosed& closed) {
    if (closed.paths.empty())
        return record(now, steps::ChooseFile{.approve = false});
    if (closed.paths.size() == 1)
        return record(now, steps::ChooseFile{.path = closed.paths.front()});
    return record(now, steps::ChooseFile{.path = closed.paths});
}

} // namespace reprise::capture
