#include "recorder/capture/input_capture.h"
#include "recorder/capture/qt_input.h"
#include "recorder/capture/recorder.h"
#include "recorder/platform/qt_versions.h"
#include "recorder/quick/capture/choosers.h"
#include "recorder/quick/capture/responses.h"
#include "recorder/quick/capture/swipes.h"
#include "recorder/quick/toolkit.h"
#include "recorder/quick/web_view.h"
#include "recorder/runtime/barrier.h"

#include <QGuiApplication>

namespace reprise::probe::quick {
namespace {

/// In Qt 5, a button does not fire for the second half of a double click.
bool ignoresSecondClick(const QQuickItem* item) {
    return isQt5 && isA(item, "QQuickAbstractButton") && !flagOf(item, "checkable") &&
           !isHandled(item, "doubleClicked");
}

/// Reports a person's input to Qt Quick as gestures.
class QuickCapture : public InputCapture {
public:
    using InputCapture::InputCapture;

    void observe(QObject* receiver, QEvent* event, bool real) override {
        const QEvent::Type type = event->type();
        auto* window = receiver->isWindowType() ? qobject_cast<QQuickWindow*>(receiver) : nullptr;
        if (window && real && (type == QEvent::MouseButtonPress || type == QEvent::MouseButtonDblClick))
            isInDoubleClick_ = type == QEvent::MouseButtonDblClick;
        if (window && real && isForPage(window, *event))
            return;
        if (isQuickItem(receiver) && commitsText(event) && !isPageSurface(receiver)) {
            beginCommittedText();
            if (const ElementPtr control = controlOf(static_cast<QQuickItem*>(receiver));
                !reportIfInChooser(*control))
                reportCommittedText(control, static_cast<QInputMethodEvent*>(event)->commitString());
        } else if (real && type == QEvent::Shortcut && isQuickShortcut(receiver)) {
            beginInput({.type = type});
            shortcut(receiver, *static_cast<QShortcutEvent*>(event));
        } else if (window && real && type == QEvent::KeyPress) {
            beginInput({.type = type});
            keyPress(window, *static_cast<QKeyEvent*>(event));
        } else if (window && real && isPointerInput(event)) {
            beginInput({.type = type});
            pointerInput(window, *static_cast<QInputEvent*>(event));
        } else if (window && window->handle() &&
                   (type == QEvent::Close || type == QEvent::Resize || type == QEvent::Show)) {
            windowChanged(window, *event);
        }
    }

private:
    /// The web adapter reports that.
    bool isForPage(QQuickWindow* window, const QEvent& event) {
        if (!context().toolkits().has(Adapter::Web))
            return false;
        if (event.type() == QEvent::KeyPress)
            return isPageSurface(window->activeFocusItem()) || onlyHoldsPage(window);
        if (event.type() == QEvent::MouseButtonRelease)
            return std::exchange(pressWentToPage_, false);
        const bool isPress = event.type() == QEvent::MouseButtonPress;
        const bool isOnPage =
            (isPress || event.type() == QEvent::Wheel) &&
            isPageSurface(frontmost(window->contentItem(), localPositionOf(event), takesPresses));
        if (isPress)
            pressWentToPage_ = isOnPage;
        return isOnPage;
    }

    void reportChooserChanges() override { choosers_.inputHandled(); }
    std::vector<capture::OpenMenu> describeOpenMenus() override { return choosers_.describeOpenMenus(); }

    /// True if the element is in a chooser, and then that is what has been reported.
    bool reportIfInChooser(const Element& element) {
        const bool inChooser = choosers_.contains(element);
        if (inChooser)
            recorder().report(capture::ChooserInput{});
        return inChooser;
    }

    void pointerInput(QQuickWindow* window, const QInputEvent& event) {
        const QPoint global =
            elementFor(window->contentItem())->bounds().topLeft() + localPositionOf(event).toPoint();
        const ElementPtr element = quickToolkit().elementIn(window, localPositionOf(event));
        if (event.type() == QEvent::MouseButtonRelease)
            release(window, element, event, global);
        else if (event.type() == QEvent::MouseButtonPress)
            press(window, element, event, global);
        else if (element)
            wheel(element, static_cast<const QWheelEvent&>(event), global);
    }

    void press(QQuickWindow* window, ElementPtr element, const QInputEvent& event, QPoint global) {
        QQuickItem* taker = frontmost(window->contentItem(), localPositionOf(event), takesPresses);
        if (!element && decorationAround(taker))
            return recorder().report(capture::InputPassed{InputOutcome::Scrolling});
        if (!element)
            element = elementFor(window->contentItem());
        // A popup that is not modal closes, and the press also reaches what is behind it.
        if (const ElementPtr front = screen::frontWindow();
            front && &front->toolkit() == &element->toolkit() && screen::isPopup(*front) &&
            !front->bounds().contains(global))
            choosers_.pressedOutside(*front, *element);
        if (reportIfInChooser(*element))
            return;
        capture::PointerPressed pressed = recorder().facts().pressOn(element, pointerOf(event, global));
        if (element->choosable() && element->choosable()->textEditor() && taker == quickItemOf(*element))
            pressed.part = capture::Part::Arrow;
        pressed.traits = pointerTraitsOf(*element, taker);
        pressed.mayHitBranchArrow = true;
        pressed.revealedBy = [&] { return revealerOf(*element); };
        pressed.element.disabled = pressed.element.disabled || element->blocker();
        recorder().report(pressed);
    }

