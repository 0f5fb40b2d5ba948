#include "recorder/capture/reducer/rules.h"

namespace reprise::capture {
namespace {

bool isOnDialogButton(const Step& step) {
    const Target* target = step.target();
    return target && target->role == Role::Button && target->windowName().kind == WindowKind::Dialog;
}

} // namespace

void beginDraft(Transition& now, Action action, ElementId subject) {
    finishDraft(now);
    if (isOnDialogButton(Step{action}))
        now.effects.emplace_back(ReadNewValues{});
    now.state.draft.subject = subject;
    reviseDraft(now, std::move(action));
}

void reviseDraft(Transition& now, Action action) {
    now.effects.emplace_back(StopTimer{});
    now.state.draft.action = std::move(action);
    showDraft(now);
}

void dropDraft(Transition& now) {
    now.state.draft.action.reset();
    now.state.draft.run.reset();
    now.state.draft.literal.clear();
    showDraft(now);
}

void showDraft(Transition& now) {
    ShowDraft shown;
    const std::optional<Edit>& edit = now.state.draft.edit;
    if (auto action = currentAction(now.state))
        shown.step = Step{std::move(*action)};
    else if (edit && !edit->afterwards.empty())
        shown.step = Step{edit->afterwards.front()};
    now.effects.emplace_back(std::move(shown));
}

void finishDraft(Transition& now) {
    State& state = now.state;
    std::vector<AddStep> finished;
    if (std::optional<Action> action = currentAction(state)) {
        const bool isEdit = state.draft.edit && state.draft.edit->hasChanged();
        finished.push_back({.step = {.action = *action, .waive = state.draft.waive},
                            .literal = isEdit ? literalOf(state.draft) : state.draft.literal,
                            .uncommittedEditor = state.draft.cancelledEditor});
        if (finished.back().literal == std::vector{*action})
            finished.back().literal.clear();
        if (isEdit && state.draft.edit->inCell && !state.draft.edit->commits)
            finished.back().uncommittedEditor = state.draft.edit->control;
    }
    if (state.draft.edit)
        for (const Action& action : state.draft.edit->afterwards)
            finished.push_back({{action}});
    endEdit(state);
    if (state.draft.subject != ElementId::None)
        state.lastSubject = state.draft.subject;
    state.draft = {};
    now.effects.emplace_back(StopTimer{});
    for (AddStep& added : finished) {
        added.subject = state.lastSubject;
        now.effects.emplace_back(std::move(added));
    }
    if (!finished.empty())
        now.effects.emplace_back(DraftFinished{});
}

void finishDraftAfter(Transition& now, Milliseconds delay) {
    now.effects.emplace_back(StartTimer{delay});
}

Outcome record(Transition& now, Action action, ElementId subject) {
    beginDraft(now, std::move(action), subject);
    finishDraftAfter(now, briefDelay);
    return Outcome::Recorded;
}

Outcome replaceDraft(Transition& now, Action action) {
    reviseDraft(now, std::move(action));
    finishDraftAfter(now, briefDelay);
    return Outcome::Recorded;
}

bool isDrafting(const State& state) {
    return state.draft.action && !state.draft.edit;
}

bool isDraftingOn(const State& state, ElementId subject) {
    return isDrafting(state) && state.draft.subject == subject;
}

Outcome apply(Transition& now, const TimerExpired& timer) {
    // A cell whose editor has opened is about to be typed into, and the click is part of that.
    if (now.state.draft.edit || !timer.editorIsOpen)
        finishDraft(now);
    return Outcome::NothingNew;
}

Outcome apply(Transition& now, const Flush& /*flush*/) {
    now.state.heldKey.reset();
    finishDraft(now);
    return Outcome::NothingNew;
}

} // namespace reprise::capture
