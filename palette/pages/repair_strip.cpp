#include "palette/pages/repair_strip.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>

namespace reprise::palette {

RepairStrip::RepairStrip(Remote& remote) : remote_(remote) {
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    text_ = addLabel(row, "text");
    row->setStretch(0, 1);
    repair_ = addButton(row, "Repair",
                        "Replay, and look for what has replaced each lost target. Nothing changes yet",
                        [this] { remote_.send(command::ProposeRepairs{}); });
    accept_ = addButton(
        row, "Accept", "Use these targets. It can be undone",
        [this] { remote_.send(command::AcceptRepairs{remote_.state().rev}); }, "primary");
}

void RepairStrip::refresh() {
    constexpr qsizetype mostShown = 6;
    const PaletteState& state = remote_.state();
    QStringList lines;
    for (const ShownRepair& repair : state.repairs)
        lines << QString("%1. %2").arg(repair.step).arg(toQt(repair.sentence));
    if (lines.size() > mostShown)
        lines = lines.first(mostShown) << QString("… and %1 more").arg(lines.size() - mostShown);
    text_->setText(lines.isEmpty() ? "Has the app changed?" : lines.join(u'\n'));
    repair_->setVisible(lines.isEmpty());
    accept_->setVisible(!lines.isEmpty());
    setVisible(state.isIdle() &&
               (!lines.isEmpty() || std::ranges::any_of(state.steps, &ShownStep::lostTarget)));
}

} // namespace reprise::palette
