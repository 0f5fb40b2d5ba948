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
        row, "Accept", "Make these changes. It can be undone",
        [this] { remote_.send(command::AcceptRepairs{remote_.state().rev}); }, "primary");
    acceptUnsure_ = addButton(row, "Accept anyway",
                              "Make these changes, also those that are unsure. It can be undone", [this] {
                                  remote_.send(command::AcceptRepairs{remote_.state().rev, true});
                              });
}

void RepairStrip::refresh() {
    constexpr qsizetype mostShown = 4;
    const PaletteState& state = remote_.state();
    // Only a few fit, so those that need reading come first.
    std::vector<ShownRepair> repairs = state.repairs;
    std::ranges::stable_sort(repairs, {}, &ShownRepair::isSure);
    QStringList lines;
    for (const ShownRepair& repair : repairs)
        lines << QString("%1. %2 (%3)")
                     .arg(QString::number(repair.step), toQt(repair.sentence), toQt(repair.judgement));
    text_->setToolTip(lines.size() > mostShown ? plainTip(lines.join(u'\n')) : QString());
    if (lines.size() > mostShown)
        lines = lines.first(mostShown) << QString("… and %1 more").arg(lines.size() - mostShown);
    const bool mayAccept = !repairs.empty() && state.repairsAreWhole;
    if (!repairs.empty() && !mayAccept)
        lines.prepend("The test still fails after these changes:");
    text_->setText(lines.isEmpty() ? "Has the app changed?" : lines.join(u'\n'));
    repair_->setVisible(!mayAccept);
    accept_->setVisible(mayAccept && repairs.front().isSure);
    acceptUnsure_->setVisible(mayAccept && !repairs.front().isSure);
    setVisible(state.isIdle() &&
               (!lines.isEmpty() || std::ranges::any_of(state.steps, &ShownStep::lostTarget)));
}

} // namespace reprise::palette
