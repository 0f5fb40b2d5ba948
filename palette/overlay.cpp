#include "palette/overlay.h"

#include "palette/parts/controls.h"
#include "recorder/platform/device_pixels.h"

#include <QGuiApplication>
#include <QPainter>

namespace reprise::palette {
namespace {

class Box : public QWidget {
public:
    Box() : QWidget(nullptr, Qt::ToolTip | Qt::WindowTransparentForInput | Qt::WindowDoesNotAcceptFocus) {}

    void frame(const QRect& element, const QString& tag, const QRect& keepClear) {
        constexpr int stroke = 2;
        ensurePolished();
        tag_ = fontMetrics().elidedText(tag, Qt::ElideRight, 220);
        const QSize label(tag.isEmpty() ? 0 : fontMetrics().horizontalAdvance(tag_) + 12,
                          fontMetrics().height() + 4);
        const QRect outer = element.adjusted(-stroke, -stroke, stroke, stroke);
        const bool above = outer.top() >= label.height();
        const QRect tagged(QPoint(outer.left(), above ? outer.top() - label.height() : outer.bottom() + 1),
                           label);
        const QRect whole = outer | tagged;
        label_ = tagged.translated(-whole.topLeft());
        setGeometry(whole);
        // A mask, unlike a translucent window, works without a compositor.
        const QRegion shape = QRegion(outer).subtracted(element).united(tagged).subtracted(keepClear);
        setMask(shape.translated(-whole.topLeft()));
        setVisible(!shape.isEmpty());
        raise();
        update();
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter painter(this);
        // Not the palette's blue, which is also the colour of most apps' selections.
        painter.fillRect(rect(), QColor(0xff9500));
        painter.setPen(Qt::black);
        painter.drawText(label_, Qt::AlignCenter, tag_);
    }

private:
    QString tag_;
    QRect label_;
};

} // namespace

void Overlay::show(const std::vector<Highlight>& highlights, const QRect& keepClear) {
    // There a box cannot be put over another program's window, and would take the keyboard from it.
    if (QGuiApplication::platformName().startsWith("wayland"))
        return;
    std::vector<std::pair<QRect, QString>> wanted;
    wanted.reserve(highlights.size());
    for (const Highlight& highlight : highlights)
        wanted.emplace_back(fromDevice(highlight.bounds), toQt(highlight.label));
    std::erase_if(wanted, [](const auto& box) { return box.first.isEmpty(); });
    boxes_.resize(wanted.size());
    for (std::size_t index = 0; index < wanted.size(); ++index) {
        if (!boxes_[index])
            boxes_[index] = std::make_unique<Box>();
        static_cast<Box&>(*boxes_[index]).frame(wanted[index].first, wanted[index].second, keepClear);
    }
}

} // namespace reprise::palette
