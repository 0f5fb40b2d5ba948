#pragma once

#include "formats/wire/notifications.h"
#include "palette/docking.h"
#include "palette/platform/owner_window.h"

#include <QDeadlineTimer>
#include <QFrame>

#include <optional>

namespace reprise::palette {

/// A frameless window that stays on top and keeps its place until it covers the app. It can be dragged, and
/// has the keyboard only on request.
class Floating : public QFrame {
public:
    Floating();

protected:
    /// `window` is where the probe says that the app is. With `staysPut` the palette ignores that.
    void follow(const wire::WindowChanged& window, bool staysPut);
    QRect place() const { return rect_; }
    bool isDocked() const { return window_.has_value(); }
    /// Takes the height that its content needs.
    void fit();
    void takeKeyboard();
    bool hasKeyboard() const { return hasKeyboard_; }
    /// On X11 Qt reports a loss of the focus 100 ms late, so one that it reports now came before the request.
    bool hasJustTakenKeyboard() const { return !earlierLossEnds_.hasExpired(); }
    /// False if it did not have it.
    bool dropKeyboard();
    /// Mouse input that the app got because one of its menus holds the pointer.
    void handleForwarded(const wire::PointerForwarded& pointer);

    /// How high the bar may grow. There is no limit once the person has chosen its place.
    int room() const { return wasDragged_ ? INT_MAX : dock_.room; }

    virtual int pageHeight() const = 0;
    virtual void arrange(bool barUpwards, bool pageAbove) = 0;
    virtual void placed(const QRect& rect) = 0;

    bool event(QEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;

private:
    QRect screenAt(QPoint point) const;
    Surroundings surroundings() const;
    bool mayMove() const;
    /// Takes a better place, if the palette at this height covers the app and may move.
    void makeWay(int height);

    std::optional<wire::WindowChanged> window_;
    DockPosition dock_;
    bool staysPut_ = false;
    bool wasDragged_ = false;
    /// Where the pointer holds the bar, from its corner.
    std::optional<QPoint> dragStart_;
    QRect rect_;
    OwnerWindow owner_;
    bool hasKeyboard_ = false;
    QDeadlineTimer earlierLossEnds_;
};

} // namespace reprise::palette
