#include "recorder/widgets/widget_element.h"

#include "recorder/platform/qt_versions.h"
#include "recorder/runtime/context.h"
#include "recorder/runtime/strings.h"
#include "recorder/ui/captions.h"
#include "recorder/ui/phrases.h"
#include "recorder/ui/screen.h"
#include "recorder/widgets/captions.h"
#include "recorder/widgets/hit_test.h"
#include "recorder/widgets/painted_parts.h"
#include "recorder/widgets/placement.h"
#include "recorder/widgets/revisions.h"
#include "recorder/widgets/shapes.h"
#include "recorder/widgets/toolkit.h"

#include "recorder/ui/web_views.h"
#include "recorder/widgets/completions.h"
#include "recorder/widgets/embedding.h"
#include "recorder/widgets/families.h"
#include "recorder/widgets/opaque_content.h"
#include "recorder/widgets/press_watch.h"
#include "recorder/widgets/sight.h"
#include "recorder/widgets/window_tracker.h"

#include <QAbstractItemView>
#include <QApplication>
#include <QLabel>
#include <QScrollBar>

namespace reprise::probe {
namespace {

QString describeCover(QWidget* hit, const QWidget* target) {
    if (!hit)
        return "the edge of its window";
    QWidget* cover = hit;
    while (cover->parentWidget() && !cover->parentWidget()->isAncestorOf(target) &&
           cover->parentWidget() != target && !cover->isAncestorOf(target))
        cover = cover->parentWidget();
    QString whole = elementFor(cover)->describe();
    if (whole != "widget")
        return whole;
    return hit != cover ? elementFor(hit)->describe() : QString("a ") + cover->metaObject()->className();
}

} // namespace

QWidget* widgetOf(const Element& element) {
    if (&element.toolkit() == &widgetToolkit())
        return static_cast<const WidgetBasedElement&>(element).widget();
    return widgetToolkit().placeholder();
}

WindowPoint clickablePointOf(QWidget* widget, QPoint point) {
    return WidgetElement(widget).clickablePointAt(point);
}

bool hostsQuick(const QWidget* widget) {
    return context().toolkits().mixed() && widget->inherits("QQuickWidget") && !isPageSurface(widget);
}

Toolkit& WidgetBasedElement::toolkit() const {
    return widgetToolkit();
}

QString WidgetElement::tooltip() const {
    return withoutMarkup(widget()->toolTip());
}

QWidget* WidgetBasedElement::widget() const {
    if (!alive())
        throw gone();
    return widget_;
}

quint64 WidgetBasedElement::revision() const {
    return widgetToolkit().revisions().of(widget());
}

ElementPtr WidgetBasedElement::window() const {
    return elementFor(countedWindowOf(widget()));
}

QStringList WidgetBasedElement::scopes() const {
    return scopesOf(widget());
}

QString WidgetBasedElement::whyHidden() const {
    return whyWidgetIsHidden(widget());
}

QString WidgetBasedElement::whyUnseen() const {
    // A row or a tab can be scrolled to, so it is seen wherever its widget is.
    return whyWidgetIsUnseen(widget(), widget()->rect());
}

std::shared_ptr<PressWatch> WidgetBasedElement::watchPress(const WindowPoint& /*spot*/) const {
    return watchPressOn(widget());
}

ElementPtr WidgetBasedElement::blocker() const {
    QWidget* blocking = blockerOf(widget()->window());
    return blocking ? elementFor(blocking) : nullptr;
}

QRect WidgetBasedElement::bounds() const {
    return rectOnScreen(surface(), area());
}

bool WidgetBasedElement::covers(QPoint global) const {
    return area().contains(pointInWidget(surface(), global));
}

bool WidgetBasedElement::reaches(QPoint /*point*/, QWidget* hit) const {
    const QWidget* own = surface();
    return hit == own || own->isAncestorOf(hit) ||
           (own->testAttribute(Qt::WA_TransparentForMouseEvents) && hit->isAncestorOf(own));
}

WindowPoint WidgetBasedElement::clickablePoint(std::optional<QPoint> point) const {
    if (!point)
        return clickablePointIn(clickArea());
    if (!viewShowing(surface()))
        return clickablePointAt(*point);
    // As for a shape, a point counts the screen's pixels from the corner of the bounds.
    return clickablePointIn({pointInWidget(surface(), pointWithin(bounds(), *point)), QSize(1, 1)});
}

WindowPoint WidgetBasedElement::clickablePointAt(QPoint point) const {
    return clickablePointIn({pointWithin(area(), point), QSize(1, 1)});
}

Failure WidgetBasedElement::blockedBy(const Element& blocking) const {
    if (!screen::isPopup(blocking))
        return Element::blockedBy(blocking);
    const QPointer<QWidget> popup = widgetOf(blocking);
    // A completer's list goes away when a person turns to something else.
    if (fieldCompletedBy(popup))
        return notActionable(describe() + " is behind a list of completions", [popup] {
            if (popup)
                popup->hide();
        });
    return notActionable(describe() + " is behind the open " + blocking.describe() +
                         ". Press Escape to close it");
}

WindowPoint WidgetBasedElement::clickablePointIn(const QRect& rect) const {
    requireReachable();
    if (auto remedy = remedyToScroll())
        throw outOfView(std::move(remedy));

    QWidget* own = surface();
    QWidget* top = own->window();
    const QRect visible = rect & unclippedRect(own);
    if (visible.isEmpty() || !own->isVisible()) {
        auto remedy = remedyToReveal(own, rect & own->rect());
        throw notActionable(describe() + outOfSightPhrase(rect), std::move(remedy));
    }
    if (viewShowing(own))
        return clickablePointInScene(visible);
    QWidget* firstHit = nullptr;
    for (const QPoint point : pointsIn(visible)) {
        const QPoint inWindow = own->mapTo(top, point);
        QWidget* hit = top->childAt(inWindow);
        hit = hit ? hit : top;
        firstHit = firstHit ? firstHit : hit;
        if (!reaches(point, hit))
            continue;
        requireEnabled();
        return {top->windowHandle(), inWindow};
    }
    // A cover or a mask may give way to the pointer, as for a menu bar that hides itself.
    const WindowPoint middle{top->windowHandle(), own->mapTo(top, visible.center())};
    const std::function<void()> approach = [middle] { input::hover(middle, {}); };
    if (firstHit->isAncestorOf(own) || firstHit == own) {
        Failure failure = notActionable(describe() + " takes no mouse input", approach);
        failure.cause = Failure::Cause::TakesNoMouseInput;
        throw Failure(failure);
    }

    const std::function<void()> collapse = remedyToCollapseToolBar(firstHit);
    throw coveredBy(describeCover(firstHit, own), collapse ? collapse : approach);
}

WindowPoint WidgetBasedElement::clickablePointInScene(const QRect& visible) const {
    QWidget* top = screenWindowOf(surface());
    const auto widgetAt = [top](QPoint global) {
        QWidget* child = top->childAt(top->mapFromGlobal(global));
        return innermostWidgetAt(child ? child : top, global);
    };
    for (const QPoint point : pointsIn(visible)) {
        const QPoint global = pointOnScreen(surface(), point);
        // In a view that is zoomed out, the nearest pixel may be some way off.
        const QPoint reached = pointInWidget(surface(), global);
        if ((visible.width() > 1 && !visible.contains(reached)) || !reaches(reached, widgetAt(global)))
            continue;
        requireEnabled();
        return {top->windowHandle(), top->mapFromGlobal(global)};
    }
    if (auto remedy = remedyToScrollScene(surface(), visible.center()))
        throw outOfView(std::move(remedy));
    const QPoint middle = pointOnScreen(surface(), visible.center());
    throw coveredBy(elementUnder(widgetAt(middle), middle)->describe());
}

void WidgetBasedElement::activateWindow() const {
    QWidget* top = screenWindowOf(widget());
    if (!isPopupWindow(top))
        widgetToolkit().windowTracker().activate(top);
}

QStringList WidgetElement::firstNames(qsizetype most) const {
    const QWidget* own = widget();
    QStringList all;
    const auto add = [&](QString name) {
        if (!name.isEmpty() && !(name = std::move(name).simplified()).isEmpty())
            all << std::move(name);
        return all.size() < most;
    };
    if (!add(title()))
        return all;
    // A button with a text of its own is never captioned.
    const Caption caption = takesCaption() && all.isEmpty() ? captionOf(own) : Caption();
    if ((caption.declared && !add(caption.text())) || !add(own->accessibleName()) ||
        (!caption.declared && !add(caption.text())))
        return all;
    for (const auto& name : fallbackNames())
        if (!add(name))
            return all;
    add(withoutMarkup(own->toolTip()));
    return all;
}

bool WidgetElement::nameIsGuessed() const {
    const Caption caption = takesCaption() ? captionOf(widget()) : Caption();
    return caption.label && !caption.declared && isGuessedCaption(labelText(caption.label), name());
}

ElementPtr WidgetElement::hostCell() const {
    return cellHosting(*this);
}

QString WidgetElement::id() const {
    return idOf(widget());
}

bool WidgetElement::hasFocus() const {
    // QWidget::hasFocus is false in a window that is not active, and the window's focusWidget is not affected
    // by that.
    const QWidget* own = widget();
    while (own->focusProxy())
        own = own->focusProxy();
    return own->window()->focusWidget() == own && sceneHasFocusOn(own);
}

void WidgetElement::takeFocus() const {
    focusViewsAround(widget());
    widget()->setFocus(Qt::OtherFocusReason);
}

bool WidgetElement::isTopLevel() const {
    return countsAsWindow(widget());
}

States WidgetElement::states() const {
    States all;
    if (!widget()->isEnabled())
        all << ElementState::Disabled;
    if (hasFocus())
        all << ElementState::Focused;
    return all;
}

bool WidgetElement::hasTellingClass() const {
    const QString kind = className();
    const bool isFromQt = kind.size() > 1 && kind[0] == u'Q' && kind[1].isUpper();
    return !isFromQt || (role() == Role::Widget && kind != "QWidget" && kind != "QFrame");
}

ElementPtr WidgetElement::container() const {
    QWidget* parent = widget()->isWindow() ? nullptr : widget()->parentWidget();
    return parent && !areaOfViewport(parent) ? elementFor(parent) : nullptr;
}

WindowPoint WidgetElement::clickablePoint(std::optional<QPoint> point) const {
    // A point counts from the viewport, and may be in a gutter or a header beside that.
    if (point && !viewShowing(widget()) && surface() != widget() && !surface()->rect().contains(*point)) {
        if (const QPoint inWidget = surface()->mapTo(widget(), *point); widget()->rect().contains(inWidget))
            return clickablePointOf(widget(), inWidget);
    }
    return WidgetBasedElement::clickablePoint(point);
}

bool WidgetElement::isCanvasAt(const QWidget* hit, QPoint /*global*/) const {
    return surface() != widget() && hit != surface();
}

bool WidgetElement::isWrapper() const {
    const QWidget* own = widget();
    if (!own->accessibleName().isEmpty() || !opaqueContent().isEmpty())
        return false;
    const QLatin1String kind(own->metaObject()->className());
    const bool stock = kind.startsWith(u'Q') && (kind == "QWidget" || kind == "QFrame" || id().isEmpty());
    const bool isHandle =
        id().isEmpty() && own->toolTip().isEmpty() && std::min(own->width(), own->height()) < 12;
    return stock || isHandle || own->layout() || !elementsIn(own, false).empty();
}

QString WidgetElement::opaqueContent() const {
    return opaqueContentOf(widget()).words;
}

bool WidgetElement::hidesContent() const {
    return opaqueContentOf(widget()).mayHoldControls;
}

Elements WidgetElement::children(bool withHidden) const {
    Elements all = isWebView(widget()) ? pageIn(widget()) : paintedParts(widget());
    std::ranges::move(hostsQuick(widget()) ? screen::contentOf(widget(), withHidden)
                                           : shapesIn(widget(), withHidden),
                      std::back_inserter(all));
    std::ranges::move(elementsIn(widget(), withHidden), std::back_inserter(all));
    return all;
}

const Scrollable* WidgetElement::scrollable() const {
    return qobject_cast<QAbstractScrollArea*>(widget()) ? this : nullptr;
}

void WidgetElement::scrollTo(Qt::Orientation orientation, int percent) const {
    const auto* area = as<QAbstractScrollArea>();
    QScrollBar* bar = orientation == Qt::Horizontal ? area->horizontalScrollBar() : area->verticalScrollBar();
    bar->setValue(bar->minimum() + static_cast<int>(qint64{bar->maximum() - bar->minimum()} * percent / 100));
}

Elements elementsIn(const QWidget* parent, bool withHidden) {
    QList<QWidget*> widgets;
    widgets.reserve(parent->children().size());
    // This loop makes no calls, so that the processor can prefetch many widgets at once.
    for (QObject* child : parent->children())
        if (child->isWidgetType() && !static_cast<QWidget*>(child)->isWindow())
            widgets << static_cast<QWidget*>(child);
    removeIf(widgets, [&](const QWidget* widget) {
        return isDecoration(widget) || !(withHidden || isShownInParent(widget));
    });
    sortForReading(parent, widgets);
    Elements elements;
    elements.reserve(widgets.size());
    for (QWidget* widget : widgets)
        elements.push_back(elementFor(widget));
    return elements;
}

} // namespace reprise::probe
