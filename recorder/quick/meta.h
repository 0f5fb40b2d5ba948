#pragma once

#include <QVariant>

class QQuickItem;

/// Most of Qt Quick's classes are private, and their layout changes between releases. The meta-object system
/// reaches their public QML interface in any release. Each of these takes a null object.
namespace reprise::probe::quick {

bool isA(const QObject* object, const char* className);
QVariant valueOf(const QObject* object, const char* property);
bool flagOf(const QObject* object, const char* property);
QString textOf(const QObject* object, const char* property);
QObject* objectOf(const QObject* object, const char* property);
QQuickItem* itemOf(const QObject* object, const char* property);
/// Of a grouped value such as `icon.name`.
QVariant gadgetValueOf(const QVariant& gadget, const char* property);
/// Calls a method or emits a signal. It gives nothing if there is none that takes these arguments.
QVariant call(QObject* object, const char* method, const QVariantList& arguments = {});
QQuickItem* itemFrom(QObject* object, const char* method, const QVariantList& arguments);
/// An attached object or a pointer handler.
QObject* attachedTo(const QObject* object, const char* className);
bool isHandled(const QObject* object, const char* signal);
/// Its objectName, or else its QML id.
QString idOf(const QObject* object);

} // namespace reprise::probe::quick
