#include "recorder/platform/qt_versions.h"
#include "recorder/runtime/context.h"
#include "recorder/ui/stacking.h"
#include "recorder/widgets/captions.h"
#include "recorder/widgets/embedding.h"
#include "recorder/widgets/placement.h"
#include "recorder/widgets/toolkit.h"
#include "recorder/widgets/widget_element.h"

#include <QApplication>
#include <QBackingStore>
#include <QLineEdit>
#include <QMainWindow>

#include <QToolTip>

namespace reprise::probe {
namespace {

StackingLayer stackingLayerOf(const QWidget* window) {
    const bool isPopup = window->windowType() == Qt::Popup;
    // Popups and modal dialogs stay above the windows that they block, even when they are blocked in turn.
    return stackingLayer({.isBlocked = !isPopup && !window->isModal() && blockerOf(window),
                          .isPopup = isPopup,
                          .isActivePopup = window == activePopup(),
                          .awaitsAnswer = window == QApplication::activeModalWidget()});
}

QList<QWidget*> frontFirst() {
    QList<QWidget*> all = widgetToolkit().windowTracker().byUse();
    std::ranges::reverse(all);
    stableSortBy(all, stackingLayerOf);
    return all;
}

QImage grab(QWidget* window, screen::Source source) {
    // Other platforms have their buffer only while it is being painted.
    QBackingStore* store =
        source == screen::Source::LastPainted && QGuiApplication::platformName() == "offscreen"
            ? window->backingStore()
            : nullptr;
    const QPaintDevice* device = store && window->devicePixelRatio() == 1 ? store->paintDevice() : nullptr;
    const auto* painted =
        device && device->devType() == QInternal::Image ? static_cast<const QImage*>(device) : nullptr;
    return painted && painted->size() == window->size() ? *painted : window->grab().toImage();
}

/// A popup in a graphics scene is a part of its view's picture.
QImage cutOut(const Element& popup, screen::Source source) {
    const ElementPtr around = elementFor(screenWindowOf(widgetOf(popup)));
    const QRectF part = popup.bounds().translated(-around->bounds().topLeft());
    const QImage whole = around->toolkit().imageOf(*around, source, true);
    const qreal scale = whole.devicePixelRatio();
    return whole.copy(QRectF(part.topLeft() * scale, part.size() * scale).toRect());
}

} // namespace

Elements WidgetToolkit::windows() {
    captions_ = {};
    Elements all;
    for (QWidget* window : frontFirst())
        all.push_back(elementFor(window));
    return all;
}

Elements WidgetToolkit::hiddenWindows() {
    Elements all;
    for (QWidget* window : QApplication::topLevelWidgets())
        if (!window->isVisible() && window->inherits("QMenu"))
            all.push_back(elementFor(window));
    return all;
}

ElementPtr WidgetToolkit::mainWindow() {
    QList<QWidget*> all = widgetToolkit().windowTracker().shown();
    removeIf(all, [](const QWidget* window) { return window->windowType() == Qt::Popup; });
    const auto best = std::ranges::min_element(all, {}, [](const QWidget* window) {
        return mainWindowRank(qobject_cast<const QMainWindow*>(window) != nullptr, window->windowType());
    });
    return best == all.end() ? nullptr : elementFor(*best);
}

Elements WidgetToolkit::tooltips() {
    Elements all;
    // Listing the top-level widgets visits every widget.
    for (QWidget* window : QToolTip::isVisible() ? QApplication::topLevelWidgets() : QWidgetList())
        if (window->isVisible() && window->inherits("QTipLabel"))
            all.push_back(elementFor(window));
    return all;
}

Elements WidgetToolkit::passivePopups() {
    Elements all;
    for (QWidget* window : windowTracker_.passivePopups())
        all.push_back(elementFor(window));
    return all;
}

QWindow* WidgetToolkit::lastUsed() {
    QList<QWidget*> all = windowTracker_.byUse();
    removeIf(all, [](const QWidget* window) { return window->windowType() == Qt::Popup; });
    return all.isEmpty() ? nullptr : all.back()->windowHandle();
}

bool WidgetToolkit::isPopup(const Element& window) {
    return isPopupWindow(widgetOf(window));
}

bool WidgetToolkit::isActive(const Element& window) {
    return widgetOf(window) == QApplication::activeWindow();
}

QWindow* WidgetToolkit::handleOf(const Element& window) {
    return screenWindowOf(widgetOf(window))->windowHandle();
}

QImage WidgetToolkit::imageOf(const Element& element, screen::Source source, bool alone) {
    const QPointer<QWidget> window = widgetOf(element);
    if (viewShowing(window))
        return alone ? cutOut(element, source) : QImage();
    QImage image = grab(window, source);
    windowTracker_.passwords().blackOutRevealed(
        image, [&](const QLineEdit* field) { return window ? placeInWindow(field, window) : QRect(); });
    if (!window || !context().toolkits().mixed())
        return image;
    for (QWidget* host : window->findChildren<QWidget*>())
        if (hostsQuick(host) && host->isVisible() && host->window() == window)
            for (Toolkit* toolkit : context().toolkits().all())
                toolkit->coverPasswords(image, host, host->mapTo(window, QPoint()));
    return image;
}

} // namespace reprise::probe
