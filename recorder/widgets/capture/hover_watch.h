#pragma once

#include <QElapsedTimer>
#include <QPointer>
#include <QWidget>

#include <optional>

namespace reprise::probe {

/// Learns which widgets are shown because the pointer has come to another widget.
class HoverWatch {
public:
    struct Hover {
        QPointer<QWidget> widget;
        /// Where in it. Nothing if entering it was enough.
        std::optional<QPoint> point;
    };

    /// Sees every event of the app.
    void observe(QObject* receiver, const QEvent* event, bool real);
    /// The hover that has revealed this widget. It forgets all that it has learnt.
    std::optional<Hover> takeRevealerOf(const QWidget* widget);

private:
    struct Revelation {
        QPointer<QWidget> shown;
        Hover hover;
    };

    void noteAppearance(QWidget* widget);

    /// Where the pointer has last arrived, unless a button or a key has gone down since.
    Hover last_;
    QElapsedTimer sinceArrival_;
    QElapsedTimer sinceButtonOrKey_;
    /// The app is still handling that arrival.
    bool isArriving_ = false;
    bool pointerIsMoving_ = false;
    QList<Revelation> revelations_;
};

} // namespace reprise::probe
