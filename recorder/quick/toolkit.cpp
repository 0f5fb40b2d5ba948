#include "recorder/quick/toolkit.h"

#include "recorder/platform/qt_symbols.h"
#include "recorder/platform/qt_versions.h"
#include "recorder/quick/item_element.h"
#include "recorder/quick/web_view.h"
#include "recorder/runtime/barrier.h"
#include "recorder/runtime/context.h"
#include "recorder/ui/expected_windows.h"
#include "recorder/ui/stacking.h"

#include <QGuiApplication>

#include <QQuickRenderControl>

namespace reprise::probe::quick {
namespace {

QQuickWindow* windowIn(const QObject* widget) {
    return qobject_cast<QQuickWindow*>(windowOfQuickWidget(widget));
}

/// Since Qt 6.8 a popup may have a window of its own.
bool onlyHoldsPopup(const QWindow* window) {
    return isA(window, "QQuickPopupWindow");
}

QQuickWindow* ownerOf(QQuickWindow* window) {
    auto* parent = onlyHoldsPopup(window) ? qobject_cast<QQuickWindow*>(window->transientParent()) : nullptr;
    return parent ? ownerOf(parent) : window;
}

} // namespace

void QuickToolkit::add(QQuickWindow* window, QObject* host) {
    scenes_.remove_if([](const Scene& scene) { return !scene.window; });
    if (const auto known = std::ranges::find(scenes_, QPointer(window), &Scene::window);
        known != scenes_.end()) {
        scenes_.splice(scenes_.begin(), scenes_, known);
    } else if (window) {
        scenes_.push_front({window, host});
        findWebViewsIn(window);
        connectGuarded(window, &QQuickWindow::afterAnimating, &connections_, [this, window] {
            for (auto& scene : scenes_)
                scene.awaitsFrame = scene.awaitsFrame && scene.window != window;
        });
    }
    if (!host && window && window->handle())
        context().toolkits().markUsed(*this);
}

void QuickToolkit::observe(QObject* receiver, QEvent* event) {
    const QEvent::Type type = event->type();
    auto* window = receiver->isWindowType() ? qobject_cast<QQuickWindow*>(receiver) : nullptr;
    if (window && isInputEvent(*event))
        framesAsked_ = false;
    if ((type == QEvent::Show && isPageSurface(receiver)) ||
        (window && (type == QEvent::Show || type == QEvent::MouseButtonPress) && onlyHoldsPage(window)))
        return;
    if (type == QEvent::Show && receiver->inherits("QQuickWidget")) {
        add(windowIn(receiver), receiver);
    } else if (window && (type == QEvent::Show || type == QEvent::MouseButtonPress) &&
               window->type() != Qt::ToolTip && !QQuickRenderControl::renderWindowFor(window)) {
        add(window, nullptr);
        if (type == QEvent::Show)
            context().expectedWindows().forget(window->contentItem());
    } else if (window && type == QEvent::Show && window->type() == Qt::ToolTip) {
        add(window, nullptr);

    } else if (type == QEvent::FocusIn && isA(receiver, "QQuickTextInput")) {
        isPassword(static_cast<QQuickItem*>(receiver));
    } else if (type == QEvent::KeyPress && isCustomPasswordField(qobject_cast<QQuickItem*>(receiver))) {
        context().toolkits().hiddenText().noteKey(receiver, *static_cast<QKeyEvent*>(event));
        revisions_.noteChanged(receiver);
    }
}

QList<QQuickWindow*> QuickToolkit::shown() const {
    QList<QQuickWindow*> all;
    for (const auto& scene : scenes_)
        if (scene.window && (scene.host ? flagOf(scene.host, "visible") : scene.window->isVisible()))
            all << scene.window;
    return all;
}

ElementPtr QuickToolkit::hostOf(const QQuickWindow* window) const {
    for (const auto& scene : scenes_)
        if (scene.window == window && scene.host)
            return screen::hostElement(scene.host);
    return nullptr;
}

Elements QuickToolkit::contentOf(QObject* host, bool withHidden) {
    const QQuickWindow* window = isA(host, "QQuickWidget") ? windowIn(host) : nullptr;
    return window ? elementFor(window->contentItem())->children(withHidden) : Elements();
}

Elements QuickToolkit::windows() {
    Elements all;
    for (QQuickWindow* window : shown()) {
        for (QQuickItem* layer : popupLayersOf(window)) {
            if (isA(popupOf(layer), "QQuickToolTip"))
                continue;
            all.push_back(elementFor(layer));
            // A popup gets no event as it opens again.
            if (!watchedLayers_.contains(layer)) {
                watchedLayers_.removeAll(nullptr);
                watchedLayers_ << layer;
                connectGuarded(layer, &QQuickItem::visibleChanged, &connections_, [layer] {
                    if (!layer->isVisible())
                        context().expectedWindows().forget(layer);
                });
            }
        }
        if (!hostOf(window) && !onlyHoldsPopup(window) && window->type() != Qt::ToolTip)
            all.push_back(elementFor(window->contentItem()));
    }
    std::ranges::stable_sort(all, {}, [&](const ElementPtr& window) {
        return stackingLayer({.isBlocked = window->blocker() != nullptr, .isPopup = isPopup(*window)});
    });
    return all;
}

Elements QuickToolkit::tooltips() {
    Elements all;
    for (QQuickWindow* window : shown())
        for (QQuickItem* layer : popupLayersOf(window))
            if (isA(popupOf(layer), "QQuickToolTip"))
                all.push_back(elementFor(layer));
    return all;
}

ElementPtr QuickToolkit::mainWindow() {
    QQuickWindow* best = nullptr;
    const auto rank = [](const QWindow* window) {
        return mainWindowRank(isA(window, "QQuickApplicationWindow") && !window->transientParent(),
                              window->type());
    };
    for (QWindow* window : QGuiApplication::allWindows())
        if (auto* quick = qobject_cast<QQuickWindow*>(window);
            quick && quick->isVisible() && quick->handle() && !quick->parent() && !onlyHoldsPopup(quick) &&
            (!best || rank(quick) <= rank(best)))
            best = quick;
    return best ? elementFor(best->contentItem()) : nullptr;
}

QWindow* QuickToolkit::lastUsed() {
    for (QQuickWindow* window : shown())
        if (window->handle() && window->type() != Qt::Popup && window->type() != Qt::ToolTip)
            return window;
    return nullptr;
}

ElementPtr QuickToolkit::modalPopupOver(QQuickItem* top) const {
    for (QQuickWindow* window : shown()) {
        if (ownerOf(window) != ownerOf(top->window()))
            continue;
        // They come front first, so those after `top` are behind it.
        for (QQuickItem* layer : popupLayersOf(window)) {
            if (layer == top)
                return nullptr;
            if (flagOf(popupOf(layer), "modal"))
                return elementFor(layer);
        }
    }
    return nullptr;
}

ElementPtr QuickToolkit::blockerOf(QQuickItem* top) const {
    QQuickWindow* own = top->window();
    if (!own)
        return nullptr;
    if (ElementPtr popup = modalPopupOver(top))
        return popup;
    if (const ElementPtr host = hostOf(own))
        return host->blocker();
    QWindow* modal = QGuiApplication::modalWindow();
    if (!modal || modal == own || modal->isAncestorOf(own, QWindow::IncludeTransients))
        return nullptr;
    if (auto* quick = qobject_cast<QQuickWindow*>(modal))
        return elementFor(quick->contentItem());
    // Listing its own windows would ask for their blockers again.
    for (Toolkit* other : context().toolkits().all())
        if (other != this)
            for (const auto& window : other->windows())
                if (other->handleOf(*window) == modal)
                    return window;
    return nullptr;
}

ElementPtr QuickToolkit::elementAt(QObject* surface, QPoint global) {
    if (auto* window = qobject_cast<QQuickWindow*>(surface))
        return intoPage(elementIn(window, window->mapFromGlobal(global)), global);
    QQuickWindow* inner = isA(surface, "QQuickWidget") ? windowIn(surface) : nullptr;
    return inner
               ? intoPage(elementIn(inner, global - screen::hostElement(surface)->bounds().topLeft()), global)
               : nullptr;
}

bool QuickToolkit::isPopup(const Element& window) {
    const QObject* popup = popupOf(quickItemOf(window));
    return popup ? !isA(popup, "QQuickDialog") : handleOf(window) && handleOf(window)->type() == Qt::Popup;
}

QWindow* QuickToolkit::handleOf(const Element& window) {
    QQuickWindow* scene = quickItemOf(window)->window();
    const ElementPtr host = hostOf(scene);
    return host ? screen::handleOf(*host->window()) : scene;
}

bool QuickToolkit::isActive(const Element& window) {
    return handleOf(window) == QGuiApplication::focusWindow();
}

void QuickToolkit::activate(QQuickWindow* window) {
    if (const ElementPtr host = hostOf(window))
        return host->activateWindow();
    if (!window || window->type() == Qt::Popup || window->flags().testFlag(Qt::WindowDoesNotAcceptFocus))
        return;
    add(window, nullptr);
    input::giveFocus(window);
}

bool QuickToolkit::isPassword(QQuickItem* field) {
    return passwords_.note(field, valueOf(field, "echoMode").toInt() != 0);
}

QImage QuickToolkit::imageOf(const Element& window, screen::Source /*source*/, bool alone) {
    const QPointer<QQuickItem> top = quickItemOf(window);
    const QPointer<QQuickWindow> scene = top->window();
    if (!scene || (isPopupLayer(top) && !alone && !onlyHoldsPopup(scene)))
        return {};
    const ElementPtr host = hostOf(scene);
    QImage image = host ? screen::picture(host) : scene->grabWindow();
    if (!top || !scene || image.isNull())
        return {};
    const qreal scale = image.width() / std::max<qreal>(1, scene->width());
    image.setDevicePixelRatio(scale);
    coverPasswords(image, scene, {});
    const QRectF rect = top->mapRectToScene(top->boundingRect());
    return isPopupLayer(top) ? image.copy(QRectF(rect.topLeft() * scale, rect.size() * scale).toRect())
                             : image;
}

void QuickToolkit::coverPasswords(QImage& image, QObject* surface, QPoint offset) {
    const QObject* scene = isA(surface, "QQuickWidget") ? windowIn(surface) : surface;
    passwords_.blackOutRevealed(image, [&](const QQuickItem* field) {
        return field->window() == scene ? field->mapRectToScene(field->boundingRect()).translated(offset)
                                        : QRectF();
    });
}

void QuickToolkit::closeAllWindows() {
    QList<QPointer<QQuickWindow>> open;
    std::ranges::copy(shown(), std::back_inserter(open));
    for (const auto& window : open)
        if (window && window->handle())
            window->close();
}

} // namespace reprise::probe::quick

extern "C" reprise::probe::Toolkit* reprise_make_quick_toolkit() {
    return new reprise::probe::quick::QuickToolkit;
}
