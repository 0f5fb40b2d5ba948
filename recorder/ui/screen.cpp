#include "recorder/ui/screen.h"

#include "recorder/runtime/context.h"
#include "recorder/runtime/strings.h"
#include "recorder/ui/stacking.h"
#include "recorder/ui/toolkit.h"

#include <QGuiApplication>
#include <QPainter>
#include <QScreen>

namespace reprise::probe::screen {
namespace {

template <class Ask>
Elements fromAll(const Ask& ask) {
    Elements all;
    for (Toolkit* toolkit : context().toolkits().all())
        std::ranges::move(std::invoke(ask, toolkit), std::back_inserter(all));
    return all;
}

template <class Ask>
ElementPtr fromFirst(const Ask& ask) {
    for (Toolkit* toolkit : context().toolkits().all())
        if (ElementPtr element = ask(toolkit))
            return element;
    return nullptr;
}

} // namespace

Elements windows() {
    Elements all = fromAll(&Toolkit::windows);
    if (context().toolkits().mixed())
        std::ranges::stable_sort(all, {}, [](const ElementPtr& window) {
            return stackingLayer({.isBlocked = window->blocker() != nullptr,
                                  .isPopup = isPopup(*window),
                                  .awaitsAnswer = window->toolkit().awaitsAnswer(*window)});
        });
    return all;
}

Elements hiddenWindows() {
    return fromAll(&Toolkit::hiddenWindows);
}

Elements tooltips() {
    return fromAll(&Toolkit::tooltips);
}

Elements passivePopups() {
    return fromAll(&Toolkit::passivePopups);
}

Elements trayItems() {
    return fromAll(&Toolkit::trayItems);
}

bool isTrayItem(const Element& element) {
    const Elements all = element.role() == Role::Popup ? trayItems() : Elements();
    return element.role() == Role::Tray ||
           std::ranges::count(all, element.identity(), &Element::identity) > 0;
}

std::optional<bool> trayAvailability() {
    for (Toolkit* toolkit : context().toolkits().all())
        if (const std::optional<bool> known = toolkit->trayAvailability())
            return known;
    return std::nullopt;
}

QString trayAdvice() {
    if (trayAvailability().value_or(true))
        return {};
    return R"(The app finds no system tray. To give it one, launch it with --tray, or add "world":{"tray":true})"
           " to the test";
}

ElementPtr mainWindow() {
    Elements mains = fromAll([](Toolkit* toolkit) {
        const ElementPtr main = toolkit->mainWindow();
        return main ? Elements(1, main) : Elements();
    });
    // The oldest, so that it does not depend on which was used last.
    const QWindowList newestFirst = QGuiApplication::allWindows();
    const auto best = std::ranges::max_element(mains, {}, [&](const ElementPtr& window) {
        return std::pair(window->role() == Role::Window, newestFirst.indexOf(handleOf(*window)));
    });
    return best == mains.end() ? nullptr : *best;
}

ElementPtr frontWindow() {
    const Elements all = windows();
    return all.empty() ? nullptr : all.front();
}

QWindow* handleOf(const Element& window) {
    return window.toolkit().handleOf(window);
}

ElementPtr windowOf(const QObject* handle) {
    ElementPtr hindmost;
    for (const auto& window : fromAll(&Toolkit::windows))
        if (handleOf(*window) == handle &&
            (!hindmost || window->bounds().size() == static_cast<const QWindow*>(handle)->size()))
            hindmost = window;
    return hindmost;
}

const QWindow* lastUsedWindow() {
    for (Toolkit* toolkit : context().toolkits().all())
        if (const QWindow* window = toolkit->lastUsed())
            return window;
    return nullptr;
}

bool activateUnlessPopup(const QObject* handle) {
    const ElementPtr window = windowOf(handle);
    if (!window || isPopup(*window))
        return false;
    window->activateWindow();
    return true;
}

QWindow* keyboardWindow() {
    const ElementPtr front = frontWindow();
    if (!front)
        throw notFound("the app shows no window");
    return handleOf(*front);
}

bool isPopup(const Element& window) {
    return window.toolkit().isPopup(window);
}

ElementPtr elementAt(QObject* surface, QPoint global) {
    return fromFirst([&](Toolkit* toolkit) { return toolkit->elementAt(surface, global); });
}

ElementPtr hostElement(QObject* host) {
    return fromFirst([&](Toolkit* toolkit) { return toolkit->hostElement(host); });
}

Elements contentOf(QObject* host, bool withHidden) {
    return fromAll([&](Toolkit* toolkit) { return toolkit->contentOf(host, withHidden); });
}

PlacedImage lastPainted() {
    // Putting windows together takes longer than all else in a frame of a trace, and mostly there is only
    // one.
    const Elements all = windows();
    const auto revealsPassword = [&](Toolkit* toolkit) {
        return !toolkit->revealedPasswordsIn(*all.front()).empty();
    };
    if (all.size() == 1 && std::ranges::none_of(context().toolkits().all(), revealsPassword)) {
        const QPoint origin = all.front()->bounds().topLeft();
        if (QImage image = all.front()->toolkit().imageOf(*all.front(), Source::LastPainted, false);
            !image.hasAlphaChannel())
            return {std::move(image).convertToFormat(QImage::Format_RGB32), origin};
    }
    const QImage image = picture(nullptr, Source::LastPainted);
    return {image, image.offset()};
}

QImage picture(const ElementPtr& element, Source source) {
    Elements layers = element ? Elements(1, element->window()) : windows();
    std::ranges::reverse(layers);
    QRect frame;
    for (const auto& window : layers)
        frame |= window->bounds();
    if (element)
        frame &= element->bounds();
    if (frame.isEmpty())
        return {};

    const qreal scale = handleOf(*layers.front())->devicePixelRatio();
    QImage image(frame.size() * scale, QImage::Format_RGB32);
    image.setDevicePixelRatio(scale);
    image.setOffset(frame.topLeft());
    image.fill(Qt::darkGray);
    QPainter painter(&image);
    painter.setPen(Qt::darkGray);
    for (const auto& window : layers) {
        const QImage layer =
            window->alive() ? window->toolkit().imageOf(*window, source, element != nullptr) : QImage();
        if (layer.isNull() || !window->alive())
            continue;
        const QRect place = window->bounds().translated(-frame.topLeft());
        painter.drawImage(place.topLeft(), layer);
        for (Toolkit* toolkit : context().toolkits().all())
            for (const QRect& password : toolkit->revealedPasswordsIn(*window))
                painter.fillRect(password.translated(-frame.topLeft()), Qt::black);
        painter.drawRect(place.adjusted(-1, -1, 0, 0));
    }
    return image;
}

} // namespace reprise::probe::screen
