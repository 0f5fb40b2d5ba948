#include "recorder/platform/qt_versions.h"

#include <QDropEvent>
#include <QKeyEvent>
#include <QPixmap>

namespace reprise::probe {

#if QT_VERSION_MAJOR >= 6

QPointF localPositionOf(const QEvent& event) {
    return event.isSinglePointEvent() ? static_cast<const QSinglePointEvent&>(event).position()
                                      : static_cast<const QDropEvent&>(event).position();
}

QPointF globalPositionOf(const QEvent& event) {
    return static_cast<const QSinglePointEvent&>(event).globalPosition();
}

Qt::MouseButton buttonOf(const QEvent& event) {
    return static_cast<const QSinglePointEvent&>(event).button();
}

Qt::KeyboardModifiers modifiersOf(const QDropEvent& event) {
    return event.modifiers();
}

bool isInputEvent(const QEvent& event) {
    return event.isInputEvent();
}

QKeySequence keySequenceOf(const QKeyEvent& event) {
    return {event.keyCombination()};
}

int firstKeyOf(const QKeySequence& keys) {
    return keys[0].key();
}

std::unique_ptr<QKeyEvent> copyOf(const QKeyEvent& event) {
    return std::unique_ptr<QKeyEvent>(event.clone());
}

bool isQuickItem(const QObject* object) {
    return object->isQuickItemType();
}

QSizeF deviceIndependentSizeOf(const QPixmap& pixmap) {
    return pixmap.deviceIndependentSize();
}

QVariant variantOfType(int type, const void* value) {
    return QVariant(QMetaType(type), value);
}

QVariant convertedTo(int type, QVariant value) {
    return type != QMetaType::UnknownType && value.convert(QMetaType(type)) ? value : QVariant();
}

bool areOrdered(const QVariant& left, const QVariant& right) {
    return QVariant::compare(left, right) != QPartialOrdering::Unordered;
}

bool isLess(const QVariant& left, const QVariant& right) {
    return QVariant::compare(left, right) == QPartialOrdering::Less;
}

bool holdsObjects(const QMetaProperty& property) {
    return property.metaType().flags().testAnyFlags(QMetaType::PointerToQObject | QMetaType::IsQmlList);
}

#else

QPointF localPositionOf(const QEvent& event) {
    switch (event.type()) {
    case QEvent::Wheel:
        return static_cast<const QWheelEvent&>(event).position();
    case QEvent::Enter:
        return static_cast<const QEnterEvent&>(event).localPos();
    case QEvent::HoverEnter:
    case QEvent::HoverMove:
    case QEvent::HoverLeave:
        return static_cast<const QHoverEvent&>(event).posF();
    case QEvent::DragEnter:
    case QEvent::DragMove:
    case QEvent::Drop:
        return static_cast<const QDropEvent&>(event).posF();
    default:
        return static_cast<const QMouseEvent&>(event).localPos();
    }
}

QPointF globalPositionOf(const QEvent& event) {
    return event.type() == QEvent::Wheel ? static_cast<const QWheelEvent&>(event).globalPosition()
                                         : static_cast<const QMouseEvent&>(event).screenPos();
}

Qt::MouseButton buttonOf(const QEvent& event) {
    return event.type() == QEvent::Wheel ? Qt::NoButton : static_cast<const QMouseEvent&>(event).button();
}

Qt::KeyboardModifiers modifiersOf(const QDropEvent& event) {
    return event.keyboardModifiers();
}

bool isInputEvent(const QEvent& event) {
    // The types for which Qt 6 says so.
    switch (event.type()) {
    case QEvent::MouseButtonPress:
    case QEvent::MouseButtonRelease:
    case QEvent::MouseButtonDblClick:
    case QEvent::MouseMove:
    case QEvent::NonClientAreaMouseButtonPress:
    case QEvent::NonClientAreaMouseButtonRelease:
    case QEvent::NonClientAreaMouseButtonDblClick:
    case QEvent::NonClientAreaMouseMove:
    case QEvent::Enter:
    case QEvent::HoverEnter:
    case QEvent::HoverMove:
    case QEvent::HoverLeave:
    case QEvent::Wheel:
    case QEvent::KeyPress:
    case QEvent::KeyRelease:
    case QEvent::ShortcutOverride:
    case QEvent::ContextMenu:
    case QEvent::TouchBegin:
    case QEvent::TouchUpdate:
    case QEvent::TouchEnd:
    case QEvent::TouchCancel:
    case QEvent::TabletPress:
    case QEvent::TabletMove:
    case QEvent::TabletRelease:
    case QEvent::NativeGesture:
        return true;
    default:
        return false;
    }
}

QKeySequence keySequenceOf(const QKeyEvent& event) {
    return {event.key() | static_cast<int>(event.modifiers())};
}

int firstKeyOf(const QKeySequence& keys) {
    return keys[0] & ~static_cast<int>(Qt::KeyboardModifierMask);
}

std::unique_ptr<QKeyEvent> copyOf(const QKeyEvent& event) {
    return std::make_unique<QKeyEvent>(event);
}

bool isQuickItem(const QObject* object) {
    return object->inherits("QQuickItem");
}

QSizeF deviceIndependentSizeOf(const QPixmap& pixmap) {
    return QSizeF(pixmap.size()) / pixmap.devicePixelRatio();
}

QVariant variantOfType(int type, const void* value) {
    return {type, value};
}

QVariant convertedTo(int type, QVariant value) {
    return type != QMetaType::UnknownType && value.convert(type) ? value : QVariant();
}

bool areOrdered(const QVariant& left, const QVariant& right) {
    const auto isNumber = [](const QVariant& value) {
        static const QList<int> numbers{QMetaType::Bool,     QMetaType::Int,       QMetaType::UInt,
                                        QMetaType::LongLong, QMetaType::ULongLong, QMetaType::Double,
                                        QMetaType::Float,    QMetaType::Long,      QMetaType::ULong,
                                        QMetaType::Short,    QMetaType::UShort};
        return numbers.contains(value.userType());
    };
    static const QList<int> others{QMetaType::QDate, QMetaType::QTime, QMetaType::QDateTime,
                                   QMetaType::QString};
    return (isNumber(left) && isNumber(right)) ||
           (left.userType() == right.userType() && others.contains(left.userType()));
}

bool isLess(const QVariant& left, const QVariant& right) {
    QT_WARNING_PUSH
    QT_WARNING_DISABLE_DEPRECATED
    return areOrdered(left, right) && left < right;
    QT_WARNING_POP
}

bool holdsObjects(const QMetaProperty& property) {
    // Qt 5 has no flags for a type that nobody has registered.
    const QByteArray type = property.typeName();
    return type.endsWith('*') || type.startsWith("QQmlListProperty");
}

#endif

} // namespace reprise::probe
