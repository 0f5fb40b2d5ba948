#pragma once

#include <QPoint>

#include <optional>

class QEvent;

namespace reprise::probe {

/// Has QCursor::pos answer with where the last step has left its pointer, until a person takes over. For
/// that long, QCursor::setPos moves only that pointer too.
class DrivenCursor {
public:
    void beginDriving();
    void endDriving();
    /// Call it once the host has its response, because it asks the display server.
    void noteRealPosition();
    void moveTo(QPoint global);
    /// Sees every event of the app. `real` marks a person's input.
    void observe(const QEvent* event, bool real);

    /// Nothing while the real pointer counts.
    std::optional<QPoint> position();
    bool isDriving() const { return isDriving_; }

private:
    std::optional<QPoint> position_;
    /// Where the real pointer was after the last step. Nothing until that is noted, and once this step has
    /// settled whose pointer counts.
    std::optional<QPoint> realPosition_;
    bool isDriving_ = false;
    quint64 librariesLoaded_ = 0;
};

} // namespace reprise::probe
