#include "recorder/core/input.h"

#include "formats/steps/keys.h"

#include <QGuiApplication>
#include <QKeySequence>
#include <QStyleHints>
#include <QWheelEvent>
#include <QtTest/qtestspontaneevent.h>
#include <dlfcn.h>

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

// Qt tells a double click from two clicks by their timestamps, so ours run on a clock of their own.
unsigned timestamp = 1;
QEvent::Type synthetic = QEvent::None;
bool lastWasReal = false;
/// The window that Qt knows the pointer to be in. It is only compared.
const QObject* entered = nullptr;

/// A release must reach Qt even when the press destroyed its window, or the button would stay down.
QWindow* anyWindow(QWindow* preferred) {
    return preferred ? preferred : QGuiApplication::topLevelWindows().value(0);
}

void sendKey(QWindow* preferred, QEvent::Type type, const Key& key) {
    QWindow* window = anyWindow(preferred);
    if (!window)
        return;
    synthetic = type;
    qt_handleKeyEvent(window, type, key.code, key.modifiers, key.text, false, 1);
    synthetic = QEvent::None;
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

Key keyFor(const Chord& chord) {
    const QString name = QString::fromStdString(chord.key);
    Key key;
    key.modifiers = modifiersNamed(chord.modifiers);
    const bool shifted = key.modifiers.testFlag(Qt::ShiftModifier);
    if (name.toUcs4().size() == 1) {
        key.code = keyFor(name).code;
        if (!key.modifiers)
            return keyFor(name);
        if (!key.modifiers.testAnyFlags(Qt::ControlModifier | Qt::MetaModifier))
            key.text = shifted ? name.toUpper() : name.toLower();
        return key;
    }
    key.code = QKeySequence::fromString(name)[0].key();
    if (key.code == Qt::Key_Tab && shifted)
        key.code = Qt::Key_Backtab;
    static const std::map<int, const char*> texts{{Qt::Key_Return, "\r"},
                                                  {Qt::Key_Tab, "\t"},
                                                  {Qt::Key_Space, " "},
                                                  {Qt::Key_Backspace, "\b"},
                                                  {Qt::Key_Escape, "\x1b"}};
    if (const auto text = texts.find(key.code); text != texts.end())
        key.text = text->second;
    return key;
}

} // namespace

void mouse(const Spot& spot, QEvent::Type type, const Click& click) {
    QWindow* window = anyWindow(spot.window);
    if (!window || (!spot.window && type != QEvent::MouseButtonRelease))
        return;
    const QPoint position = spot.window ? spot.position : QPoint(-1, -1);
    const Qt::MouseButton button = type == QEvent::MouseMove ? Qt::NoButton : click.button;
    synthetic = type;
    qt_handleMouseEvent(window, position, window->mapToGlobal(position),
                        type == QEvent::MouseButtonPress ? button : Qt::NoButton, button, type,
                        click.modifiers, static_cast<int>(++timestamp & 0x7FFFFFFFU));
    synthetic = QEvent::None;
}

void hover(const Spot& spot, const Click& click) {
    // The first move in a window enters no widget, and Qt drops one to where the pointer already is.
    if (entered != spot.window)
        mouse({spot.window, {}}, QEvent::MouseMove, click);
    mouse({spot.window, spot.position + QPoint(1, 0)}, QEvent::MouseMove, click);
    mouse(spot, QEvent::MouseMove, click);
}

void giveFocus(QWindow* window) {
    // Qt renamed this in 6.7.
    static void* const library = dlopen("libQt6Gui.so.6", RTLD_LAZY | RTLD_NOLOAD);
    static void* const older = dlsym(library, "_ZN22QWindowSystemInterface21handleWindowActivatedINS_"
                                              "19SynchronousDeliveryEEEvP7QWindowN2Qt11FocusReasonE");
    static void* const newer = dlsym(library, "_ZN22QWindowSystemInterface24handleFocusWindowChangedINS_"
                                              "19SynchronousDeliveryEEEvP7QWindowN2Qt11FocusReasonE");
    if (!window || QGuiApplication::focusWindow() == window)
        return;
    if (const auto handle = reinterpret_cast<void (*)(QWindow*, Qt::FocusReason)>(older ? older : newer))
        handle(window, Qt::ActiveWindowFocusReason);
    else
        window->requestActivate();
}

