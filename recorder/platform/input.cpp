#include "recorder/platform/input.h"

#include "formats/base/keys.h"
#include "recorder/platform/paint_pacer.h"
#include "recorder/platform/qt_symbols.h"
#include "recorder/platform/qt_versions.h"
#include "recorder/platform/touch.h"
#include "recorder/platform/window_system.h"
#include "recorder/runtime/context.h"

#include <QElapsedTimer>
#include <QGuiApplication>
#include <QInputMethod>
#include <QKeySequence>
#include <QStyleHints>
#include <QWheelEvent>
#include <QtTest/qtestspontaneevent.h>

// Qt exports these two for QtTest under its public symbol version, so they need no private header.
QT_BEGIN_NAMESPACE
Q_GUI_EXPORT void qt_handleMouseEvent(QWindow* window, const QPointF& local, const QPointF& global,
                                      Qt::MouseButtons state, Qt::MouseButton button, QEvent::Type type,
                                      Qt::KeyboardModifiers modifiers, int timestamp);
Q_GUI_EXPORT void qt_handleKeyEvent(QWindow* window, QEvent::Type type, int key,
                                    Qt::KeyboardModifiers modifiers, const QString& text, bool repeated,
                                    ushort count);
QT_END_NAMESPACE

namespace reprise::probe::input {
namespace {

/// While it lives, the next input event of this type is known to be the probe's own.
class Sending {
public:
    explicit Sending(QEvent::Type type) { context().input().sending = type; }
    ~Sending() {
        if (const Context* alive = Context::current())
            alive->input().sending = QEvent::None;
    }
    Sending(const Sending&) = delete;
    Sending& operator=(const Sending&) = delete;
};

/// Advances the input's clock by this many milliseconds.
int nextTimestamp(unsigned elapsed) {
    return static_cast<int>((context().input().timestamp += elapsed) & 0x7FFFFFFFU);
}

/// Qt's own timers for input may run a little over their interval.
QDeadlineTimer deadlineAfter(int interval) {
    return QDeadlineTimer(interval + interval / 8);
}

Task<> awaitExpiry(Job& job, QDeadlineTimer deadline) {
    while (!deadline.hasExpired())
        co_await job.pause();
}

/// A release must reach Qt even when the press destroyed its window, or the button would stay down.
QWindow* anyWindow(QWindow* preferred) {
    return preferred ? preferred : QGuiApplication::topLevelWindows().value(0);
}

void sendKey(QWindow* preferred, QEvent::Type type, const Key& key) {
    QWindow* window = anyWindow(preferred);
    if (!window)
        return;
    const Sending sending(type);
    if (!key.text.isEmpty())
        context().input().searchEnds = deadlineAfter(QGuiApplication::styleHints()->keyboardInputInterval());
    qt_handleKeyEvent(window, type, key.code, key.modifiers, key.text, false, 1);
}

Key keyFor(const QString& character) {
    if (character == u'\n')
        return {Qt::Key_Return, {}, "\r"};
    const char32_t code = character.toUcs4().value(0);
    // With no key code a tab is inserted, and does not move the focus.
    if (code == U'\t')
        return {Qt::Key_unknown, {}, character};
    return {static_cast<int>(QChar::toUpper(code)), QChar::isUpper(code) ? Qt::ShiftModifier : Qt::NoModifier,
            character};
}

Qt::KeyboardModifier qtModifier(Modifier modifier) {
    switch (modifier) {
    case Modifier::Ctrl:
        return Qt::ControlModifier;
    case Modifier::Alt:
        return Qt::AltModifier;
    case Modifier::Shift:
        return Qt::ShiftModifier;
    case Modifier::Meta:
        return Qt::MetaModifier;
    }
    return Qt::NoModifier;
}

Key keyFor(const Chord& chord) {
    const QString name = QString::fromStdString(chord.key);
    Key key;
    key.modifiers = modifiersNamed(chord.modifiers);
    const bool shifted = key.modifiers.testFlag(Qt::ShiftModifier);
    if (name.toUcs4().size() == 1) {
        key.code = keyFor(name).code;
        if (!key.modifiers)
            return keyFor(name);
        if (!(key.modifiers & (Qt::ControlModifier | Qt::MetaModifier)))
            key.text = shifted ? name.toUpper() : name.toLower();
        return key;
    }
    key.code = firstKeyOf(QKeySequence::fromString(name));
    if (key.code == Qt::Key_Tab && shifted)
        key.code = Qt::Key_Backtab;
    if (key.code == Qt::Key_Enter)
        key.modifiers |= Qt::KeypadModifier;
    static const std::map<int, const char*> texts{{Qt::Key_Return, "\r"},    {Qt::Key_Enter, "\r"},
                                                  {Qt::Key_Tab, "\t"},       {Qt::Key_Space, " "},
                                                  {Qt::Key_Backspace, "\b"}, {Qt::Key_Escape, "\x1b"}};
    if (const auto text = texts.find(key.code); text != texts.end())
        key.text = text->second;
    return key;
}

} // namespace

void mouse(const WindowPoint& spot, QEvent::Type type, const Click& click) {
    QWindow* window = anyWindow(spot.window);
    if (!window || (!spot.window && type != QEvent::MouseButtonRelease))
        return;
    const QPoint position = spot.window ? spot.position : QPoint(-1, -1);
    const Qt::MouseButton button = type == QEvent::MouseMove ? Qt::NoButton : click.button;
    if (spot.window)
        context().windowSystem().cursor().moveTo(window->mapToGlobal(position));
    const Sending sending(type);
    qt_handleMouseEvent(window, position, window->mapToGlobal(position),
                        type == QEvent::MouseButtonPress ? button : Qt::NoButton, button, type,
                        click.modifiers, nextTimestamp(1));
}

void hover(const WindowPoint& spot, const Click& click) {
    // The first move in a window enters no widget, and Qt drops one to where the pointer already is.
    if (context().input().entered != spot.window)
        mouse({spot.window, {}}, QEvent::MouseMove, click);
    mouse({spot.window, spot.position + QPoint(1, 0)}, QEvent::MouseMove, click);
    mouse(spot, QEvent::MouseMove, click);
}

void giveFocus(QWindow* window) {
    if (window && QGuiApplication::focusWindow() != window && !setFocusWindowInProcess(window))
        window->requestActivate();
}

Task<> separateGesture(Job& job, WindowPoint spot) {
    const QStyleHints* hints = QGuiApplication::styleHints();
    InputState& state = context().input();
    state.timestamp += hints->mouseDoubleClickInterval() + 1;
    // A text knows a triple click by a timer of its own, and not by the timestamps.
    if (state.doubleClickAt.window == spot.window &&
        (state.doubleClickAt.position - spot.position).manhattanLength() < hints->startDragDistance())
        co_await awaitExpiry(job, state.tripleClickEnds);
}

Task<> awaitEndOfSearch(Job& job) {
    co_await awaitExpiry(job, context().input().searchEnds);
}

void advanceClock(std::chrono::milliseconds time) {
    nextTimestamp(static_cast<unsigned>(time.count()));
}

void touch(QWindow* window, const std::vector<QPointF>& points, Qt::TouchPointState state,
           std::chrono::milliseconds after) {
    QWindow* receiver = state == Qt::TouchPointReleased ? anyWindow(window) : window;
    if (!receiver)
        return;
    const QPointF origin = receiver->mapToGlobal(QPoint());
    context().windowSystem().cursor().moveTo((origin + points.front()).toPoint());
    std::vector<Finger> fingers;
    fingers.reserve(points.size());
    for (const QPointF point : points)
        fingers.push_back({static_cast<int>(fingers.size()), state, origin + point});
    const Sending sending(state == Qt::TouchPointPressed ? QEvent::TouchBegin
                          : state == Qt::TouchPointMoved ? QEvent::TouchUpdate
                                                         : QEvent::TouchEnd);
    sendTouchEvent(receiver, fingers, nextTimestamp(static_cast<unsigned>(after.count())));
}

void dragTo(const WindowPoint& spot, const Click& click, std::chrono::milliseconds after) {
    if (!spot.window)
        return;
    context().windowSystem().cursor().moveTo(spot.window->mapToGlobal(spot.position));
    const Sending sending(QEvent::MouseMove);
    qt_handleMouseEvent(spot.window, spot.position, spot.window->mapToGlobal(spot.position), click.button,
                        Qt::NoButton, QEvent::MouseMove, click.modifiers,
                        nextTimestamp(static_cast<unsigned>(after.count())));
}

void wheel(const WindowPoint& spot, QPoint angle, const Click& click) {
    mouse(spot, QEvent::MouseMove, click);
    if (!spot.window)
        return;
    QWheelEvent event(spot.position, spot.window->mapToGlobal(spot.position), {}, angle, Qt::NoButton,
                      click.modifiers, Qt::NoScrollPhase, false);
    event.setTimestamp(nextTimestamp(120));
    // Only a spontaneous event propagates to the parents of a widget that ignores it.
    QSpontaneKeyEvent::setSpontaneous(&event);
    const Sending sending(QEvent::Wheel);
    QCoreApplication::instance()->notify(spot.window, &event);
}

Task<> holdUntil(Job& job, const std::function<bool()>& isDone) {
    QElapsedTimer held;
    held.start();
    while (!isDone() && !job.expired())
        co_await job.pause();
    nextTimestamp(static_cast<unsigned>(held.elapsed()));
}

void key(QWindow* window, QEvent::Type type, const Key& key) {
    sendKey(window, type, key);
}

Task<> click(Job& job, const std::function<WindowPoint()>& aim, Click click) {
    const auto spot = std::make_shared<WindowPoint>();
    const auto send = [spot, click](QEvent::Type type) -> std::function<void()> {
        return [spot, click, type] {
            if (!click.isTap)
                mouse(*spot, type, click);
            else if (type != QEvent::MouseMove)
                touch(spot->window, {spot->position},
                      type == QEvent::MouseButtonPress ? Qt::TouchPointPressed : Qt::TouchPointReleased,
                      std::chrono::milliseconds(1));
        };
    };
    const std::function<void()> takeAim = [&] { *spot = aim(); };
    takeAim();
    co_await separateGesture(job, *spot);
    // Qt 6.12 asks for the context menu of the widget that last saw the pointer move, so it must really move.
    const std::function<void()> arrive = [spot, click] { hover(*spot, click); };
    const std::function<void()> move = click.button == Qt::RightButton ? arrive : send(QEvent::MouseMove);
    co_await job.prepare(move);
    co_await job.catchUp();
    for (int done = 0; done < click.count; ++done) {
        const std::function<void()> ready = done == 0 ? takeAim : nullptr;
        co_await job.deliver(send(QEvent::MouseButtonPress), ready);
        std::optional<Failure> failure;
        try {
            if (click.mayRelease && done + 1 == click.count)
                co_await holdUntil(job, *click.mayRelease);
        } catch (Failure& thrown) {
            failure = std::move(thrown);
        }
        co_await job.finish(send(QEvent::MouseButtonRelease));
        if (failure)
            throw Failure(*failure);
    }
    if (click.count == 2) {
        context().input().doubleClickAt = *spot;
        context().input().tripleClickEnds =
            deadlineAfter(QGuiApplication::styleHints()->mouseDoubleClickInterval());
    }
}

Task<> press(Job& job, const std::function<QWindow*()>& window, Key key, PaintPacer* pacer) {
    const auto receiver = std::make_shared<QPointer<QWindow>>();
    const std::function<void()> down = [receiver, key] { sendKey(*receiver, QEvent::KeyPress, key); };
    // The release has no modifiers, or the app would go on believing that they are held.
    key.modifiers = {};
    const std::function<void()> up = [receiver, key] { sendKey(*receiver, QEvent::KeyRelease, key); };
    co_await job.deliver(down, [&] { *receiver = window(); });
    if (pacer)
        pacer->afterKeyPress();
    co_await job.finish(up);
}

Qt::KeyboardModifiers modifiersNamed(const std::vector<std::string>& names) {
    Qt::KeyboardModifiers modifiers;
    for (const auto& name : names)
        if (const std::optional<Modifier> modifier = modifierIfNamed(name))
            modifiers |= qtModifier(*modifier);
    return modifiers;
}

std::vector<Key> heldKeysNamed(const std::vector<std::string>& names) {
    // In the order of Modifier.
    constexpr std::array codes{Qt::Key_Control, Qt::Key_Alt, Qt::Key_Shift, Qt::Key_Meta};
    std::vector<Key> keys;
    Qt::KeyboardModifiers held;
    for (const auto& name : names) {
        const std::optional<Modifier> modifier = modifierIfNamed(name);
        Key key = modifier ? Key{codes.at(static_cast<std::size_t>(*modifier))} : keysNamed(name).front();
        // Qt itself adds a modifier to the event of its own key.
        key.modifiers |= held;
        held |= modifiersNamed({name});
        keys.push_back(std::move(key));
    }
    return keys;
}

std::vector<Key> keystrokesFor(const QString& text) {
    std::vector<Key> keys = keysFor(text);
    for (Key& key : keys)
        if (key.text == u'\t' || key.text == u'\b')
            key.code = key.text == u'\t' ? Qt::Key_Tab : Qt::Key_Backspace;
    return keys;
}

bool focusHidesText() {
    return (QInputMethod::queryFocusObject(Qt::ImHints, {}).toInt() & Qt::ImhHiddenText) != 0;
}

std::vector<Key> keysNamed(const std::string& keys) {
    std::vector<Key> result;
    for (const auto& chord : parseKeys(keys))
        result.push_back(keyFor(chord));
    return result;
}

std::vector<Key> keysFor(const QString& text) {
    std::vector<Key> keys;
    for (const char32_t code : text.toUcs4())
        if (code != U'\r')
            keys.push_back(keyFor(QString::fromUcs4(&code, 1)));
    return keys;
}

bool isReal(const QObject* receiver, const QEvent* event) {
    InputState& state = context().input();
    const QEvent::Type type = event->type();
    const auto* window = receiver->isWindowType() ? static_cast<const QWindow*>(receiver) : nullptr;
    if (window && (type == QEvent::MouseMove || type == QEvent::Leave || type == QEvent::Hide) &&
        window->handle())
        state.entered = type == QEvent::MouseMove && state.sending == QEvent::MouseMove ? receiver : nullptr;
    const bool isShortcut = type == QEvent::Shortcut;
    if (!isShortcut && (!window || !isInputEvent(*event)))
        return false;
    // The window inside a QQuickWidget gets the event that the window around it has just had.
    if (!isShortcut && !window->handle())
        return state.lastWasReal;
    // Nothing has taken the touch that has just arrived.
    if (isMouseFromTouch(*event))
        return state.lastWasReal;
    // Qt may send a move or a shortcut override ahead of the event itself.
    state.lastWasReal = state.sending == QEvent::None;
    if (isShortcut || type == state.sending)
        state.sending = QEvent::None;
    return state.lastWasReal;
}

} // namespace reprise::probe::input
