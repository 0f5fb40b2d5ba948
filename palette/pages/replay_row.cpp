#include "palette/pages/replay_row.h"

namespace reprise::palette {

ReplayRow::ReplayRow(Remote& remote) : remote_(remote) {
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->setSpacing(4);
    replay_ = addButton(row, "Replay", "Reset the app and replay every step",
                        [this] { remote_.send(command::Replay{}); });
    replay_->setIcon(icon(Glyph::Play));
    fromHere_ = addButton(row, "From here", "Replay from the selected step, with the app as it is now",
                          [this] { remote_.send(command::Replay{selected_}); });
    pause_ = addButton(row, "Continue", "Pause or continue the replay",
                       [this] { remote_.send(command::SetPaused{!remote_.state().replay.paused}); });
    // Its text changes, and Next must not move.
    pause_->setFixedWidth(76);
    next_ = addButton(row, "Next", "Do one step", [this] { remote_.send(command::RunNextStep{}); });
    stop_ = addButton(row, "Stop", "Stop the replay", [this] { remote_.send(command::StopReplay{}); });
    row->addStretch();
    addSpeedSwitch(row);
    setFixedHeight(28);
}

void ReplayRow::addSpeedSwitch(QBoxLayout* row) {
    auto* frame = new QFrame;
    frame->setObjectName("speed");
    row->addWidget(frame);
    auto* segments = new QHBoxLayout(frame);
    segments->setContentsMargins(1, 1, 1, 1);
    segments->setSpacing(0);
    const auto add = [&](ReplaySpeed speed, const QString& text, const QString& tip) {
        QPushButton* button = addButton(
            segments, text, tip, [this, speed] { remote_.send(command::SetSpeed{speed}); }, "segment");
        button->setCheckable(true);
        button->setAutoExclusive(true);
        speeds_[speed] = button;
    };
    add(ReplaySpeed::Fast, "Fast", "Replay as fast as the app goes");
    add(ReplaySpeed::Slow, "Slow", "Replay with a pause before each step");
    add(ReplaySpeed::Stepwise, "Stepwise", "Replay one step for each press of Next");
}

void ReplayRow::refresh(std::optional<std::size_t> selected) {
    const PaletteState& state = remote_.state();
    const ReplayProgress& replay = state.replay;
    selected_ = selected;
    for (QPushButton* button : {replay_, fromHere_})
        button->setVisible(!replay.running);
    for (QPushButton* button : {pause_, next_, stop_})
        button->setVisible(replay.running);
    replay_->setEnabled(state.isIdle() && !state.steps.empty() && state.canReset());
    fromHere_->setEnabled(selected && state.appRuns());
    pause_->setText(replay.paused ? "Continue" : "Pause");
    pause_->setEnabled(!state.proving);
    next_->setEnabled(replay.paused);
    speeds_.at(replay.speed)->setChecked(true);
}

} // namespace reprise::palette
