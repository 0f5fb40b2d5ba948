#pragma once

#include <QKeySequence>
#include <QMetaMethod>
#include <QPointF>
#include <QVariant>

#include <algorithm>
#include <functional>
#include <memory>

class QEvent;
class QDropEvent;
class QKeyEvent;
class QPixmap;

// The probe is compiled for Qt 5.15 and for Qt 6. What the two spell differently is here.
namespace reprise::probe {

constexpr bool isQt5 = QT_VERSION_MAJOR == 5;

/// The last parameter of a native event filter points to one.
using NativeEventResult = std::conditional_t<isQt5, long, qintptr>;

/// Of a mouse, wheel, hover or drop event, in its receiver.
QPointF localPositionOf(const QEvent& event);
/// Of a mouse or wheel event.
QPointF globalPositionOf(const QEvent& event);
/// The button that went down or up. A wheel event has none.
Qt::MouseButton buttonOf(const QEvent& event);
Qt::KeyboardModifiers modifiersOf(const QDropEvent& event);
/// Whether it is a QInputEvent.
bool isInputEvent(const QEvent& event);

/// The key with its modifiers.
QKeySequence keySequenceOf(const QKeyEvent& event);
/// The key of the first chord, without its modifiers.
int firstKeyOf(const QKeySequence& keys);
std::unique_ptr<QKeyEvent> copyOf(const QKeyEvent& event);

bool isQuickItem(const QObject* object);
QSizeF deviceIndependentSizeOf(const QPixmap& pixmap);

/// A copy of `value`, or with null the type's default.
QVariant variantOfType(int type, const void* value);
/// Invalid if it cannot be converted.
QVariant convertedTo(int type, QVariant value);
/// Whether Qt can tell which is the smaller, as it can for numbers and dates.
bool areOrdered(const QVariant& left, const QVariant& right);
bool isLess(const QVariant& left, const QVariant& right);
/// Whether the property's value is an object, or a list of objects in QML.
bool holdsObjects(const QMetaProperty& property);

/// QList::removeIf.
template <class List, class Predicate>
void removeIf(List& list, Predicate isUnwanted) {
    list.erase(std::remove_if(list.begin(), list.end(), isUnwanted), list.end());
}

/// std::ranges::stable_sort, which does not take the iterators of Qt 5's QList.
template <class List, class Key>
void stableSortBy(List& list, Key key) {
    std::stable_sort(list.begin(), list.end(), [&](const auto& left, const auto& right) {
        return std::invoke(key, left) < std::invoke(key, right);
    });
}

} // namespace reprise::probe