void separateGesture() {
    timestamp += QGuiApplication::styleHints()->mouseDoubleClickInterval() + 1;
}

void dragTo(const Spot& spot, const Click& click) {
    if (!spot.window)
        return;
    timestamp += 120;
    synthetic = QEvent::MouseMove;
    qt_handleMouseEvent(spot.window, spot.position, spot.window->mapToGlobal(spot.position), click.button,
                        Qt::NoButton, QEvent::MouseMove, click.modifiers,
                        static_cast<int>(timestamp & 0x7FFFFFFFU));
    synthetic = QEvent::None;
}

void wheel(const Spot& spot, QPoint angle, const Click& click) {
    mouse(spot, QEvent::MouseMove, click);
    if (!spot.window)
        return;
    QWheelEvent event(spot.position, spot.window->mapToGlobal(spot.position), {}, angle, Qt::NoButton,
                      click.modifiers, Qt::NoScrollPhase, false);
    event.setTimestamp(timestamp += 120);
    // Only a spontaneous one goes on to the parents of a widget that ignores it.
    QSpontaneKeyEvent::setSpontaneous(&event);
    synthetic = QEvent::Wheel;
    QCoreApplication::instance()->notify(spot.window, &event);
    synthetic = QEvent::None;
}

Task<> click(Job& job, const std::function<Spot()>& aim, Click click) {
    const auto spot = std::make_shared<Spot>();
    const auto send = [spot, click](QEvent::Type type) -> std::function<void()> {
        return [spot, click, type] { mouse(*spot, type, click); };
    };
    const std::function<void()> takeAim = [&] { *spot = aim(); };
    separateGesture();
    takeAim();
    // Qt 6.12 asks for the context menu of the widget that last saw the pointer move, so it must really move.
    const std::function<void()> arrive = [spot, click] { hover(*spot, click); };
    const std::function<void()> move = click.button == Qt::RightButton ? arrive : send(QEvent::MouseMove);
    co_await job.prepare(move);
    for (int done = 0; done < click.count; ++done) {
        const std::function<void()> ready = done == 0 ? takeAim : nullptr;
        co_await job.deliver(send(QEvent::MouseButtonPress), ready);
        co_await job.finish(send(QEvent::MouseButtonRelease));
    }
}

Task<> press(Job& job, const std::function<QWindow*()>& window, Key key) {
    const auto receiver = std::make_shared<QPointer<QWindow>>();
    const std::function<void()> down = [receiver, key] { sendKey(*receiver, QEvent::KeyPress, key); };
    // Without modifiers, or the app would go on believing that they are held.
    key.modifiers = {};
    const std::function<void()> up = [receiver, key] { sendKey(*receiver, QEvent::KeyRelease, key); };
    co_await job.deliver(down, [&] { *receiver = window(); });
    co_await job.finish(up);
}

Qt::KeyboardModifiers modifiersNamed(const std::vector<std::string>& names) {
    static const std::map<std::string, Qt::KeyboardModifier> known{{"Ctrl", Qt::ControlModifier},
                                                                   {"Alt", Qt::AltModifier},
                                                                   {"Shift", Qt::ShiftModifier},
                                                                   {"Meta", Qt::MetaModifier}};
    Qt::KeyboardModifiers modifiers;
    for (const auto& name : names)
        modifiers |= known.at(modifierNamed(name));
    return modifiers;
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
    if (receiver->isWindowType() &&
        (event->type() == QEvent::MouseMove || event->type() == QEvent::Leave ||
         event->type() == QEvent::Hide) &&
        static_cast<const QWindow*>(receiver)->handle())
        entered = event->type() == QEvent::MouseMove && synthetic == QEvent::MouseMove ? receiver : nullptr;
    const bool isShortcut = event->type() == QEvent::Shortcut;
    if (!isShortcut && (!receiver->isWindowType() || !event->isInputEvent()))
        return false;
    // The window inside a QQuickWidget gets what the window around it has just had.
    if (!isShortcut && !static_cast<const QWindow*>(receiver)->handle())
        return lastWasReal;
    // Qt may send a move or a shortcut override ahead of the event itself.
    const bool ours = synthetic != QEvent::None;
    if (isShortcut || event->type() == synthetic)
        synthetic = QEvent::None;
    return lastWasReal = !ours;
}

} // namespace reprise::probe::input
