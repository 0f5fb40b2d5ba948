#include "palette/pages/repair_strip.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>

namespace reprise::palette {
namespace {

bool hasLostTarget(const json::value& step) {
    const std::string reason = textAt(objectAt(step.as_object(), "result"), "reason");
    return reason == "NOT_FOUND" || reason == "AMBIGUOUS" || reason == "NOT_ACTIONABLE";
}

} // namespace

RepairStrip::RepairStrip(Remote& remote) : remote_(remote) {
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    text_ = addLabel(row, "text");
    row->setStretch(0, 1);
    repair_ =
        addButton(row, "Repair",
                  "Replay, and look for what has replaced each lost target. Nothing changes yet", [this] {
                      remote_.play("recording", {{"op", "repair"}});
                  });
    accept_ = addButton(
        row, "Accept", "Use these targets. It can be undone",
        [this] {
            remote_.play("recording",
                         {{"op", "repair"}, {"apply", true}, {"rev", numberAt(remote_.view(), "rev")}});
        },
        "primary");
}

void RepairStrip::refresh() {
    constexpr qsizetype mostShown = 6;
    const json::object& view = remote_.view();
    const json::object& proposal = objectAt(view, "proposal");
    QStringList lines;
    if (numberAt(proposal, "rev") == numberAt(view, "rev") &&
        numberAt(proposal, "recording") == numberAt(view, "recording"))
        for (const auto& repair : arrayAt(proposal, "repairs"))
            lines << QString("%1. %2")
                         .arg(numberAt(repair.as_object(), "n"))
                         .arg(stringAt(repair.as_object(), "sentence"));
    if (lines.size() > mostShown)
        lines = lines.first(mostShown) << QString("… and %1 more").arg(lines.size() - mostShown);
    text_->setText(lines.isEmpty() ? "Has the app changed?" : lines.join(u'\n'));
    repair_->setVisible(lines.isEmpty());
    accept_->setVisible(!lines.isEmpty());
    const bool free = !flagAt(view, "replaying") && !flagAt(objectAt(view, "pace"), "running");
    setVisible(free && (!lines.isEmpty() || std::ranges::any_of(arrayAt(view, "steps"), hasLostTarget)));
}

} // namespace reprise::palette
