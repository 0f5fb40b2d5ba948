#include "recorder/capture/gestures.h"
#include "recorder/capture/keys.h"
#include "recorder/capture/subject.h"
#include "recorder/quick/captions.h"
#include "recorder/quick/capture/popups.h"
#include "recorder/quick/toolkit.h"
#include "recorder/quick/views/row.h"
#include "recorder/tree/window_system.h"

#include <QGuiApplication>
#include <QStyleHints>

namespace reprise::probe::quick {
namespace {

QQuickItem* around(QQuickItem* item, const std::function<bool(QQuickItem*)>& passes) {
    while (item && !passes(item))
        item = item->parentItem();
    return item;
}

/// Whether a MouseArea, a handler or a delegate here knows that the pointer is over it.
bool feelsPointer(QQuickItem* item) {
    const auto isOver = [](const QQuickItem* area) {
        return isA(area, "QQuickMouseArea") && flagOf(area, "containsMouse") && flagOf(area, "hoverEnabled");
    };
    return isOver(item) || std::ranges::any_of(item->childItems(), isOver) ||
           flagOf(attachedTo(item, "QQuickHoverHandler"), "hovered") ||
           (isA(item, "QQuickAbstractButton") && flagOf(item, "hovered"));
}

bool hasOwnWheel(QQuickItem* item) {
    const auto hears = [](const QQuickItem* area) {
        return isA(area, "QQuickMouseArea") && isHandled(area, "wheel");
    };
    return attachedTo(item, "QQuickWheelHandler") || hears(item) ||
           std::ranges::any_of(item->childItems(), hears);
}

bool turnsPage(const QQuickItem* grabber) {
    return (isA(grabber, "QQuickFlickable") && isA(grabber->parentItem(), "QQuickSwipeView")) ||
           isA(popupOf(grabber), "QQuickDrawer");
}

/// A long MouseArea with no text is no button but a seek bar or a rating, where the place matters.
bool isStrip(const Element& element) {
    const QQuickItem* item = itemBehind(element);
    return element.role() == "button" && !isA(item, "QQuickAbstractButton") && !isA(item, "QQuickText") &&
           textsIn(item).isEmpty() &&
           std::max(item->width(), item->height()) > 2 * std::min(item->width(), item->height());
}

/// Whether `answer` with its text would press this very button.
bool answersDialog(const Element& button) {
    const ElementPtr pending = screen::pendingDialog();
    int namesakes = 0;
    walk(button.window(), false, [&](const ElementPtr& other) {
        namesakes += other->role() == "button" && other->name() == button.name();
    });
    return pending && pending->identity() == button.window()->identity() && namesakes == 1 &&
           button.name() != "escape" &&
           around(itemBehind(button), [](QQuickItem* each) { return isA(each, "QQuickDialogButtonBox"); });
}

/// Turns a person's input to Qt Quick into steps. Each call comes before the app has seen the event.
class Recorder : public QObject, public Capture {
public:
    Recorder(Notebook& notebook, Gestures& gestures) : notebook_(notebook), gestures_(gestures) {}

    void observe(QObject* receiver, QEvent* event, bool real) override {
        const QEvent::Type type = event->type();
        auto* window = receiver->isWindowType() ? qobject_cast<QQuickWindow*>(receiver) : nullptr;
        if (type == QEvent::InputMethod && receiver->isQuickItemType() &&
            !static_cast<QInputMethodEvent*>(event)->commitString().isEmpty()) {
            beginInput();
            if (const ElementPtr control = controlOf(static_cast<QQuickItem*>(receiver));
                holdsValue(*control) && !popups_.absorbs(*control))
                notebook_.edit(control);
        } else if (real && type == QEvent::Shortcut &&
                   (receiver->isQuickItemType() ||
                    QByteArrayView(receiver->metaObject()->className()).startsWith("QQuick") ||
                    isA(receiver, "QQuickAction") || isA(receiver, "QQuickShortcut"))) {
            beginInput();
            shortcut(receiver, *static_cast<QShortcutEvent*>(event));
        } else if (window && real &&
                   (type == QEvent::MouseButtonPress || type == QEvent::MouseButtonRelease ||
                    type == QEvent::Wheel || type == QEvent::KeyPress)) {
            beginInput();
            input(window, *event);
        } else if (window && window->handle() &&
                   (type == QEvent::Close || type == QEvent::Resize || type == QEvent::Show)) {
            windowChanged(window, *event);
        }
    }

