#include "recorder/quick/toolkit.h"

#include "recorder/quick/captions.h"
#include "recorder/quick/item_element.h"
#include "recorder/quick/views/row.h"

#include <QGuiApplication>
#include <QPainter>
#include <QQuickRenderControl>

#include <dlfcn.h>

namespace reprise::probe::quick {
namespace {

QuickToolkit* current = nullptr;

/// From a library that the app has loaded. It never loads one.
void* symbolIn(const char* library, const char* name) {
    void* handle = dlopen(library, RTLD_LAZY | RTLD_NOLOAD);
    return handle ? dlsym(handle, name) : nullptr;
}

QQuickWindow* windowIn(QObject* widget) {
    static const auto quickWindow = reinterpret_cast<QQuickWindow* (*)(const QObject*)>(
        symbolIn("libQt6QuickWidgets.so.6", "_ZNK12QQuickWidget11quickWindowEv"));
    return quickWindow ? quickWindow(widget) : nullptr;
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

QuickToolkit::QuickToolkit() {
    current = this;
}

QuickToolkit& QuickToolkit::instance() {
    return *current;
}

void QuickToolkit::add(QQuickWindow* window, QObject* host) {
    scenes_.remove_if([](const Scene& scene) { return !scene.window; });
    if (const auto known = std::ranges::find(scenes_, QPointer(window), &Scene::window);
        known != scenes_.end()) {
        scenes_.splice(scenes_.begin(), scenes_, known);
    } else if (window) {
        scenes_.push_front({window, host});
        QObject::connect(window, &QQuickWindow::afterAnimating, window, [window] {
            for (auto& scene : current->scenes_)
                scene.awaitsFrame = scene.awaitsFrame && scene.window != window;
        });
    }
    if (!host && window && window->handle())
        Toolkits::markUsed(*this);
}

void QuickToolkit::observe(QObject* receiver, QEvent* event) {
    const QEvent::Type type = event->type();
    auto* window = receiver->isWindowType() ? qobject_cast<QQuickWindow*>(receiver) : nullptr;
    if (window && event->isInputEvent())
        framesAsked_ = false;
    if (type == QEvent::Show && receiver->inherits("QQuickWidget")) {
        add(windowIn(receiver), receiver);
    } else if (window && (type == QEvent::Show || type == QEvent::MouseButtonPress) &&
               window->type() != Qt::ToolTip && !QQuickRenderControl::renderWindowFor(window)) {
        add(window, nullptr);
        if (type == QEvent::Show)
            screen::forgetExpected(window->contentItem());
    } else if (window && type == QEvent::Show && window->type() == Qt::ToolTip) {
        add(window, nullptr);

    } else if (type == QEvent::FocusIn && isA(receiver, "QQuickTextInput")) {
        isPassword(static_cast<QQuickItem*>(receiver));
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
    const QQuickWindow* window = windowIn(host);
    return window ? elementFor(window->contentItem())->children(withHidden) : Elements();
}

Elements QuickToolkit::windows() {
    Elements all;
    for (QQuickWindow* window : shown()) {
        for (QQuickItem* layer : layersOf(window)) {
            if (isA(popupOf(layer), "QQuickToolTip"))
                continue;
            all.push_back(elementFor(layer));
            // A popup gets no event as it opens again.
            if (!watchedLayers_.contains(layer)) {
                watchedLayers_.removeAll(nullptr);
                watchedLayers_ << layer;
                QObject::connect(layer, &QQuickItem::visibleChanged, layer, [layer] {
                    if (!layer->isVisible())
                        screen::forgetExpected(layer);
                });
            }
        }
        if (!hostOf(window) && !onlyHoldsPopup(window) && window->type() != Qt::ToolTip)
            all.push_back(elementFor(window->contentItem()));
    }
    std::ranges::stable_sort(all, {}, [&](const ElementPtr& window) {
        return window->blocker() ? 2 : isPopup(*window) ? 0 : 1;
    });
    return all;
}

Elements QuickToolkit::tooltips() {
    Elements all;
    for (QQuickWindow* window : shown())
        for (QQuickItem* layer : layersOf(window))
            if (isA(popupOf(layer), "QQuickToolTip"))
                all.push_back(elementFor(layer));
    return all;
}

ElementPtr QuickToolkit::mainWindow() {
    QQuickWindow* best = nullptr;
    const auto rank = [](const QWindow* window) {
        return isA(window, "QQuickApplicationWindow") && !window->transientParent() ? 2
               : window->type() == Qt::Window                                       ? 1
                                                                                    : 0;
    };
    for (QWindow* window : QGuiApplication::allWindows())
        if (auto* quick = qobject_cast<QQuickWindow*>(window);
            quick && quick->isVisible() && quick->handle() && !quick->parent() && !onlyHoldsPopup(quick) &&
            (!best || rank(quick) >= rank(best)))
            best = quick;
    return best ? elementFor(best->contentItem()) : nullptr;
}

QWindow* QuickToolkit::lastUsed() {
    for (QQuickWindow* window : shown())
        if (window->handle() && window->type() != Qt::Popup && window->type() != Qt::ToolTip)
            return window;
    return nullptr;
}

ElementPtr QuickToolkit::blockerOf(QQuickItem* top) const {
    QQuickWindow* own = top->window();
    if (!own)
        return nullptr;
    bool reached = false;
    for (QQuickWindow* window : shown())
        for (QQuickItem* layer : ownerOf(window) == ownerOf(own) ? layersOf(window) : Items())
            if (!(reached = reached || layer == top) && flagOf(popupOf(layer), "modal"))
                return elementFor(layer);
    if (const ElementPtr host = hostOf(own))
        return host->blocker();
    QWindow* modal = QGuiApplication::modalWindow();
    if (!modal || modal == own || modal->isAncestorOf(own, QWindow::IncludeTransients))
        return nullptr;
    if (auto* quick = qobject_cast<QQuickWindow*>(modal))
        return elementFor(quick->contentItem());
    for (Toolkit* other : Toolkits::all())
        for (const auto& window : other == this ? Elements() : other->windows())
            if (other->handleOf(*window) == modal)
                return window;
    return nullptr;
}

ElementPtr QuickToolkit::elementIn(QQuickWindow* window, QPointF point) const {
    ElementPtr found;
    ElementPtr named;
    // A control gets the press, whatever text or picture lies over it.
    const QQuickItem* taker = frontmost(window->contentItem(), point, takesPresses);
    const bool isControl =
        isA(taker, "QQuickAbstractButton") || (isField(taker) && !isA(taker, "QQuickFlickable"));
    frontmost(window->contentItem(), point, [&](QQuickItem* item) {
        if ((isControl && item != taker && !taker->isAncestorOf(item) &&
             !attachedTo(item, "QQuickPointerHandler")) ||
            isA(item, "QQuickOverlay") ||
            isA(item->parentItem(), "QQuickOverlay") != isA(item, "QQuickPopupItem") ||
            isA(popupOf(topOf(item)), "QQuickToolTip") ||
            (!whyItemIsHidden(item).isEmpty() && !takesPresses(item)))
            return false;
        for (QQuickItem* each = item; each; each = each->parentItem())
            if (isFurniture(each))
                return (found = isA(each, "QQuickHorizontalHeaderView") ? columnAt(each, point) : nullptr) ||
                       takesPresses(each);
        const ElementPtr control = controlOf(item);
        const ElementPtr row = control->rowCount() && control->role() != "combo" ? rowAround(item) : nullptr;
        // A picture or a drop area lets a press through to what is behind it.
        const bool letsThrough =
            control->isPlain() ||
            (control->role() == "widget" && !(item->isEnabled() && attachedTo(item, "QQuickPointerHandler")));
        const bool stops =
            (row ? !isA(item, "QQuickMouseArea") : !letsThrough) || takesPresses(item) || isOpaque(item);
        if (!named && !control->isPlain() && item->isEnabled())
            named = row ? row : control;
        found = !stops ? nullptr : row ? row : control;
        return stops;
    });
    const bool isBackdrop = !found || found->isPlain() || found->role() == "window" ||
                            found->role() == "dialog" || found->role() == "section";
    return named && isBackdrop ? named : found;
}

ElementPtr QuickToolkit::elementAt(QObject* surface, QPoint global) {
    if (auto* window = qobject_cast<QQuickWindow*>(surface))
        return elementIn(window, window->mapFromGlobal(global));
    QQuickWindow* inner = isA(surface, "QQuickWidget") ? windowIn(surface) : nullptr;
    return inner ? elementIn(inner, global - screen::hostElement(surface)->bounds().topLeft()) : nullptr;
}

bool QuickToolkit::isPopup(const Element& window) {
    const QObject* popup = popupOf(itemBehind(window));
    return popup ? !isA(popup, "QQuickDialog") : handleOf(window) && handleOf(window)->type() == Qt::Popup;
}

QWindow* QuickToolkit::handleOf(const Element& window) {
    QQuickWindow* scene = itemBehind(window)->window();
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
    if (passwords_.contains(field))
        return true;
    if (valueOf(field, "echoMode").toInt() == 0)
        return false;
    passwords_.removeAll(nullptr);
    passwords_ << field;
    return true;
}

QImage QuickToolkit::imageOf(const Element& window, screen::Source /*source*/, bool alone) {
    const QPointer<QQuickItem> top = itemBehind(window);
    const QPointer<QQuickWindow> scene = top->window();
    if (!scene || (isLayer(top) && !alone && !onlyHoldsPopup(scene)))
        return {};
    const ElementPtr host = hostOf(scene);
    QImage image = host ? screen::picture(host) : scene->grabWindow();
    if (!top || !scene || image.isNull())
        return {};
    const qreal scale = image.width() / std::max<qreal>(1, scene->width());
    image.setDevicePixelRatio(scale);
    coverPasswords(image, scene, {});
    const QRectF rect = top->mapRectToScene(top->boundingRect());
    return isLayer(top) ? image.copy(QRectF(rect.topLeft() * scale, rect.size() * scale).toRect()) : image;
}

void QuickToolkit::coverPasswords(QImage& image, QObject* surface, QPoint offset) {
    constexpr int masked = 2;
    const QObject* scene = isA(surface, "QQuickWidget") ? windowIn(surface) : surface;
    for (const auto& field : passwords_)
        if (field && field->window() == scene && field->isVisible() &&
            valueOf(field, "echoMode").toInt() != masked)
            QPainter(&image).fillRect(field->mapRectToScene(field->boundingRect()).translated(offset),
                                      Qt::black);
}

void QuickToolkit::closeAllWindows() {
    QList<QPointer<QQuickWindow>> open;
    std::ranges::copy(shown(), std::back_inserter(open));
    for (const auto& window : open)
        if (window && window->handle())
            window->close();
}

} // namespace reprise::probe::quick

extern "C" reprise::probe::Toolkit* reprise_make_toolkit() {
    return new reprise::probe::quick::QuickToolkit;
}
