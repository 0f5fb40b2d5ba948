#include "palette/pages/step_strips.h"

#include "formats/base/text.h"

namespace reprise::palette {
namespace {

std::optional<StepPlace> firstCheckToAccept(const std::vector<ShownStep>& steps) {
    for (const ShownStep& step : steps)
        for (std::size_t index = 0; index < step.checks.size(); ++index)
            if (step.checks[index].mayAcceptShown)
                return StepPlace{step.position, index};
    return std::nullopt;
}

} // namespace

AcceptStrip::AcceptStrip(Remote& remote) : remote_(remote) {
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    text_ = addLabel(row, "text");
    row->setStretch(0, 1);
    addButton(row, "Accept what it shows", "Have the check expect what the app shows now. It can be undone",
              [this] {
                  remote_.send(command::AcceptShown{failed_, remote_.state().rev});
              });
}

void AcceptStrip::refresh() {
    const PaletteState& state = remote_.state();
    const std::optional<StepPlace> failed = firstCheckToAccept(state.steps);
    failed_ = failed.value_or(StepPlace());
    text_->setText("Check " + toQt(failed_.number()) + " failed. Is the app right?");
    setVisible(failed && state.isIdle() && state.appRuns());
}

RedoQuestion::RedoQuestion(Remote& remote) : remote_(remote) {
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    text_ = addLabel(column, "warning");
    QHBoxLayout* row = addRow(column);
    row->addStretch();
    addButton(row, "Cancel", "Change nothing", [this] { hide(); });
    drop_ = addButton(
        row, {}, "Undo brings them back",
        [this] {
            hide();
            remote_.send(redo_);
        },
        "primary");
    hide();
}

void RedoQuestion::ask(std::size_t from) {
    const PaletteState& state = remote_.state();
    const std::size_t count = state.steps.back().position + 1 - from;
    redo_ = {from, state.rev};
    const QString later = count == 1   ? ", the last one"
                          : count == 2 ? " and the step after it"
                                       : " and the " + toQt(counted(count - 1, "step")) + " after it";
    text_->setText(QString("This drops step %1%2. Insert here drops nothing.").arg(from + 1).arg(later));
    drop_->setText("Drop " + toQt(counted(count, "step")));
    show();
}

void RedoQuestion::refresh() {
    if (remote_.state().rev != redo_.seenRev || !remote_.state().isIdle())
        hide();
}

} // namespace reprise::palette