    void flush(bool withMenus) override {
        afterInput();
        if (withMenus)
            popups_.spellOutMenus();
    }

private:
    void beginInput() {
        afterInput();
        handling_ = true;
        quiet_.setRemainingTime(1000);
        QMetaObject::invokeMethod(
            this, [this] { afterInput(); }, Qt::QueuedConnection);
    }

    void afterInput() try {
        handling_ = false;
        notebook_.sample();
        popups_.afterInput();
        const ElementPtr element = gestures_.pressedElement();
        const json::object* draft = !down_ && std::exchange(unverified_, false) && element->alive()
                                        ? notebook_.draftOn(*element)
                                        : nullptr;
        if (draft && textAt(*draft, "action") == "check" && element->whyHidden().isEmpty() &&
            !element->blocker() && element->is("checked") != flagAt(*draft, "checked"))
            notebook_.drop();
        else if (draft && textAt(*draft, "action") == "click" && !draft->contains("count") &&
                 element->is("expanded") != wasExpanded_)
            notebook_.revise(
                {{"action", "expand"}, {"target", draft->at("target")}, {"expanded", !wasExpanded_}});
    } catch (const Failure&) {
        // The app has taken away what the input was about.
    }

    void input(QQuickWindow* window, const QEvent& event) {
        if (event.type() == QEvent::KeyPress)
            return key(window, static_cast<const QKeyEvent&>(event));
        const QPointF point = static_cast<const QSinglePointEvent&>(event).position();
        const QPoint global = elementFor(window->contentItem())->bounds().topLeft() + point.toPoint();
        const ElementPtr element = QuickToolkit::instance().elementIn(window, point);
        if (event.type() == QEvent::MouseButtonRelease)
            release(window, element, static_cast<const QMouseEvent&>(event), global);
        else if (element && event.type() == QEvent::MouseButtonPress)
            press(element, static_cast<const QMouseEvent&>(event), global);
        else if (element)
            wheel(element, static_cast<const QWheelEvent&>(event), global);
    }

    void press(const ElementPtr& element, const QMouseEvent& event, QPoint global) {
        pressedWhere_ = global;
        down_ = false;
        const ElementPtr front = screen::frontWindow();
        if (front && &front->toolkit() == &element->toolkit() && screen::isPopup(*front) &&
            !front->bounds().contains(global))
            popups_.pressedOutside(*front);
        const bool left = event.button() == Qt::LeftButton;
        if (popups_.absorbs(*element) || element->blocker() || element->is("disabled") ||
            (!left && event.button() != Qt::RightButton && event.button() != Qt::MiddleButton))
            return;
        writeNeededHover(element);
        const QString role = element->role();
        const ElementPtr box = role == "row" && element->is("checked") != element->is("unchecked") &&
                                       flagOf(hitDelegate(*element), "checkable")
                                   ? element
                                   : nullptr;
        if (gestures_.takeSecondClick(*element, event, global)) {
            // The draft is a double click now.
        } else if (left && holdsValue(*element)) {
            const bool isNew = !notebook_.edited() || !notebook_.edited()->alive() ||
                               notebook_.edited()->identity() != element->identity();
            notebook_.edit(element);
            // If no typing follows, the click has still moved the focus.
            if (isNew && subjectOf(element) == element && role != "slider" && role != "combo" &&
                role != "spin")
                notebook_.revise(stepOn("click", element));
        } else if (left && role == "tab") {
            notebook_.begin(stepOn("select", element), element);
        } else if (left && !event.modifiers() &&
                   (box || (role != "row" && role != "cell" && togglesSimply(*element)))) {
            json::object step = stepOn("check", element);
            step["checked"] = !element->is("checked");
            notebook_.begin(std::move(step), element);
        } else if (role == "widget" || role == "scroll" || role == "window" || role == "section" ||
                   role == "dialog" || role == "popup" || role == "toolbar" || role == "menubar" ||
                   role == "tabs") {
            if (role != "widget" || element->isPlain() || element->isDropZone())
                return notebook_.flush();
            notebook_.begin(atPoint(clickStep(element, event), *element, global), element);
        } else {
            const json::object step = clickStep(element, event);
            notebook_.begin(isStrip(*element) ? atPoint(step, *element, global) : step, element);
        }
        gestures_.pressed(element, event, global);
        pressedAt_ = event.timestamp();
        wasExpanded_ = element->is("expanded");
        down_ = true;
    }

