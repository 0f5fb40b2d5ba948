#include "recorder/tree/screen.h"

#include "recorder/core/strings.h"
#include "recorder/tree/toolkit.h"

#include <QGuiApplication>
#include <QPainter>
#include <QScreen>

namespace reprise::probe::screen {
namespace {

template <class Ask>
Elements fromAll(const Ask& ask) {
    Elements all;
    for (Toolkit* toolkit : Toolkits::all())
        std::ranges::move(std::invoke(ask, toolkit), std::back_inserter(all));
    return all;
}

template <class Ask>
ElementPtr fromFirst(const Ask& ask) {
    for (Toolkit* toolkit : Toolkits::all())
        if (ElementPtr element = ask(toolkit))
            return element;
    return nullptr;
}

} // namespace

Elements windows() {
    Elements all = fromAll(&Toolkit::windows);
    if (Toolkits::all().size() > 1)
        std::ranges::stable_sort(all, {}, [](const ElementPtr& window) {
            return window->blocker()                          ? 3
                   : isPopup(*window)                         ? 0
                   : window->toolkit().asksSomething(*window) ? 1
                                                              : 2;
        });
    return all;
}

Elements hiddenWindows() {
    return fromAll(&Toolkit::hiddenWindows);
}

Elements tooltips() {
    return fromAll(&Toolkit::tooltips);
}

ElementPtr mainWindow() {
    Elements mains = fromAll([](Toolkit* toolkit) {
        const ElementPtr main = toolkit->mainWindow();
        return main ? Elements(1, main) : Elements();
    });
    // The oldest, so that it does not depend on which was used last.
    const QWindowList newestFirst = QGuiApplication::allWindows();
    const auto best = std::ranges::max_element(mains, {}, [&](const ElementPtr& window) {
        return std::pair(window->role() == "window", newestFirst.indexOf(handleOf(*window)));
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

Task<> chooseFromMenu(Job& job, QStringList path, bool alreadyOpening) {
    Toolkit* owner = nullptr;
    co_await job.until([&] {
        const ElementPtr front = frontWindow();
        if (alreadyOpening && !(front && isPopup(*front)))
            throw notActionable("the click opened no menu");
        owner = front && front->toolkit().showsMenus() ? &front->toolkit() : nullptr;
        for (Toolkit* toolkit : Toolkits::all())
            owner = !owner && toolkit->showsMenus() ? toolkit : owner;
        if (!owner)
            throw notFound("no menu bar is shown and no menu is open");
    });
    co_await owner->chooseFromMenu(job, path, alreadyOpening);
}

json::array toDevice(const QRect& rect) {
    const qreal scale = QGuiApplication::primaryScreen()->devicePixelRatio();
    return {qRound(rect.x() * scale), qRound(rect.y() * scale), qRound(rect.width() * scale),
            qRound(rect.height() * scale)};
}

QRect fromDevice(const json::array& rect) {
    const qreal scale = QGuiApplication::primaryScreen()->devicePixelRatio();
    const auto at = [&](std::size_t index) {
        return rect.size() == 4 ? qRound(rect[index].to_number<double>() / scale) : 0;
    };
    return {at(0), at(1), at(2), at(3)};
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
        painter.drawRect(place.adjusted(-1, -1, 0, 0));
    }
    return image;
}

} // namespace reprise::probe::screen
