#include "recorder/quick/meta.h"

#include "recorder/platform/qt_versions.h"

#include <QMetaMethod>
#include <QQmlContext>
#include <QQuickItem>

namespace reprise::probe::quick {
namespace {

/// Reaches QObject::isSignalConnected, which is protected.
struct Connections : QObject {
    static bool reach(const QObject* object, const QMetaMethod& signal) {
        return (object->*&Connections::isSignalConnected)(signal);
    }
};

QVariant converted(QVariant value, int type) {
    if (type == QMetaType::QVariant)
        return variantOfType(type, &value);
    // Enumerations and flags.
    if (const int number = value.toInt(); value.userType() == QMetaType::Int && type >= QMetaType::User &&
                                          QMetaType(type).sizeOf() == sizeof number)
        return variantOfType(type, &number);
    return convertedTo(type, std::move(value));
}

} // namespace

bool isA(const QObject* object, const char* className) {
    return object && object->inherits(className);
}

QVariant valueOf(const QObject* object, const char* property) {
    return object ? object->property(property) : QVariant();
}

bool flagOf(const QObject* object, const char* property) {
    return valueOf(object, property).toBool();
}

QString textOf(const QObject* object, const char* property) {
    return valueOf(object, property).toString();
}

QObject* objectOf(const QObject* object, const char* property) {
    return valueOf(object, property).value<QObject*>();
}

QQuickItem* itemOf(const QObject* object, const char* property) {
    return qobject_cast<QQuickItem*>(objectOf(object, property));
}

QVariant gadgetValueOf(const QVariant& gadget, const char* property) {
    const QMetaObject* meta = QMetaType(gadget.userType()).flags().testFlag(QMetaType::IsGadget)
                                  ? QMetaType(gadget.userType()).metaObject()
                                  : nullptr;
    return meta ? meta->property(meta->indexOfProperty(property)).readOnGadget(gadget.constData())
                : QVariant();
}

QVariant call(QObject* object, const char* method, const QVariantList& arguments) {
    const QMetaObject* meta = object ? object->metaObject() : nullptr;
    // From the base class on, so that a QML function of the same name is not taken for it.
    for (int index = 0; meta && index < meta->methodCount(); ++index) {
        const QMetaMethod candidate = meta->method(index);
        if (candidate.parameterCount() != arguments.size() || candidate.name() != method)
            continue;
        QVariantList values{candidate.returnType() == QMetaType::Void
                                ? QVariant()
                                : variantOfType(candidate.returnType(), nullptr)};
        for (int at = 0; at < arguments.size(); ++at)
            values << converted(arguments[at], candidate.parameterType(at));
        if (!std::all_of(values.begin() + 1, values.end(),
                         [](const QVariant& value) { return value.isValid(); }))
            continue;
        std::vector<void*> pointers;
        for (auto& value : values)
            pointers.push_back(value.isValid() ? value.data() : nullptr);
        QMetaObject::metacall(object, QMetaObject::InvokeMetaMethod, index, pointers.data());
        return values.front();
    }
    return {};
}

QQuickItem* itemFrom(QObject* object, const char* method, const QVariantList& arguments) {
    return qobject_cast<QQuickItem*>(call(object, method, arguments).value<QObject*>());
}

QObject* attachedTo(const QObject* object, const char* className) {
    for (QObject* child : object ? object->children() : QObjectList())
        if (!isQuickItem(child) && child->inherits(className))
            return child;
    return nullptr;
}

bool isHandled(const QObject* object, const char* signal) {
    for (int index = 0; object && index < object->metaObject()->methodCount(); ++index)
        if (const QMetaMethod method = object->metaObject()->method(index);
            method.methodType() == QMetaMethod::Signal && method.name() == signal)
            return Connections::reach(object, method);
    return false;
}

QString idOf(const QObject* object) {
    const QQmlContext* context = object ? qmlContext(object) : nullptr;
    if (!context || !object->objectName().isEmpty())
        return context ? object->objectName() : QString();
    const QString id = context->nameForObject(const_cast<QObject*>(object));
    // With no id, Qt gives any property that happens to hold the object, such as `currentItem`.
    const QMetaObject* owner = context->contextObject() ? context->contextObject()->metaObject() : nullptr;
    const QMetaProperty property = owner && !id.isEmpty()
                                       ? owner->property(owner->indexOfProperty(id.toUtf8().constData()))
                                       : QMetaProperty();
    const bool isHolder = property.isValid() &&
                          (property.isWritable() ||
                           !QLatin1String(property.enclosingMetaObject()->className()).contains(u"_QML")) &&
                          property.read(context->contextObject()).value<QObject*>() == object;
    // Qt's own styles give every control the id "control".
    return id == "control" || isHolder ? QString() : id;
}

} // namespace reprise::probe::quick
