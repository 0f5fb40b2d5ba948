#include "recorder/web/toolkit.h"

#include "recorder/runtime/barrier.h"
#include "recorder/runtime/loop.h"
#include "recorder/web/node_element.h"

#include <QEvent>

namespace reprise::probe::web {
namespace {

/// Chromium runs a fling even where nothing scrolls, and takes a tap meanwhile only for a sign to stop it.
constexpr std::chrono::milliseconds longestFling{1500};

} // namespace

WebToolkit::WebToolkit() {
    context().loop().setRemoteContent(this);
    connectGuarded(&pollTimer_, &QTimer::timeout, &pollTimer_, [this] { pollIfWatched(); });
    pollTimer_.start(100);
}

/// While a person records or picks, the app is looked at outside any job.
void WebToolkit::pollIfWatched() {
    if (context().toolkits().isWatched())
        for (const auto& page : pages_)
            page->pollAtLeisure();
}

Page& WebToolkit::pageOf(QObject* view) {
    for (const auto& page : pages_)
        if (page->view() == view)
            return *page;
    std::erase_if(pages_, [](const auto& page) { return !page->view(); });
    return *pages_.emplace_back(std::make_unique<Page>(view));
}

std::vector<Page*> WebToolkit::shownPages() const {
    std::vector<Page*> shown;
    for (const auto& page : pages_)
        if (page->isShown())
            shown.push_back(page.get());
    return shown;
}

Page* WebToolkit::pageOfSurface(const QObject* surface) {
    if (QObject* view = webViewOfSurface(surface))
        return &pageOf(view);
    // The item inside a QWebEngineView gets what its widget has just had.
    const bool isOfList = !surface->isWidgetType() && lastUsed_ && lastUsed_->view() &&
                          !lastUsed_->view()->isWidgetType() && isPageSurface(surface) && listIsOpen();
    return isOfList ? lastUsed_.data() : nullptr;
}

bool WebToolkit::listIsOpen() const {
    return std::ranges::any_of(context().toolkits().all(), &Toolkit::showsListOfPage);
}

void WebToolkit::observe(QObject* receiver, QEvent* event) {
    const QEvent::Type type = event->type();
    if (type == QEvent::TouchUpdate && pageOfSurface(receiver))
        flingEnds_.setRemainingTime(longestFling);
    const bool isInput =
        (type >= QEvent::MouseButtonPress && type <= QEvent::KeyRelease && type != QEvent::MouseMove) ||
        type == QEvent::InputMethod;
    Page* page = isInput ? pageOfSurface(receiver) : nullptr;
    if (!page)
        return;
    lastUsed_ = page;
    // The page itself sees nothing of what goes to a list.
    if (!listIsOpen())
        page->noteInput(*event);
}

ElementPtr WebToolkit::elementAt(QObject* surface, QPoint global) {
    if (!isWebView(surface))
        return nullptr;
    Page& page = pageOf(surface);
    return elementOrPartFor(page, nodeAt(page, global));
}

Elements WebToolkit::contentOf(QObject* host, bool /*withHidden*/) {
    return isWebView(host) ? Elements(1, elementFor(pageOf(host), 0)) : Elements();
}

QList<QRect> WebToolkit::revealedPasswordsIn(const Element& window) {
    QList<QRect> places;
    for (Page* page : shownPages()) {
        if (page->host()->window()->identity() != window.identity())
            continue;
        // Input that the last reading does not know of may have revealed one, or moved it anywhere.
        for (const Node& node : page->tree()) {
            if (node.role != Role::Password || (!node.password.isRevealed && page->isCurrent()))
                continue;
            const bool mayHaveMoved =
                !page->isCurrent() && (node.password.isRevealed || page->status() == Page::Status::Silent);
            const QRect view = page->host()->bounds();
            places << (mayHaveMoved ? view : elementFor(*page, node.key)->bounds() & view);
        }
    }
    return places;
}

bool WebToolkit::isScrolling() {
    return !flingEnds_.hasExpired();
}

bool WebToolkit::isLoading() {
    return std::ranges::any_of(shownPages(),
                               [](const Page* page) { return page->status() == Page::Status::Loading; });
}

bool WebToolkit::isUpdating(bool /*afterKeys*/) {
    return isLoading() || std::ranges::any_of(shownPages(), [](const Page* page) {
               return page->isListed() && page->facts().isAnimating;
           });
}

void WebToolkit::askForReading() {
    for (const auto& page : pages_)
        page->askForReading();
}

bool WebToolkit::awaitsReading() {
    return std::ranges::any_of(pages_, &Page::awaitsReading);
}

} // namespace reprise::probe::web

extern "C" reprise::probe::Toolkit* reprise_make_web_toolkit() {
    return new reprise::probe::web::WebToolkit;
}