    static const QQuickItem* hitDelegate(const Element& row) {
        return Rows(itemBehind(row)).delegateOf(static_cast<const Row&>(row).index());
    }

    static bool togglesSimply(const Element& element) {
        const QQuickItem* item = itemBehind(element);
        const bool staysOn = element.is("checked") &&
                             (flagOf(item, "autoExclusive") || attachedTo(item, "QQuickButtonGroupAttached"));
        return (element.is("checked") || element.is("unchecked")) && !staysOn && !flagOf(item, "tristate");
    }

    void writeNeededHover(const ElementPtr& element) {
        if (element->identity().kind != 0 || element->isPlain() || notebook_.wasShown(*element))
            return;
        QQuickItem* region = around(itemBehind(*element)->parentItem(), feelsPointer);
        if (region)
            gestures_.hovered(rowShownIn(region) ? rowShownIn(region) : elementFor(region), *element);
    }

    void release(QQuickWindow* window, const ElementPtr& under, const QMouseEvent& event, QPoint global) {
        if (turnsPage(window->mouseGrabberItem()) &&
            (global - pressedWhere_).manhattanLength() > QGuiApplication::styleHints()->startDragDistance()) {
            if (std::exchange(down_, false))
                notebook_.drop();
            return notebook_.write(gapStep("Swiped a page or a drawer"));
        }
        if (under && !down_ && popups_.absorbs(*under))
            return event.button() == Qt::LeftButton ? popups_.choose(under) : void();
        if (const ElementPtr control = notebook_.edited(); control && control->alive()) {
            notebook_.edit(control);
            if (control->role() == "slider")
                notebook_.end(
                    std::chrono::milliseconds(QGuiApplication::styleHints()->mouseDoubleClickInterval()));
        }
        if (!std::exchange(down_, false) || event.button() != gestures_.pressedButton() ||
            !notebook_.draft() || textAt(*notebook_.draft(), "action") == "drag")
            return;
        const ElementPtr element = gestures_.pressedElement();
        QQuickItem* grabber = window->mouseGrabberItem();
        const bool held = event.timestamp() - pressedAt_ >=
                          static_cast<quint64>(QGuiApplication::styleHints()->mousePressAndHoldInterval());
        unverified_ = true;
        if (!element->alive()) {
            // The press has done it.
        } else if (gestures_.hasMoved(global) && textAt(*notebook_.draft(), "action") == "click") {
            drag(window, element, grabber, event.position(), global);
        } else if (held && isHandled(grabber, "pressAndHold")) {
            notebook_.revise(gapStep("Pressed and held " + element->describe()));
        } else if (element->role() == "button" && notebook_.draft()->size() == 2 && answersDialog(*element)) {
            notebook_.revise({{"action", "answer"}, {"button", element->name().toStdString()}});
        }
        gestures_.released();
    }

