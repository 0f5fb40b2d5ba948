#include "palette/bar.h"

#include <QPainter>

namespace reprise::palette {

Bar::Bar(Remote& remote, const Action& toggleSteps, const Action& resized)
    : remote_(remote), column_(new QVBoxLayout(this)), suggestions_(new Choices("+")) {
    column_->setContentsMargins(margin, 7, margin, 8);
    column_->setSpacing(6);
    QHBoxLayout* row = addRow(column_);
    row->setSpacing(2);
    row->addSpacing(12);
    const auto add = [&](const QString& text, const QString& tip, const QIcon& picture, const Action& action,
                         const char* look) {
        QPushButton* button =
            addButton(row, text, tip + " (Ctrl+Alt+Shift+" + text.front() + ")", action, look);
        button->setIcon(picture);
        button->setObjectName(text.toLower());
        button->setCheckable(text != "Done");
        // What the host says decides whether it is on, not the click.
        connect(button, &QPushButton::clicked, button, [button](bool on) { button->setChecked(!on); });
        return button;
    };
    record_ = add(
        "Record", "Record what you do in the app, or pause", icon(Glyph::Record, &Theme::recording),
        [this] {
            remote_.send({{"op", "record"}});
        },
        "flat");
    record_->setFixedWidth(112);
    check_ = add(
        "Check", "Point at something in the app, to check it", icon(Glyph::Check),
        [this] {
            remote_.send(
                {{"op", "pick"}, {"purpose", textAt(remote_.view(), "picking") == "check" ? "" : "check"}});
        },
        "flat");
    steps_ = add(
        "Steps", "Show, edit and replay the steps", icon(Glyph::Steps),
        [this, toggleSteps] { QMetaObject::invokeMethod(this, toggleSteps, Qt::QueuedConnection); }, "flat");
    row->addStretch();
    done_ = add(
        "Done", "Finish the recording and save it as a test", icon(Glyph::Done, &Theme::onAccent),
        [this] {
            remote_.send({{"op", "done"}});
        },
        "primary");
    QHBoxLayout* line = addRow(column_);
    status_ = addLabel(line, "quiet");
    line->setStretch(0, 1);
    more_ = addButton(
        line, {}, "Something changed. Show what could be checked",
        [this, resized] {
            unfolded_ = arrayAt(remote_.view(), "suggestions");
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
    const json::object& view = remote_.view();
    const json::object& pace = objectAt(view, "pace");
    const auto& steps = arrayAt(view, "steps");
    if (!textAt(view, "picking").empty())
        return textAt(view, "picking") == "check" ? "Click what you want to check. Esc cancels."
                                                  : "Click the element in the app. Esc cancels.";
    if (flagAt(pace, "running") && numberAt(pace, "n") == 0)
        return "Getting the app ready…";
    if (flagAt(pace, "running"))
        return QString(flagAt(pace, "paused") ? "Paused before step %1." : "Replaying step %1…")
            .arg(numberAt(pace, "n"));
    if (flagAt(view, "replaying"))
        return "The agent is replaying…";
    if (!textAt(view, "draft").empty())
        return stringAt(view, "draft") + "…";
    if (steps.empty())
        return flagAt(view, "armed") ? "Use the app. Each thing you do becomes a step."
                                     : "Press Record, then use the app.";
    const json::object& last = steps.back().as_object();
    const auto& checks = arrayAt(last, "checks");
    return checks.empty() ? QString("%1. %2").arg(numberAt(last, "n")).arg(stringAt(last, "sentence"))
                          : QString("%1.%2 %3")
                                .arg(numberAt(last, "n"))
                                .arg(checks.size())
                                .arg(stringAt(checks.back().as_object(), "sentence"));
}

void Bar::refresh(bool stepsShown, bool suggests, int room) {
    const json::object& view = remote_.view();
    const bool free = !flagAt(view, "replaying") && !flagAt(objectAt(view, "pace"), "running");
    const bool appRuns = textAt(view, "appEnded").empty();
    const bool recording = flagAt(view, "armed") && appRuns && free;
    const auto& steps = arrayAt(view, "steps");
    record_->setText(recording ? "Recording" : "Record");
    record_->setChecked(recording);
    record_->setEnabled(free && appRuns);
    check_->setChecked(textAt(view, "picking") == "check");
    check_->setEnabled(free && appRuns);
    steps_->setChecked(stepsShown);
    done_->setEnabled(free && (recording || !steps.empty()));

    const json::array offers = recording && suggests && textAt(view, "picking").empty()
                                   ? arrayAt(view, "suggestions")
                                   : json::array();
    constexpr int suggestionHeight = 28;
    const QStringList claims = claimsOf(offers).mid(
        0, offers == unfolded_ ? -1 : std::max(0, (room - barHeight - 4) / suggestionHeight));
    suggestions_->offer(claims, [this, offers](int index) {
        remote_.send({{"op", "check"}, {"check", offers.at(index).at("check")}});
    });
    const auto folded = std::ssize(offers) - claims.size();
    more_->setText(QString(folded == 1 ? "+ %1 check" : "+ %1 checks").arg(folded));
    more_->setVisible(folded > 0);

    const QString line = status();
    status_->setText(status_->fontMetrics().elidedText(
        line, Qt::ElideRight, contentWidth - 6 - (folded > 0 ? more_->sizeHint().width() : 0)));
    status_->setToolTip(plainTip(line));
    setLook(status_, steps.empty() && textAt(view, "draft").empty() ? "quiet" : "text");
    const json::object& notice = objectAt(view, "notice");
    notice_->setText(stringAt(notice, "text").left(600));
    notice_->setVisible(!notice.empty());
    setLook(notice_, stringAt(notice, "kind"));
}

void Bar::press(int key) {
    (key == Qt::Key_R ? record_ : key == Qt::Key_C ? check_ : key == Qt::Key_S ? steps_ : done_)->click();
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
