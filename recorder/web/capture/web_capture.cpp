#include "recorder/capture/qt_input.h"
#include "recorder/capture/recorder.h"
#include "recorder/platform/qt_versions.h"
#include "recorder/runtime/barrier.h"
#include "recorder/runtime/failure.h"
#include "recorder/web/capture/page_gestures.h"
#include "recorder/web/node_element.h"
#include "recorder/web/toolkit.h"

#include <QGuiApplication>
#include <QWindow>

#include <QInputMethod>
#include <QKeyEvent>
#include <deque>

namespace reprise::probe::web {
namespace {

/// Qt WebEngine notes an editing command at the override, and applies it to the next key. So the override
/// must queue up too, though Qt wants its answer at once. This is the answer that a page gives.
bool overridesShortcut(const QKeyEvent& event) {
    using enum capture::KeyKind;
    const capture::Key key = keyOf(event, std::nullopt);
    const bool isInField =
        QInputMethod::queryFocusObject(Qt::ImEnabled, {}).toBool() || input::focusHidesText();
    const bool isPlain = !key.held.anyButShift() && key.kind != Escape && key.kind != F2 && key.kind != F4 &&
                         key.kind != Other;
    return isInField ? isPlain || key.kind == Editing || key.kind == Backspace : key.copies;
}

/// Qt gives a widget the focus before its press, but a page's item takes it in the press. If that waited too,
/// the keys that follow would go to the item that had the focus before.
void giveFocusForPress(QObject* surface) {
    const QObject* view = webViewOfSurface(surface);
    if (view && !view->isWidgetType() && view->property("activeFocusOnPress").toBool())
        QMetaObject::invokeMethod(surface, "forceActiveFocus");
}

/// A gesture needs facts from before the page reacts, and a page tells nothing at once. So each press waits
/// at the page's surface until the page has been read, and other input queues up behind it. The page gets the
/// same events in the same order, as it would from a slower machine.
class WebCapture : public PageGestures {
public:
    explicit WebCapture(Recorder& recorder) : PageGestures(recorder) {
        timer_.setInterval(2);
        // Sending input does not pass the barrier, so that the app's own exceptions go on.
        connect(&timer_, &QTimer::timeout, this, [this] { passOnWhatIsReady(); });
    }

    void observe(QObject* /*receiver*/, QEvent* /*event*/, bool /*real*/) override {}

    bool holdsBack(QObject* receiver, QEvent* event, bool real) override {
        // Qt asks for an override again before a key that is passed on.
        if (event == passing_ || (passing_ && event->type() == QEvent::ShortcutOverride))
            return false;
        if (real)
            observeWindow(receiver, *event);
        Page* page = !real && isPageInput(*event) ? webToolkit().pageOfSurface(receiver) : nullptr;
        if (!page)
            return false;
        if (std::exchange(hovered_, page) != page)
            watchHovering(*page);
        HeldInput input(*page, receiver, *event);
        const QEvent::Type type = input.isPress() ? QEvent::MouseButtonPress : event->type();
        input.isGesture = commitsText(event) || (type == awaited_ && std::exchange(awaited_, QEvent::None));
        input.isForList = input.isGesture && webToolkit().listIsOpen() &&
                          (type == QEvent::KeyPress || !webViewOfSurface(receiver) ||
                           window_ != screen::handleOf(*page->host()->window()));
        if (input.isGesture && type != QEvent::MouseButtonRelease && type != QEvent::InputMethod)
            recorder().postponeOutcome();
        else if (held_.empty() && !input.isGesture)
            return false;
        held_.push_back(std::move(input));
        if (type == QEvent::MouseButtonPress)
            giveFocusForPress(receiver);
        guarded("capture", [this] { isReady(held_.front()); });
        timer_.start();
        event->setAccepted(type != QEvent::ShortcutOverride ||
                           overridesShortcut(*static_cast<QKeyEvent*>(event)));
        return true;
    }

    void flush(bool withMenus) override {
        passOnAll();
        PageGestures::flush(withMenus);
    }

private:
    /// A person's input reaches a window before any surface in it.
    void observeWindow(QObject* receiver, const QEvent& event) {
        auto* window = receiver->isWindowType() ? static_cast<QWindow*>(receiver) : nullptr;
        const QEvent::Type type = event.type();
        if (type != QEvent::Shortcut &&
            !(window && window->handle() && (isPointerInput(&event) || type == QEvent::KeyPress)))
            return;
        awaited_ = type;
        for (window_ = window; window_ && window_->parent();)
            window_ = window_->parent();
        if (type != QEvent::MouseButtonRelease && type != QEvent::Wheel && hovered_ &&
            !isForPage(window, event))
            passOnAll();
    }

