#pragma once

#include <QPointer>
#include <QWidget>

namespace reprise::probe {

/// Learns which widgets are shown because the pointer has entered another widget.
class HoverWatch {
public:
    /// Sees every event of the app.
    void observe(QObject* receiver, const QEvent* event, bool real);
    /// The widget whose hovering has revealed this one, or null. It forgets all that it has learnt.
    QWidget* takeRevealerOf(const QWidget* widget);

private:
    struct Revelation {
        QPointer<QWidget> shown;
        QPointer<QWidget> hovered;
    };

    /// The widget that is handling the pointer's arrival.
    QPointer<QWidget> entered_;
    QList<Revelation> revelations_;
    bool pointerIsMoving_ = false;
};

} // namespace reprise::probe
