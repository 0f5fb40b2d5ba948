#include "recorder/widgets/sight.h"

#include "recorder/ui/phrases.h"
#include "recorder/widgets/embedding.h"
#include "recorder/widgets/placement.h"
#include "recorder/widgets/widget_element.h"

#include <QAbstractScrollArea>
#include <QGraphicsOpacityEffect>
#include <QGraphicsView>
#include <QScrollBar>

namespace reprise::probe {
namespace {

qreal opacityOf(const QWidget* widget) {
    const auto* effect = qobject_cast<QGraphicsOpacityEffect*>(widget->graphicsEffect());
    return (effect && effect->isEnabled() ? effect->opacity() : 1) *
           (widget->isWindow() ? widget->windowOpacity() : opacityOf(widget->parentWidget()));
}

bool isViewportThatScrolls(const QWidget* widget) {
    const QAbstractScrollArea* area = areaOfViewport(widget);
    const auto scrolls = [](const QScrollBar* bar) { return bar->maximum() > bar->minimum(); };
    return area && (scrolls(area->verticalScrollBar()) || scrolls(area->horizontalScrollBar()));
}

/// A widget that lies over a part of another, and its corner in the other's coordinates.
struct Cover {
    QWidget* widget;
    QPoint corner;
};

/// Nothing but painting tells whether a widget is opaque, so the covers are painted, if together they are
/// large enough.
bool hideAllOf(const std::vector<Cover>& covers, const QRect& rect) {
    constexpr int opaqueAlpha = 230;
    QRegion left = rect;
    for (const Cover& cover : covers)
        left -= QRect(cover.corner, cover.widget->size());
    if (!left.isEmpty())
        return false;
    QImage image(rect.size(), QImage::Format_ARGB32_Premultiplied);
    image.fill(Qt::transparent);
    for (const Cover& cover : covers) {
        const QRect part = rect.translated(-cover.corner) & cover.widget->rect();
        if (!part.isEmpty())
            cover.widget->render(&image, part.topLeft() + cover.corner - rect.topLeft(), part,
                                 QWidget::DrawChildren);
    }
    // A cover's corners may be round, and nothing can be read in so few pixels.
    qint64 clear = 0;
    for (int y = 0; y < image.height(); ++y) {
        const auto* line = reinterpret_cast<const QRgb*>(image.constScanLine(y));
        clear +=
            std::count_if(line, line + image.width(), [](QRgb pixel) { return qAlpha(pixel) < opaqueAlpha; });
    }
    return clear <= qint64{image.width()} * image.height() / 50;
}

QString describeWidget(QWidget* widget) {
    const QString words = elementFor(widget)->describe();
    return words == "widget" ? QString("a ") + widget->metaObject()->className() : words;
}

} // namespace

QString whyWidgetIsUnseen(QWidget* widget, const QRect& part) {
    // What waits behind a toolbar's overflow button has no place yet.
    if (!widget->isVisible())
        return {};
    if (widget->size().isEmpty())
        return hasNoSizePhrase;
    if (isTransparent(opacityOf(widget)))
        return isTransparentPhrase;
    QRect rect = part.isEmpty() ? widget->rect() : part;
    std::vector<Cover> covers;
    for (QWidget* each = widget; !each->isWindow(); each = each->parentWidget()) {
        const QWidget* parent = each->parentWidget();
        rect.translate(each->pos());
        for (Cover& cover : covers)
            cover.corner += each->pos();
        // Later children are painted over earlier ones.
        const QObjectList& siblings = parent->children();
        for (auto later = siblings.rbegin(); *later != each; ++later)
            if (auto* other = qobject_cast<QWidget*>(*later);
                other && !other->isWindow() && other->isVisible() && other->geometry().intersects(rect))
                covers.push_back({other, other->pos()});
        const bool scrolls = isViewportThatScrolls(parent);
        if (!scrolls)
            rect &= parent->rect();
        if (rect.isEmpty())
            return isCutOffPhrase;
        if (!covers.empty() && (scrolls || parent->isWindow()) && hideAllOf(covers, rect))
            return isCoveredPhrase(describeWidget(covers.back().widget));
        // It can be scrolled to wherever the viewport can be seen.
        if (scrolls) {
            rect = parent->rect();
            covers.clear();
        }
    }
    QWidget* view = viewShowing(widget);
    return view ? whyWidgetIsUnseen(view, view->rect()) : QString();
}

} // namespace reprise::probe
