#pragma once

#include "palette/docking.h"
#include "palette/remote.h"

#include <QFrame>
#include <QPointer>
#include <QWindow>

#include <memory>
#include <optional>

namespace reprise::palette {

/// A frameless window that keeps to a corner of the app, can be dragged, and has the keyboard only on
/// request.
class Floating : public QFrame {
public:
    Floating();

protected:
    /// `window` is where the probe says that the app is.
    void follow(const json::object& window);
    QRect place() const { return rect_; }
    bool hasBerth() const { return !window_.empty(); }
    /// Takes the height that its content needs.
    void fit();
    void takeKeyboard();
    /// False if it did not have it.
    bool dropKeyboard();
    /// Mouse input that the app got because one of its menus holds the pointer.
    void replayPointer(const json::object& pointer);

    /// How high the bar may grow. There is no limit once the person has chosen its place.
    int room() const { return offset_.isNull() ? berth_.room : INT_MAX; }

    virtual int pageHeight() const = 0;
    virtual void arrange(bool barUpwards, bool pageAbove) = 0;
    virtual void placed(const QRect& rect) = 0;

    bool event(QEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;

private:
    QRect screenAt(QPoint point) const;

    json::object window_;
    Berth berth_;
    /// How far the person has dragged it from its berth.
    QPoint offset_;
    std::optional<QPoint> grip_;
    QRect rect_;
    std::unique_ptr<QWindow> owner_;
    bool hasKeyboard_ = false;
};

} // namespace reprise::palette