    static bool isForPage(QWindow* window, const QEvent& event) {
        if (!window || webToolkit().listIsOpen())
            return window != nullptr;
        if (event.type() == QEvent::KeyPress)
            return isPageSurface(QGuiApplication::focusObject());
        const ElementPtr element =
            screen::elementAt(window, window->mapToGlobal(localPositionOf(event).toPoint()));
        return element && &element->toolkit() == &webToolkit();
    }

    void watchHovering(Page& page) {
        disconnect(hoverConnection_);
        hoverConnection_ =
            connectGuarded(&page, &Page::changed, this, [this, &page] { hoverReveals().look(page); });
        hoverReveals().look(page);
    }

    static bool isReady(HeldInput& input) {
        if (!input.needsReading() || !input.page || !input.page->view())
            return true;
        Page& page = *input.page;
        if (!input.loadDeadline) {
            input.loadDeadline.emplace(std::chrono::seconds(1));
            if (input.isPress())
                page.askAbout(toPage(page, input.global()));
            page.askForReading();
        } else if (page.status() == Page::Status::Loading) {
            page.pollAtLeisure();
        }
        return !page.awaitsReading() &&
               (page.status() != Page::Status::Loading || input.loadDeadline->hasExpired());
    }

    void passOnFirst() {
        const HeldInput input = std::move(held_.front());
        held_.pop_front();
        if (input.isGesture) {
            const auto watching = context().toolkits().watchOnly();
            const bool isCounted = input.event->type() != QEvent::MouseButtonRelease &&
                                   input.event->type() != QEvent::InputMethod;
            recorder().reportPostponed(isCounted, [&] {
                if (!input.page)
                    throw notFound("the web view has gone");
                report(input);
            });
            followed_ = input.page;
            isFollowUpAsked_ = false;
        }
        // The account has reported the release already, but before the press.
        if (const auto* key = input.event->type() == QEvent::KeyRelease
                                  ? static_cast<QKeyEvent*>(input.event.get())
                                  : nullptr;
            key && !key->isAutoRepeat())
            guarded("capture", [&] { recorder().report(capture::KeyReleased{key->nativeScanCode()}); });
        if (!input.surface)
            return;
        passing_ = input.event.get();
        QCoreApplication::sendEvent(input.surface, input.event.get());
        passing_ = nullptr;
    }

    void passOnWhatIsReady() {
        const auto mustWait = [this] { return !isReady(held_.front()); };
        while (!held_.empty() && !guarded("capture", mustWait))
            passOnFirst();
        if (held_.empty())
            guarded("capture", [this] { followUp(); });
        if (held_.empty() && !followed_)
            timer_.stop();
    }

    /// Has the recorder read what the last input has done, once the page can tell.
    void followUp() {
        if (!followed_ || webToolkit().listIsOpen())
            return;
        if (!std::exchange(isFollowUpAsked_, true))
            followed_->askForReading();
        if (followed_->awaitsReading())
            return;
        Page& page = *std::exchange(followed_, nullptr);
        pageCaughtUp(page);
    }

    /// What comes next must not overtake them, so they go without their readings.
    void passOnAll() {
        while (!held_.empty())
            passOnFirst();
        guarded("capture", [this] { leavePage(); });
        recorder().takeOutcome();
    }

    std::deque<HeldInput> held_;
    ProbeTimer timer_;
    /// The event that is being passed on.
    const QEvent* passing_ = nullptr;
    /// The person's input that has reached `window_`, and no surface yet.
    QEvent::Type awaited_ = QEvent::None;
    QPointer<QWindow> window_;
    QPointer<Page> followed_;
    bool isFollowUpAsked_ = false;
    QPointer<Page> hovered_;
    QMetaObject::Connection hoverConnection_;
};

} // namespace

std::unique_ptr<Capture> WebToolkit::capture(Recorder& recorder) {
    return std::make_unique<WebCapture>(recorder);
}

} // namespace reprise::probe::web
