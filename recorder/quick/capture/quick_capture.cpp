#include "recorder/capture/qt_input.h"
#include "recorder/capture/recorder.h"
#include "recorder/capture/resize_reporter.h"
#include "recorder/platform/window_system.h"
#include "recorder/quick/capture/choosers.h"
#include "recorder/quick/capture/responses.h"
#include "recorder/quick/toolkit.h"
#include "recorder/runtime/barrier.h"
#include "recorder/runtime/context.h"

namespace reprise::probe::quick {
namespace {

/// Reports a person's input to Qt Quick as gestures.
class QuickCapture : public QObject, public Capture {
public:
    explicit QuickCapture(Recorder& recorder) : recorder_(recorder) {}

    void observe(QObject* receiver, QEvent* event, bool real) override {
        const QEvent::Type type = event->type();
        auto* window = receiver->isWindowType() ? qobject_cast<QQuickWindow*>(receiver) : nullptr;
        const bool isPointer =
            type == QEvent::MouseButtonPress || type == QEvent::MouseButtonRelease || type == QEvent::Wheel;
        if (type == QEvent::InputMethod && receiver->isQuickItemType() &&
            !static_cast<QInputMethodEvent*>(event)->commitString().isEmpty()) {
            beginInput();
            inputMethod(static_cast<QQuickItem*>(receiver));
        } else if (real && type == QEvent::Shortcut && isQuickShortcut(receiver)) {
            beginInput();
            shortcut(receiver, *static_cast<QShortcutEvent*>(event));
        } else if (window && real && type == QEvent::KeyPress) {
            beginInput();
            keyPress(window, *static_cast<QKeyEvent*>(event));
        } else if (window && real && isPointer) {
            beginInput();
            pointerInput(window, *static_cast<QSinglePointEvent*>(event));
        } else if (window && window->handle() &&
                   (type == QEvent::Close || type == QEvent::Resize || type == QEvent::Show)) {
            windowChanged(window, *event);
        }
    }

    void flush(bool withMenus) override {
        inputHandled();
        if (withMenus)
            choosers_.reportOpenMenus();
    }

private:
    void beginInput() {
        // Several inputs may arrive before the event loop turns.
        inputHandled();
        handlingInput_ = true;
        resizes_.expectAutomaticResize();
        QMetaObject::invokeMethod(
            this, [this] { inputHandled(); }, Qt::QueuedConnection);
    }

    void inputHandled() {
        handlingInput_ = false;
        guarded("capture", [this] {
            recorder_.inputHandled();
            choosers_.inputHandled();
        });
    }

    /// True if the element is in a chooser, and then that is what has been reported.
    bool reportIfInChooser(const Element& element) {
        const bool inChooser = choosers_.contains(element);
        if (inChooser)
            recorder_.report(capture::ChooserInput{});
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
            recorder_.report(capture::PopupDismissed{});
        if (reportIfInChooser(*element))
            return;
        const PointerFacts pointerFacts = pointerFactsOf(*element);
        capture::PointerPressed pressed{.pointer = pointerOf(event, global),
                                        .element = recorder_.facts().factsOf(element),
                                        .part = pointerFacts.onlyToggles ? capture::Part::Toggle
                                                                         : capture::Part::Body,
                                        .click = clickResponseOf(*element, pointerFacts),
                                        .drag = dragResponseOf(*element, pointerFacts),
                                        .mayHitBranchArrow = true,
                                        .revealedBy = [&] { return revealerOf(*element); }};
        pressed.element.disabled = pressed.element.disabled || element->blocker();
        recorder_.report(pressed);
    }

    /// An element that was not shown after the last step, in a hovered region, is shown by that hover.
    std::optional<Target> revealerOf(const Element& element) {
        if (element.identity().kind != Identity::Whole || element.isWrapper() || recorder_.wasShown(element))
            return std::nullopt;
        const ElementPtr region = hoveredRegionAround(element);
        if (!region)
            return std::nullopt;
        return recorder_.facts().hoverTargetIn(region, element);
    }

    void release(QQuickWindow* window, const ElementPtr& under, const QSinglePointEvent& event,
                 QPoint global) {
        capture::PointerReleased released{.pointer = pointerOf(event, global), .grabber = grabberIn(window)};
        if (const ElementPtr element = recorder_.pressedElement(quickToolkit())) {
            released.pressed = pressedElementFacts(element, global, isInButtonRow(*element));
            released.destination = [&, element]() -> std::optional<capture::Destination> {
                const ElementPtr target = dropTargetAt(window, event.position(), *element);
                if (!target)
                    return std::nullopt;
                return recorder_.facts().destinationIn(target, global);
            };
        } else if (under && released.grabber != capture::Grabber::PageOrDrawer && reportIfInChooser(*under)) {
            if (event.button() == Qt::LeftButton)
                choosers_.choose(under);
            return;
        }
        recorder_.report(released);
    }

    void wheel(const ElementPtr& element, const QWheelEvent& event, QPoint global) {
        if (reportIfInChooser(*element))
            return;
        const capture::ElementFacts facts = recorder_.facts().factsOf(element);
        recorder_.report(wheelTurnOf(event, global, facts, wheelResponseOf(*element, facts)));
    }

    void keyPress(const QQuickWindow* window, const QKeyEvent& event) {
        if (choosers_.takeKey(event.key()))
            return;
        std::optional<capture::Focus> focus;
        if (QQuickItem* item = window->activeFocusItem()) {
            const ElementPtr control = controlOf(item);
            focus = recorder_.facts().focusOn(control);
            focus->keepsTab = true;
        }
        recorder_.report(
            capture::KeyPressed{.key = keyOf(event, focus), .focus = focus, .window = frontWindowName});
    }

    void inputMethod(QQuickItem* item) {
        if (const ElementPtr control = controlOf(item); !reportIfInChooser(*control))
            recorder_.report(capture::FieldInput{recorder_.facts().factsOf(control)});
    }

    void shortcut(QObject* receiver, const QShortcutEvent& event) {
        if (isA(receiver, "QQuickMenuItem"))
            choosers_.choose(elementFor(static_cast<QQuickItem*>(receiver)));
        else if (isA(receiver, "QQuickMenuBarItem"))
            recorder_.report(capture::ChooserInput{});
        else
            recorder_.report(capture::ShortcutPressed{chordOf(event.key()), frontWindowName});
    }

    void windowChanged(QQuickWindow* window, const QEvent& event) {
        const WindowSystem& system = context().windowSystem();
        if (event.type() == QEvent::Show || system.isDriving())
            resizes_.expectAutomaticResize();
        if (event.type() == QEvent::Show || !event.spontaneous() || handlingInput_ ||
            isA(window, "QQuickPopupWindow"))
            return;
        const ElementPtr element = elementFor(window->contentItem());
        if (event.type() == QEvent::Resize)
            resizes_.report(element, static_cast<const QResizeEvent&>(event).size());
        else if (system.managerHasAsked())
            recorder_.report(capture::WindowClosed{recorder_.facts().factsOf(element)});
    }

    Recorder& recorder_;
    QuickChoosers choosers_{recorder_};
    /// Nothing tells who has resized a window. The app does so in answer to input or a step, or as it shows
    /// a window, so a resize is expected after each of those.
    ResizeReporter resizes_{recorder_};
    bool handlingInput_ = false;
};

} // namespace

std::unique_ptr<Capture> QuickToolkit::capture(Recorder& recorder) {
    return std::make_unique<QuickCapture>(recorder);
}

} // namespace reprise::probe::quick
