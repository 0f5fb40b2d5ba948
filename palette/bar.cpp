#include "palette/bar.h"

#include <QPainter>

namespace reprise::palette {
namespace {

const char* lookOf(Notice::Kind kind) {
    switch (kind) {
    case Notice::Kind::Good:
        return "good";
    case Notice::Kind::Error:
        return "error";
    case Notice::Kind::Info:
        break;
    }
    return "info";
}

QString keysOf(wire::PaletteShortcut shortcut) {
    return std::ranges::find(wire::shortcutBindings, shortcut, &wire::ShortcutBinding::shortcut)->keys;
}

} // namespace

Bar::Bar(Remote& remote, const Callback& toggleSteps, const Callback& resized)
    : remote_(remote), column_(new QVBoxLayout(this)), suggestions_(new Choices("+")) {
    column_->setContentsMargins(margin, 7, margin, 8);
    column_->setSpacing(6);
    QHBoxLayout* row = addRow(column_);
    row->setSpacing(2);
    row->addSpacing(12);
    const auto add = [&](wire::PaletteShortcut shortcut, const QString& text, const QString& tip,
                         const QIcon& picture, const Callback& action, const char* look) {
        QPushButton* button = addButton(row, text, tipWithKeys(tip, keysOf(shortcut)), action, look);
        buttonsByShortcut_[shortcut] = button;
        button->setIcon(picture);
        button->setObjectName(text.toLower());
        button->setCheckable(text != "Done");
        // The host's state decides whether it is checked, so undo what the click did.
        connect(button, &QPushButton::clicked, button, [button](bool on) { button->setChecked(!on); });
        return button;
    };
    record_ = add(
        wire::PaletteShortcut::Record, "Record", "Record what you do in the app, or pause",
        icon(Glyph::Record, &Theme::recording), [this] { remote_.send(command::ToggleRecording{}); }, "flat");
    record_->setFixedWidth(108);
    check_ = add(
        wire::PaletteShortcut::Check, "Check", "Point at something in the app, to check it", {},
        [this] {
            const bool cancels = remote_.state().picking == PickPurpose::Check;
            remote_.send(command::Pick{cancels ? PickPurpose::None : PickPurpose::Check});
        },
        "flat");
    steps_ = add(
        wire::PaletteShortcut::Steps, "Steps", "Show, edit and replay the steps", {},
        [this, toggleSteps] { QMetaObject::invokeMethod(this, toggleSteps, Qt::QueuedConnection); }, "flat");
    restart_ = addButton(
        row, "Restart", "Restart the app: quit it and start it again with the same home, as a step",
        [this] { remote_.send(command::RestartApp{}); }, "flat");
    restart_->setObjectName("restart");
    row->addStretch();
    done_ = add(
        wire::PaletteShortcut::Done, "Done", "Finish the recording and save it as a test",
        icon(Glyph::Done, &Theme::onAccent), [this] { remote_.send(command::Done{}); }, "primary");
    QHBoxLayout* line = addRow(column_);
    status_ = addLabel(line, "quiet");
    line->setStretch(0, 1);
    more_ = addButton(
        line, {}, "Something changed. Show what could be checked",
        [this, resized] {
            unfolded_ = remote_.state().suggestions;
            resized();
        },
        "link");
    status_->setObjectName("status");
    status_->setWordWrap(false);
    notice_ = addLabel(column_, "info");
    notice_->setObjectName("notice");
    suggestions_->setToolTip("Something changed. Click to check it");
    column_->addWidget(suggestions_);
}

QString Bar::status() const {
    const PaletteState& state = remote_.state();
    if (state.picking == PickPurpose::Check)
        return "Click what you want to check. Esc cancels.";
    if (state.picking != PickPurpose::None)
        return "Click the element in the app. Esc cancels.";
    if (state.proving)
        return "Proving the test…";
    if (state.replay.running && state.replay.step == 0)
        return "Getting the app ready…";
    if (state.replay.running)
        return QString(state.replay.paused ? "Paused before step %1." : "Replaying step %1…")
            .arg(state.replay.step);
    if (state.replaying)
        return "The agent is replaying…";
    if (!state.draft.empty())
        return toQt(state.draft + "…");
    const std::size_t first = state.steps.empty() ? 0 : state.steps.front().position;
    const std::size_t soFar =
        state.joinsBefore ? std::max(*state.joinsBefore, first) - first : state.steps.size();
    if (soFar == 0)
        return state.recording ? "Use the app. Each thing you do becomes a step."
                               : "Press Record, then use the app.";
    const ShownStep& last = state.steps.at(soFar - 1);
    if (last.checks.empty())
        return QString(last.isFragile ? "%1. Fragile: %2" : "%1. %2")
            .arg(last.position + 1)
            .arg(toQt(last.action.sentence));
    return toQt(StepPlace{last.position, last.checks.size() - 1}.number() + " " +
                last.checks.back().sentence);
}

qsizetype Bar::showSuggestions(const std::vector<ShownOffer>& offers, int room) {
    constexpr int suggestionHeight = 28;
    const int fitting = std::max(0, (room - barHeight - 4) / suggestionHeight);
    const QStringList claims = claimsOf(offers).mid(0, offers == unfolded_ ? -1 : fitting);
    suggestions_->offer(
        claims, [this, offers](int index) { remote_.send(command::AddCheck{offers.at(index).offer}); });
    const qsizetype folded = std::ssize(offers) - claims.size();
    more_->setText(QString(folded == 1 ? "+ %1 check" : "+ %1 checks").arg(folded));
    more_->setVisible(folded > 0);
    return folded;
}

void Bar::refresh(bool stepsShown, bool showsSuggestions, int room) {
    const PaletteState& state = remote_.state();
    const bool canUseApp = state.isIdle() && state.appRuns();
    const bool recording = state.recording && canUseApp;
    record_->setText(recording ? "Recording" : "Record");
    record_->setChecked(recording);
    record_->setEnabled(canUseApp);
    check_->setChecked(state.picking == PickPurpose::Check);
    check_->setEnabled(canUseApp || (state.appRuns() && state.replay.takesChecks()));
    steps_->setChecked(stepsShown);
    done_->setEnabled(state.isIdle() && (recording || !state.steps.empty()));
    restart_->setVisible(state.appIsFresh);
    restart_->setEnabled(state.isIdle());

    const bool suggests = recording && showsSuggestions && state.picking == PickPurpose::None;
    const qsizetype folded = showSuggestions(suggests ? state.suggestions : std::vector<ShownOffer>(), room);

    const QString line = status();
    const int lineWidth = contentWidth - 6 - (folded > 0 ? more_->sizeHint().width() : 0);
    status_->setText(status_->fontMetrics().elidedText(line, Qt::ElideRight, lineWidth));
    status_->setToolTip(plainTip(line));
    setLook(status_, state.steps.empty() && state.draft.empty() ? "quiet" : "text");

    const Notice notice = state.notice.value_or(Notice());
    notice_->setText(toQt(notice.text).left(600));
    notice_->setVisible(state.notice.has_value());
    setLook(notice_, lookOf(notice.kind));
}

void Bar::press(wire::PaletteShortcut shortcut) {
    buttonsByShortcut_.at(shortcut)->click();
}

void Bar::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(theme().line);
    // A grip, to show that it can be dragged.
    for (const int x : {margin + 1, margin + 6})
        for (const int y : {-5, 0, 5})
            painter.drawEllipse(QPointF(x, record_->geometry().center().y() + y + 1), 1.3, 1.3);
}

} // namespace reprise::palette