    /// An element that was not shown after the last step, in a hovered region, is shown by that hover.
    std::optional<capture::Revealer> revealerOf(const Element& element) {
        if (element.identity().kind != Identity::Whole || element.isWrapper() || recorder().wasShown(element))
            return std::nullopt;
        const ElementPtr region = hoveredRegionAround(element);
        if (!region)
            return std::nullopt;
        return recorder().facts().revealerIn(region, element);
    }

    void release(QQuickWindow* window, const ElementPtr& under, const QInputEvent& event, QPoint global) {
        capture::PointerReleased released{.pointer = pointerOf(event, global), .grabber = grabberIn(window)};
        released.swiped = [&] { return swipedIn(window, recorder().facts()); };
        if (const ElementPtr element = recorder().pressedElement(quickToolkit())) {
            released.pressed = pressedElementFacts(element, global, isInButtonRow(*element));
            released.pressed->ignoredSecondClick =
                isInDoubleClick_ && ignoresSecondClick(quickItemOf(*element));
            released.pressed->repeats = recorder().repeatsOfPress();
            released.landing = [&, element]() -> std::optional<capture::Landing> {
                const ElementPtr area = dropAreaAt(window, localPositionOf(event));
                if (!area)
                    return std::nullopt;
                capture::Landing landing = recorder().facts().landingOn(area, *element, global);
                landing.holdsDrag = true;
                return landing;
            };
        } else if (under && reportIfInChooser(*under)) {
            // A flick through a combo's list chooses nothing.
            if (released.pointer.button == capture::Button::Left &&
                !flagOf(window->mouseGrabberItem(), "dragging"))
                choosers_.choose(under);
            return;
        }
        const ElementPtr pressed = recorder().pressedElement(quickToolkit());
        recorder().report(released);
        if (pressed && isA(quickItemOf(*pressed), "QQuickTumbler"))
            followTumbler(pressed);
    }

    /// It runs on after the release, so its value is read until it has stopped.
    void followTumbler(const ElementPtr& tumbler) {
        auto* poll = new ProbeTimer(this);
        const auto known = std::make_shared<std::optional<QString>>(tumbler->text());
        connectGuarded(poll, &QTimer::timeout, this, [this, poll, tumbler, known] {
            // Its step must not come between a press and its release.
            if (QGuiApplication::mouseButtons() != Qt::NoButton)
                return;
            if (!tumbler->isReachable() || !flagOf(quickItemOf(*tumbler), "moving")) {
                poll->stop();
                poll->deleteLater();
            }
            if (tumbler->isReachable() && std::exchange(*known, tumbler->text()) != tumbler->text())
                recorder().report(capture::ValueSettled{recorder().facts().factsOf(tumbler)});
        });
        poll->start(20);
    }

    void wheel(const ElementPtr& element, const QWheelEvent& event, QPoint global) {
        if (reportIfInChooser(*element))
            return;
        recorder().report(
            wheelTurnOf(event, global, recorder().facts().factsOf(element), wheelTraitsOf(*element)));
    }

    void keyPress(const QQuickWindow* window, const QKeyEvent& event) {
        if (choosers_.takeKey(event.key()))
            return;
        std::optional<capture::Focus> focus;
        if (QQuickItem* item = window->activeFocusItem()) {
            const ElementPtr control = controlOf(item);
            focus = recorder().facts().focusOn(control);
            focus->keepsTab = true;
            focus->completing = showsSuggestions(quickItemOf(*control));
        }
        reportIfPasting(event, focus);
        recorder().report(
            capture::KeyPressed{.key = keyOf(event, focus), .focus = focus, .window = frontWindowName});
    }

    void shortcut(QObject* receiver, const QShortcutEvent& event) {
        // In Qt 5 a popup takes Escape as a shortcut.
        if (isA(receiver, "QQuickPopupItem") && choosers_.takeKey(firstKeyOf(event.key())))
            return;
        const bool isEntry = isA(receiver, "QQuickMenuItem");
        if (!isEntry && !isA(receiver, "QQuickMenuBarItem"))
            return reportShortcut(event.key());
        recorder().report(capture::ChooserInput{});
        if (isEntry)
            choosers_.choose(elementFor(static_cast<QQuickItem*>(receiver)));
    }

    void windowChanged(QQuickWindow* window, const QEvent& event) {
        if (event.type() == QEvent::Show)
            return frames().windowsChanged();
        if (!event.spontaneous() || isA(window, "QQuickPopupWindow"))
            return;
        const auto element = [window] { return elementFor(window->contentItem()); };
        if (event.type() == QEvent::Close)
            return frames().closed(element);
        // A window gets the same event whether the app or the window system has resized it.
        frames().resized(element, static_cast<const QResizeEvent&>(event).size(),
                         capture::ResizedBy::Unknown);
    }

    QuickChoosers choosers_{recorder()};
    bool isInDoubleClick_ = false;
    bool pressWentToPage_ = false;
};

} // namespace

std::unique_ptr<Capture> QuickToolkit::capture(Recorder& recorder) {
    return std::make_unique<QuickCapture>(recorder);
}

} // namespace reprise::probe::quick
