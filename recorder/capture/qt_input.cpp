#include "recorder/capture/qt_input.h"

#include "recorder/platform/qt_versions.h"

#include <QKeyEvent>

namespace reprise::probe {
namespace {

capture::Button buttonFrom(Qt::MouseButton button) {
    switch (button) {
    case Qt::LeftButton:
        return capture::Button::Left;
    case Qt::RightButton:
        return capture::Button::Right;
    case Qt::MiddleButton:
        return capture::Button::Middle;
    case Qt::BackButton:
        return capture::Button::Back;
    case Qt::ForwardButton:
        return capture::Button::Forward;
    default:
        return capture::Button::Other;
    }
}

bool isModifierKey(int key) {
    return (key >= Qt::Key_Shift && key <= Qt::Key_ScrollLock) || key == Qt::Key_AltGr ||
           key == Qt::Key_Super_L || key == Qt::Key_Super_R ||
           (key >= Qt::Key_Multi_key && key <= Qt::Key_Dead_Longsolidusoverlay);
}

bool typesText(const QKeyEvent& event) {
    const QString text = event.text();
    return !text.isEmpty() && (text.front().isPrint() || text.front().isSurrogate()) &&
           !heldKeysOf(event.modifiers()).anyButShift();
}

bool isEditingShortcut(const QKeyEvent& event) {
    constexpr std::array shortcuts{QKeySequence::SelectAll,
                                   QKeySequence::Copy,
                                   QKeySequence::Cut,
                                   QKeySequence::Paste,
                                   QKeySequence::Undo,
                                   QKeySequence::Redo,
                                   QKeySequence::DeleteEndOfLine,
                                   QKeySequence::DeleteCompleteLine};
    return std::ranges::any_of(shortcuts, [&](auto shortcut) { return event.matches(shortcut); });
}

capture::KeyKind keyKindOf(const QKeyEvent& event) {
    using enum capture::KeyKind;
    if (isModifierKey(event.key()))
        return Modifier;
    if (typesText(event))
        return event.key() == Qt::Key_Space ? Space : Character;
    if (isEditingShortcut(event))
        return Editing;
    if (isEnter(event.key()))
        return Enter;
    switch (event.key()) {
    case Qt::Key_Backspace:
        return Backspace;
    case Qt::Key_Delete:
    case Qt::Key_Insert:
    case Qt::Key_Left:
    case Qt::Key_Right:
    case Qt::Key_Home:
    case Qt::Key_End:
        return Editing;
    case Qt::Key_Up:
    case Qt::Key_Down:
    case Qt::Key_PageUp:
    case Qt::Key_PageDown:
        return Vertical;
    case Qt::Key_Tab:
        return Tab;
    case Qt::Key_Escape:
        return Escape;
    case Qt::Key_F2:
        return F2;
    case Qt::Key_F4:
        return F4;
    default:
        return Other;
    }
}

} // namespace

bool isMouseEvent(const QEvent* event) {
    return event->type() >= QEvent::MouseButtonPress && event->type() <= QEvent::MouseMove;
}

bool isKeyEvent(const QEvent* event) {
    return event->type() == QEvent::KeyPress || event->type() == QEvent::KeyRelease ||
           event->type() == QEvent::ShortcutOverride;
}

bool isPointerInput(const QEvent* event) {
    const QEvent::Type type = event->type();
    return type == QEvent::MouseButtonPress || type == QEvent::MouseButtonRelease || type == QEvent::Wheel;
}

bool commitsText(const QEvent* event) {
    return event->type() == QEvent::InputMethod &&
           !static_cast<const QInputMethodEvent*>(event)->commitString().isEmpty();
}

capture::Position positionOf(QPoint global) {
    return {global.x(), global.y()};
}

capture::HeldKeys heldKeysOf(Qt::KeyboardModifiers modifiers) {
    return {.ctrl = modifiers.testFlag(Qt::ControlModifier),
            .alt = modifiers.testFlag(Qt::AltModifier),
            .shift = modifiers.testFlag(Qt::ShiftModifier),
            .meta = modifiers.testFlag(Qt::MetaModifier)};
}

capture::Pointer pointerOf(const QInputEvent& event, QPoint global) {
    return {.button = buttonFrom(buttonOf(event)),
            .held = heldKeysOf(event.modifiers()),
            .position = positionOf(global),
            .time = capture::Milliseconds(event.timestamp())};
}

capture::WheelTurned wheelTurnOf(const QWheelEvent& event, QPoint global, capture::ElementFacts element,
                                 capture::WheelTraits traits) {
    const bool sideways = event.angleDelta().y() == 0;
    return {.pointer = pointerOf(event, global),
            .element = std::move(element),
            .traits = traits,
            .angle = sideways ? event.angleDelta().x() : event.angleDelta().y(),
            .sideways = sideways};
}

std::string chordOf(const QKeySequence& keys) {
    QStringList chords;
    for (int index = 0; index < keys.count(); ++index) {
        const QString chord = QKeySequence(keys[index])
                                  .toString(QKeySequence::PortableText)
                                  .replace("Num+", "")
                                  .replace("Shift+Backtab", "Shift+Tab")
                                  .replace("Enter", "NumEnter")
                                  .replace("Return", "Enter");
        // A step presses a capital letter with Shift.
        chords << (chord.size() == 1 ? chord.toLower() : chord);
    }
    return chords.join(", ").toStdString();
}

capture::Key keyOf(const QKeyEvent& event, const std::optional<capture::Focus>& focus) {
    capture::Key key{.kind = keyKindOf(event),
                     .held = heldKeysOf(event.modifiers()),
                     .scanCode = event.nativeScanCode(),
                     .isAutoRepeat = event.isAutoRepeat(),
                     .isEditingShortcut = isEditingShortcut(event),
                     .copies = event.matches(QKeySequence::Copy) || event.matches(QKeySequence::Cut)};
    if (key.isText() && focus && focus->element.role == Role::Password) {
        key.passwordCharacter = Secret(event.text().toStdString());
        return key;
    }
    key.chord =
        key.kind == capture::KeyKind::Character ? event.text().toStdString() : chordOf(keySequenceOf(event));
    return key;
}

bool isEnter(int key) {
    return key == Qt::Key_Return || key == Qt::Key_Enter;
}

bool isQuickShortcut(const QObject* receiver) {
    for (const QMetaObject* type = receiver->metaObject(); type; type = type->superClass())
        if (std::string_view(type->className()).starts_with("QQuick"))
            return true;
    return false;
}

} // namespace reprise::probe