    void drag(QQuickWindow* window, const ElementPtr& element, QQuickItem* grabber, QPointF point,
              QPoint global) {
        const bool isButton =
            element->identity().kind == 0 && isA(itemBehind(*element), "QQuickAbstractButton");
        // Scrolling needs no step, and a button that is let go elsewhere does nothing.
        if (isA(grabber, "QQuickFlickable") || (isButton && !element->bounds().contains(global)))
            return notebook_.drop();
        if (isButton || element->role() == "text")
            return;
        QQuickItem* zone = frontmost(window->contentItem(), point, [](QQuickItem* item) {
            return isA(item, "QQuickDropArea") && flagOf(item, "containsDrag");
        });
        const ElementPtr row = zone ? rowAround(zone) : nullptr;
        // A row that has made way for the dragged one is no longer where the drag must go.
        gestures_.dragged(
            !zone || (row && element->owner() && row->owner()->identity() == element->owner()->identity())
                ? nullptr
            : row ? row
                  : elementFor(zone),
            global);
    }

    void wheel(const ElementPtr& element, const QWheelEvent& event, QPoint global) {
        if (popups_.absorbs(*element))
            return;
        if (holdsValue(*element) && flagOf(itemBehind(*element), "wheelEnabled"))
            return notebook_.edit(element);
        // Plain scrolling needs no step, because every step scrolls to its target.
        if (event.modifiers().testFlag(Qt::ControlModifier) || around(itemBehind(*element), hasOwnWheel))
            gestures_.turnedWheel(element, event, global);
    }

    void key(QQuickWindow* window, const QKeyEvent& event) {
        if (isModifier(event.key()) || popups_.takesKey(event.key()))
            return;
        const ElementPtr control = window->activeFocusItem() ? controlOf(window->activeFocusItem()) : nullptr;
        if (control && holdsValue(*control)) {
            const QQuickItem* field = itemBehind(*control);
            // Space opens a combo's list.
            if ((control->onlySelects() && event.key() == Qt::Key_Space) ||
                pressInValue(notebook_, {control, isA(field, "QQuickTextEdit"), true, false}, event))
                return;
        }
        if (!control || control->role() != "password" || !isText(event))
            notebook_.write(pressIn(spelt(event), control));
    }

    void shortcut(QObject* receiver, const QShortcutEvent& event) {
        if (isA(receiver, "QQuickMenuItem"))
            popups_.choose(elementFor(static_cast<QQuickItem*>(receiver)));
        else if (!isA(receiver, "QQuickMenuBarItem"))
            notebook_.write(pressIn(spelt(event.key()), nullptr));
    }

    void windowChanged(QQuickWindow* window, const QEvent& event) {
        const WindowSystem& system = *WindowSystem::instance();
        if (event.type() == QEvent::Show || system.isDriving())
            quiet_.setRemainingTime(1000);
        if (!event.spontaneous() || handling_ || isA(window, "QQuickPopupWindow"))
            return;
        // Nothing tells who has resized a window. The app does so in answer to input, or as it shows one.
        if (event.type() == QEvent::Resize && quiet_.hasExpired())
            gestures_.resized(elementFor(window->contentItem()),
                              static_cast<const QResizeEvent&>(event).size());
        else if (event.type() == QEvent::Close && system.managerHasAsked())
            notebook_.write(stepOn("close", elementFor(window->contentItem())));
    }

    Notebook& notebook_;
    Gestures& gestures_;
    Popups popups_{notebook_};
    QDeadlineTimer quiet_{1000};
    quint64 pressedAt_ = 0;
    QPoint pressedWhere_;
    bool handling_ = false;
    bool down_ = false;
    bool wasExpanded_ = false;
    /// A click has ended, and its effect has not been looked at.
    bool unverified_ = false;
};

} // namespace

std::unique_ptr<Capture> QuickToolkit::capture(Notebook& notebook, Gestures& gestures) {
    return std::make_unique<Recorder>(notebook, gestures);
}

} // namespace reprise::probe::quick
