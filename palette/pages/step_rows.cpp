#include "palette/pages/step_rows.h"

namespace reprise::palette {
namespace {

/// What is special about the step, and what to do about it.
QString adviceFor(const ShownStep& step) {
    if (step.isGap)
        return "Gap: a replay stops here. Delete it. If it matters, do it another way with Insert here.";
    if (step.isFragile && step.countsElements)
        return "Fragile: it counts to its target. Give that a name in the app, then use Pick target.";
    if (step.isFragile)
        return step.checks.empty()
                   ? "Fragile: it goes by position. Add a check of its result, so that a miss fails the test."
                   : "Fragile: it goes by position. If the layout changes, record it again.";
    return step.isLink ? "Linked: each run reads its own value here." : "";
}

} // namespace

Row::Mark markOf(ShownPart::Outcome outcome) {
    switch (outcome) {
    case ShownPart::Outcome::Passed:
        return Row::Passed;
    case ShownPart::Outcome::Failed:
        return Row::Failed;
    case ShownPart::Outcome::NotRun:
        break;
    }
    return Row::None;
}

StepRows stepRowsOf(const PaletteState& state) {
    StepRows list;
    std::string group;
    for (const ShownStep& step : state.steps) {
        const std::size_t firstRow = list.rows.size();
        const auto add = [&](Row row, const StepPlace& place, const ShownPart& part) {
            row.index = list.places.size();
            row.grouped = !step.group.empty();
            row.mark = markOf(part.outcome);
            if (row.mark == Row::Failed && !step.isGap)
                row.remark = capitalised(toQt(part.failure.empty() ? step.failure : part.failure));
            list.rows.push_back(std::move(row));
            list.places.push_back(place);
        };
        if (!step.group.empty() && step.group != group)
            add({.kind = Row::Heading, .sentence = toQt(step.group)}, {step.position}, {});
        group = step.group;

        // The sentence of a step that is one check is that check's sentence, so one row does for both.
        const bool oneRow = isOneCheck(step) && step.action.say.empty();
        add({.number = QString::number(step.position + 1),
             .sentence = toQt(step.action.sentence),
             .remark = adviceFor(step),
             .author = step.author,
             .tone = step.isGap       ? Row::Blocking
                     : step.isFragile ? Row::Warning
                                      : Row::Plain},
            {step.position}, oneRow ? step.checks.front() : step.action);
        if (state.replay.running && state.replay.ofRecording && state.replay.step == step.position + 1)
            list.rows.back().mark = Row::Current;
        list.rows[firstRow].followsNewSteps = state.joinsBefore == step.position;
        for (std::size_t index = 0; !oneRow && index < step.checks.size(); ++index) {
            const StepPlace place{step.position, index};
            add({.kind = Row::Check,
                 .number = toQt(place.number()),
                 .sentence = claimOf(step.checks[index].sentence)},
                place, step.checks[index]);
        }
    }
    return list;
}

} // namespace reprise::palette
