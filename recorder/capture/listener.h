#pragma once
#include "recorder/capture/gestures.h"
#include "recorder/tree/toolkit.h"

namespace reprise::probe {

/// The probe's side of the palette. It exists only while there is one, so that otherwise nothing listens to
/// input. It tells where the app's window is, records, lets the person pick, and passes on the palette's
/// input.
class Listener : public QObject {
public:
    explicit Listener(Notebook::Tell tell);

    /// `mode` is "idle", "record" or "pick"; `palette` is its rectangle; `focus` gives the keyboard back.
    void configure(const json::object& settings);
    /// True drops the event, which was meant for the palette.
    bool intercept(QObject* receiver, QEvent* event, bool real);
    void flush(bool withMenus);

private:
    bool takeForPalette(const QEvent* event);
    bool takeForPicking(QObject* receiver, const QEvent* event);
    void record(QObject* receiver, QEvent* event, bool real);
    void reportWindow();

    Notebook::Tell tell_;
    Notebook notebook_;
    Gestures gestures_{notebook_};
    std::map<Toolkit*, std::unique_ptr<Capture>> captures_;
    bool recording_ = false;
    bool picking_ = false;
    /// The press was ours, so its release must be too.
    bool swallowsRelease_ = false;
    bool forwarding_ = false;
    QRect palette_;
    QTimer reporting_;
    json::object lastWindow_;
    ElementPtr hovered_;
};

} // namespace reprise::probe
