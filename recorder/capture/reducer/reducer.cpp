#include "recorder/capture/reducer/rules.h"

namespace reprise::capture {
namespace {

Outcome apply(Transition& now, const InputHandled& handled) {
    readEditedValue(now, handled.editedField);
    followCellEditor(now, handled.cellEditor);
    verifyChoice(now, handled.comboItem);
    return verifyClick(now, handled.clicked);
}

Outcome apply(Transition& /*now*/, const InputPassed& passed) {
    return passed.outcome;
}

Outcome apply(Transition& now, const InputLost& lost) {
    return record(now, steps::Gap{lost.what + " where Reprise cannot follow"});
}

} // namespace

Reduction reduce(State state, const Gesture& gesture, const Settings& settings) {
    Transition now{std::move(state), settings};
    const Outcome outcome = std::visit([&](const auto& each) { return apply(now, each); }, gesture);
    return {std::move(now.state), std::move(now.effects), outcome};
}

} // namespace reprise::capture
