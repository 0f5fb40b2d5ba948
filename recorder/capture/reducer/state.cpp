#include "recorder/capture/reducer/state.h"

namespace reprise::capture {

Awaited awaitedIn(const State& state) {
    Awaited awaited;
    if (state.draft.edit && state.draft.edit->awaitsValue)
        awaited.editedField = state.draft.edit->control;
    if (state.press && state.press->phase == LastPress::Phase::AwaitsEffect)
        awaited.clicked = state.press->element;
    if (state.keyOnCell)
        awaited.cell = state.keyOnCell->cell;
    if (state.choice)
        awaited.combo = state.choice->combo;
    return awaited;
}

ElementId pressedIn(const State& state) {
    return state.press && state.press->phase == LastPress::Phase::Down ? state.press->element
                                                                       : ElementId::None;
}

std::vector<ElementId> elementsIn(const State& state) {
    std::vector<ElementId> elements{state.draft.subject, state.draft.cancelledEditor, state.lastSubject,
                                    state.scrolled};
    if (state.draft.edit)
        elements.push_back(state.draft.edit->control);
    if (state.press)
        elements.push_back(state.press->element);
    if (state.keyOnCell)
        elements.push_back(state.keyOnCell->cell);
    if (state.draft.run)
        elements.push_back(state.draft.run->focus);
    if (state.choice)
        elements.push_back(state.choice->combo);
    return elements;
}

} // namespace reprise::capture
