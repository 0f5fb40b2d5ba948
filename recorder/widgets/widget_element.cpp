#include "recorder/widgets/widget_element.h"

#include "recorder/core/strings.h"
#include "recorder/tree/screen.h"
#include "recorder/widgets/captions.h"
#include "recorder/widgets/desktop.h"
#include "recorder/widgets/painted_parts.h"
#include "recorder/widgets/placement.h"
#include "recorder/widgets/shapes.h"
#include "recorder/widgets/stamps.h"
#include "recorder/widgets/toolkit.h"
#include "recorder/widgets/views/item.h"

#include <QAbstractItemView>
#include <QApplication>
#include <QLabel>
#include <QScrollBar>

namespace reprise::probe {
namespace {

Failure blockedBy(const Element& element, const ElementPtr& blocker) {
    const QPointer<QWidget> popup = widgetOf(*blocker);
    if (!screen::isPopup(*blocker))
        return notActionable(element.describe() + " is behind " + screen::describeBlocker(*blocker));
    // A completer's list goes away when a person turns to something else.
    if (qobject_cast<QAbstractItemView*>(popup) && popup->focusProxy())
        return notActionable(element.describe() + " is behind a list of completions", [popup] {
            if (popup)
                popup->hide();
        });
    return notActionable(element.describe() + " is behind the open " + blocker->describe() +
                         ". Press Escape to close it");
}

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
    if (&element.toolkit() == &WidgetToolkit::instance())
        return static_cast<const InWidget&>(element).widget();
    static QPointer<QWidget> nothing;
    if (!nothing)
        nothing = new QWidget;
    return nothing;
}

bool hostsQuick(const QWidget* widget) {
    return Toolkits::all().size() > 1 && widget->inherits("QQuickWidget");
}

Toolkit& InWidget::toolkit() const {
    return WidgetToolkit::instance();
}

QString WidgetElement::tooltip() const {
    return withoutMarkup(widget()->toolTip());
}

QWidget* InWidget::widget() const {
    if (!alive())
        throw notFound("the element went away during the step");
    return widget_;
}

quint64 InWidget::stamp() const {
    return Stamps::instance().of(widget());
}

ElementPtr InWidget::window() const {
    return elementFor(widget()->window());
}

QStringList InWidget::scopes() const {
    return scopesOf(widget());
}

QString InWidget::whyHidden() const {
    return whyWidgetIsHidden(widget());
}

ElementPtr InWidget::blocker() const {
    QWidget* blocking = blockerOf(widget()->window());
    return blocking ? elementFor(blocking) : nullptr;
}

QRect InWidget::bounds() const {
    const QRect rect = area();
    return {surface()->mapToGlobal(rect.topLeft()), rect.size()};
}

bool InWidget::reaches(QPoint /*point*/, QWidget* hit) const {
    const QWidget* own = surface();
    return hit == own || own->isAncestorOf(hit) ||
           (own->testAttribute(Qt::WA_TransparentForMouseEvents) && hit->isAncestorOf(own));
}

Spot InWidget::spot(std::optional<QPoint> point) const {
    if (!point)
        return spotIn(clickArea());
    const QRect whole = area();
    if (!whole.contains(whole.topLeft() + *point) && whyHidden().isEmpty())
        throw notActionable(QString("the point is outside %1, which is %2 by %3")
                                .arg(describe())
                                .arg(whole.width())
                                .arg(whole.height()));
    return spotIn({whole.topLeft() + *point, QSize(1, 1)});
}

Spot InWidget::spotIn(const QRect& rect) const {
    if (const QString why = whyHidden(); !why.isEmpty())
        throw notActionable(describe() + " is hidden" + why);
    if (const ElementPtr blocking = blocker())
        throw blockedBy(*this, blocking);
    if (auto remedy = scrollWithin())
        throw notActionable(describe() + " cannot be scrolled into view", std::move(remedy));
    QWidget* own = surface();
    QWidget* top = own->window();
    const QRect visible = rect & unclippedRect(own);
    if (visible.isEmpty() || !own->isVisible()) {
        auto remedy = revealer(own, rect & own->rect());
        throw notActionable(
            describe() + (rect.isEmpty() ? " has no size" : " lies outside the visible part of its window"),
            std::move(remedy));
    }
    QWidget* firstHit = nullptr;
    for (const QPoint point : pointsIn(visible)) {
        const QPoint inWindow = own->mapTo(top, point);
        QWidget* hit = top->childAt(inWindow);
        hit = hit ? hit : top;
        firstHit = firstHit ? firstHit : hit;
        if (!reaches(point, hit))
            continue;
        if (!is("disabled"))
            return {top->windowHandle(), inWindow};
        Failure failure = notActionable(describe() + " is disabled");
        failure.more["onlyDisabled"] = true;
        throw Failure(failure);
    }
    if (firstHit->isAncestorOf(own) || firstHit == own)
        throw notActionable(describe() + " takes no mouse input");
    throw notActionable(describe() + " is covered by " + describeCover(firstHit, own), folder(firstHit));
}

void InWidget::activateWindow() const {
    QWidget* top = widget()->window();
    if (top->windowType() != Qt::Popup)
        Desktop::instance()->activate(top);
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
    for (const auto& name : lesserNames())
        if (!add(name))
            return all;
    add(withoutMarkup(own->toolTip()));
    return all;
}

bool WidgetElement::nameIsGuessed() const {
    const Caption caption = takesCaption() ? captionOf(widget()) : Caption();
    return caption.label && !caption.declared && caption.text() == name() &&
           caption.text() == labelText(caption.label).trimmed();
}

ElementPtr WidgetElement::hostCell() const {
    return Item::hosting(*this);
}

QString WidgetElement::id() const {
    const QString name = widget()->objectName();
    return name.startsWith(u"qt_") || name.startsWith(u"__qt") ? QString() : name;
}

bool WidgetElement::hasFocus() const {
    // By the window's own record, which holds whether or not the window is active.
    const QWidget* own = widget();
    while (own->focusProxy())
        own = own->focusProxy();
    return own->window()->focusWidget() == own;
}

QStringList WidgetElement::states() const {
    QStringList all;
    if (!widget()->isEnabled())
        all << "disabled";
    if (hasFocus())
        all << "focused";
    return all;
}

bool WidgetElement::isPlain() const {
    const QWidget* own = widget();
    if (!own->accessibleName().isEmpty())
        return false;
    const QLatin1String kind(own->metaObject()->className());
    const bool stock = kind.startsWith(u'Q') && (kind == "QWidget" || kind == "QFrame" || id().isEmpty());
    const bool isHandle =
        id().isEmpty() && own->toolTip().isEmpty() && std::min(own->width(), own->height()) < 12;
    return stock || isHandle || own->layout() || !elementsIn(own, false).empty();
}

Elements WidgetElement::children(bool withHidden) const {
    Elements all = paintedParts(widget());
    std::ranges::move(hostsQuick(widget()) ? screen::contentOf(widget(), withHidden)
                                           : shapesIn(widget(), withHidden),
                      std::back_inserter(all));
    std::ranges::move(elementsIn(widget(), withHidden), std::back_inserter(all));
    return all;
}

Task<> WidgetElement::focus(Job& job) {
    spot(std::nullopt);
    co_await job.prepare([&] {
        activateWindow();
        if (!hasFocus())
            widget()->setFocus(Qt::OtherFocusReason);
    });
    if (!hasFocus() && !widget()->isWindow())
        throw notActionable(describe() + " did not take the keyboard focus");
}

Task<> WidgetElement::scroll(Job& job, json::value to) {
    const auto* area = qobject_cast<QAbstractScrollArea*>(widget());
    if (!area)
        throw cannot("does not scroll");
    spot(std::nullopt);
    const bool sideways = to == "left" || to == "right";
    const int percent = to.is_number() ? to.to_number<int>() : to == "top" || to == "left" ? 0 : 100;
    const QPointer<QScrollBar> bar = sideways ? area->horizontalScrollBar() : area->verticalScrollBar();
    const std::function<void()> move = [bar, percent] {
        if (bar)
            bar->setValue(bar->minimum() +
                          static_cast<int>(qint64{bar->maximum() - bar->minimum()} * percent / 100));
    };
    co_await job.deliver(move);
}

Elements elementsIn(const QWidget* parent, bool withHidden) {
    QList<QWidget*> widgets;
    widgets.reserve(parent->children().size());
    // A pass of its own with no call in it, so that the processor fetches many widgets at once.
    for (QObject* child : parent->children())
        if (child->isWidgetType() && !static_cast<QWidget*>(child)->isWindow())
            widgets << static_cast<QWidget*>(child);
    widgets.removeIf([&](const QWidget* widget) {
        return isFurniture(widget) || !(withHidden || isShownInParent(widget));
    });
    sortForReading(parent, widgets);
    Elements elements;
    elements.reserve(widgets.size());
    for (QWidget* widget : widgets)
        elements.push_back(elementFor(widget));
    return elements;
}

} // namespace reprise::probe
