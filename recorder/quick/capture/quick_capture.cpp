#include "recorder/capture/input_capture.h"
#include "recorder/capture/qt_input.h"
#include "recorder/capture/recorder.h"
#include "recorder/quick/capture/choosers.h"
#include "recorder/quick/capture/responses.h"
#include "recorder/quick/toolkit.h"

namespace reprise::probe::quick {
namespace {

/// Reports a person's input to Qt Quick as gestures.
class QuickCapture : public InputCapture {
public:
    using InputCapture::InputCapture;

    void observe(QObject* receiver, QEvent* event, bool real) override {
        const QEvent::Type type = event->type();
        auto* window = receiver->isWindowType() ? qobject_cast<QQuickWindow*>(receiver) : nullptr;
        if (receiver->isQuickItemType() && commitsText(event)) {
            beginCommittedText();
            inputMethod(static_cast<QQuickItem*>(receiver));
        } else if (real && type == QEvent::Shortcut && isQuickShortcut(receiver)) {
            beginInput({.type = type});
            shortcut(receiver, *static_cast<QShortcutEvent*>(event));
        } else if (window && real && type == QEvent::KeyPress) {
            beginInput({.type = type});
            keyPress(window, *static_cast<QKeyEvent*>(event));
        } else if (window && real && isPointerInput(event)) {
            beginInput({.type = type});
            pointerInput(window, *static_cast<QSinglePointEvent*>(event));
        } else if (window && window->handle() &&
                   (type == QEvent::Close || type == QEvent::Resize || type == QEvent::Show)) {
            windowChanged(window, *event);
        }
    }

private:
    void reportChooserChanges() override { choosers_.inputHandled(); }
    std::vector<capture::OpenMenu> describeOpenMenus() override { return choosers_.describeOpenMenus(); }

    /// True if the element is in a chooser, and then that is what has been reported.
    bool reportIfInChooser(const Element& element) {
        const bool inChooser = choosers_.contains(element);
        if (inChooser)
            recorder().report(capture::ChooserInput{});
        return inChooser;
    }

    void pointerInput(QQuickWindow* window, const QSinglePointEvent& event) {
        const QPoint global =
            elementFor(window->contentItem())->bounds().topLeft() + event.position().toPoint();
        const ElementPtr element = quickToolkit().elementIn(window, event.position());
        if (event.type() == QEvent::MouseButtonRelease)
            release(window, element, event, global);
        else if (element && event.type() == QEvent::MouseButtonPress)
            press(element, event, global);
        else if (element)
            wheel(element, static_cast<const QWheelEvent&>(event), global);
    }

    void press(const ElementPtr& element, const QSinglePointEvent& event, QPoint global) {
        // A popup that is not modal closes, and the press also reaches what is behind it.
        const ElementPtr front = screen::frontWindow();
        if (front && &front->toolkit() == &element->toolkit() && screen::isPopup(*front) &&
            !front->bounds().contains(global) && !isMenuOrComboList(*front))
            recorder().report(capture::PopupDismissed{});
        if (reportIfInChooser(*element))
            return;
        capture::PointerPressed pressed{.pointer = pointerOf(event, global),
                                        .element = recorder().facts().factsOf(element),
                                        .traits = pointerTraitsOf(*element),
                                        .mayHitBranchArrow = true,
                                        .revealedBy = [&] { return revealerOf(*element); }};
        pressed.element.disabled = pressed.element.disabled || element->blocker();
        recorder().report(pressed);
    }

    /// An element that was not shown after the last step, in a hovered region, is shown by that hover.
    std::optional<Target> revealerOf(const Element& element) {
        if (element.identity().kind != Identity::Whole || element.isWrapper() || recorder().wasShown(element))
            return std::nullopt;
        const ElementPtr region = hoveredRegionAround(element);
        if (!region)
            return std::nullopt;
        return recorder().facts().hoverTargetIn(region, element);
    }

    void release(QQuickWindow* window, const ElementPtr& under, const QSinglePointEvent& event,
                 QPoint global) {
        capture::PointerReleased released{.pointer = pointerOf(event, global), .grabber = grabberIn(window)};
        if (const ElementPtr element = recorder().pressedElement(quickToolkit())) {
            released.pressed = pressedElementFacts(element, global, isInButtonRow(*element));
            released.landing = [&, element]() -> std::optional<capture::Landing> {
                const ElementPtr area = dropAreaAt(window, event.position());
                if (!area)
                    return std::nullopt;
                capture::Landing landing = recorder().facts().landingOn(area, *element, global);
                landing.holdsDrag = true;
                return landing;
            };
        } else if (under && released.grabber != capture::Grabber::PageOrDrawer && reportIfInChooser(*under)) {
            if (event.button() == Qt::LeftButton)
                choosers_.choose(under);
            return;
        }
        recorder().report(released);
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
        }
        recorder().report(
            capture::KeyPressed{.key = keyOf(event, focus), .focus = focus, .window = frontWindowName});
    }

    void inputMethod(QQuickItem* item) {
        if (const ElementPtr control = controlOf(item); !reportIfInChooser(*control))
            recorder().report(capture::FieldInput{recorder().facts().factsOf(control)});
    }

    void shortcut(QObject* receiver, const QShortcutEvent& event) {
        if (isA(receiver, "QQuickMenuItem"))
            choosers_.choose(elementFor(static_cast<QQuickItem*>(receiver)));
        else if (isA(receiver, "QQuickMenuBarItem"))
            recorder().report(capture::ChooserInput{});
        else
            recorder().report(capture::ShortcutPressed{chordOf(event.key()), frontWindowName});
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
};

} // namespace

std::unique_ptr<Capture> QuickToolkit::capture(Recorder& recorder) {
    return std::make_unique<QuickCapture>(recorder);
}

} // namespace reprise::probe::quick
