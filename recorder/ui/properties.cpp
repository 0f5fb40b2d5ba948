#include "recorder/ui/properties.h"

#include "recorder/platform/qt_versions.h"
#include "recorder/runtime/strings.h"
#include "recorder/ui/property_values.h"
#include "recorder/ui/screen.h"

#include <QMetaProperty>

namespace reprise::probe {
namespace {

/// Any element may pass on what a password field holds, as QInputDialog's `textValue` or a QML binding does.
class PasswordGuard {
public:
    explicit PasswordGuard(const ElementPtr& subject) {
        Elements windows = screen::windows();
        std::ranges::move(screen::hiddenWindows(), std::back_inserter(windows));
        for (const ElementPtr& window : windows)
            walk(window, true, [this](const ElementPtr& element) { add(*element, false); });
        walk(subject, true, [this](const ElementPtr& element) { add(*element, true); });
    }

    bool isPasswordField(const QObject* object) const { return object && fields_.contains(object); }
    bool showsPassword(const QVariant& value) const {
        const std::optional<ParameterValue> readable = readableValue(value);
        const auto* bytes = readable ? std::get_if<std::string>(&*readable) : nullptr;
        const QString text = bytes ? toQt(*bytes) : QString();
        return whole_.contains(text) ||
               std::ranges::any_of(parts_, [&](const QString& part) { return text.contains(part); });
    }

private:
    void add(const Element& element, bool isInsideSubject) {
        // Elsewhere in the app, a password this short is part of a longer text by chance.
        constexpr qsizetype longestByChance = 5;
        if (!element.isPassword())
            return;
        fields_ << element.propertyHolder();
        if (const QString password = element.entered().value_or(QString()); !password.isEmpty())
            (isInsideSubject || password.size() > longestByChance ? parts_ : whole_) << password;
    }

    QList<const QObject*> fields_;
    QStringList whole_;
    QStringList parts_;
};

/// Without aliases, such as AlignTrailing beside AlignRight.
QString keysOfFlags(const QMetaEnum& keys, int value) {
    QByteArrayList names = keys.valueToKeys(value).split('|');
    removeIf(names, [&](const QByteArray& name) { return name != keys.valueToKey(keys.keyToValue(name)); });
    return names.join('|');
}

QVariant withEnumKeys(const QMetaProperty& property, const QVariant& value) {
    if (!property.isEnumType() || !value.isValid())
        return value;
    // QVariant cannot convert every QFlags to a number.
    const int number = QMetaType(value.userType()).sizeOf() == sizeof(int)
                           ? *static_cast<const int*>(value.constData())
                           : value.toInt();
    const QMetaEnum keys = property.enumerator();
    const QString text = keys.isFlag() ? keysOfFlags(keys, number) : QString(keys.valueToKey(number));
    return text.isEmpty() ? QVariant(number) : text;
}

/// An object, a value with parts, or an element's other properties.
class PropertySource {
public:
    explicit PropertySource(const Element& element)
        : object_(element.propertyHolder()), parts_(element.otherProperties()) {}
    explicit PropertySource(const QVariant& value)
        : object_(QMetaType(value.userType()).flags().testFlag(QMetaType::PointerToQObject)
                      ? value.value<QObject*>()
                      : nullptr),
          parts_(partsOfValue(value)),
          gadget_(QMetaType(value.userType()).flags().testFlag(QMetaType::IsGadget) && parts_.isEmpty()
                      ? value
                      : QVariant()) {}

    const QObject* object() const { return object_; }

    /// Reading a property that holds an object may create it, as Quick's `anchors` and `layer` do.
    QStringList names(bool withObjects) const {
        QStringList all = parts_.keys();
        for (int index = 0; meta() && index < meta()->propertyCount(); ++index) {
            const QMetaProperty property = meta()->property(index);
            if (property.isReadable() && (withObjects || !holdsObjects(property)))
                all << property.name();
        }
        for (const QByteArray& name : object_ ? object_->dynamicPropertyNames() : QByteArrayList())
            if (!name.startsWith('_'))
                all << name;
        all.removeDuplicates();
        return all;
    }

    QVariant read(const QString& name) const {
        const int index = meta() ? meta()->indexOfProperty(name.toUtf8()) : -1;
        if (index < 0)
            return parts_.value(name, object_ ? object_->property(name.toUtf8()) : QVariant());
        const QMetaProperty property = meta()->property(index);
        return withEnumKeys(property,
                            object_ ? property.read(object_) : property.readOnGadget(gadget_.constData()));
    }

private:
    const QMetaObject* meta() const {
        return object_ ? object_->metaObject() : QMetaType(gadget_.userType()).metaObject();
    }

    const QObject* object_;
    QVariantMap parts_;
    QVariant gadget_;
};

/// The parts that a list shows in place of a value which has no readable form of its own.
QStringList listedParts(const QVariant& value) {
    if (value.userType() == QMetaType::QPalette)
        return {"window", "windowText", "base", "text", "button", "buttonText"};
    return QMetaType(value.userType()).flags().testFlag(QMetaType::IsGadget)
               ? PropertySource(value).names(false)
               : QStringList();
}

} // namespace

Parameters listProperties(Element& element) {
    constexpr qsizetype longest = 200;
    if (element.isPassword())
        return {};
    const PasswordGuard guard(element.shared_from_this());
    Parameters all;
    const auto add = [&](const QString& name, const QVariant& value) {
        std::optional<ParameterValue> readable = readableValue(value);
        if (auto* text = readable ? std::get_if<std::string>(&*readable) : nullptr)
            *text = shortened(toQt(*text), longest).toStdString();
        if (readable && !guard.showsPassword(value))
            all[name.toStdString()] = *readable;
        return readable.has_value();
    };
    const PropertySource source(element);
    for (const QString& name : source.names(false))
        if (const QVariant value = source.read(name); !add(name, value))
            for (const QString& part : listedParts(value))
                add(name + u'.' + part, PropertySource(value).read(part));
    return all;
}

QVariant readProperty(Element& element, const QString& path) {
    const QStringList names = path.split(u'.');
    PropertySource source(element);
    QVariant value;
    QList<const QObject*> passed{source.object()};
    for (qsizetype depth = 0; depth < names.size(); ++depth) {
        if (depth > 0) {
            source = PropertySource(value);
            passed << source.object();
        }
        // A dynamic property may be set later, so this is no final failure.
        if (const QStringList known = source.names(true); !known.contains(names[depth]))
            throw Failure{.reason = Reason::Expectation,
                          .message = element.describe() + " has no property " +
                                     quote(names.mid(0, depth + 1).join(u'.')) +
                                     ". `read` lists those that it has",
                          .details = {nearestHint(names[depth], known)}};
        value = source.read(names[depth]);
    }
    const PasswordGuard guard(element.shared_from_this());
    if (element.isPassword() || guard.showsPassword(value) ||
        std::ranges::any_of(passed, [&](const QObject* object) { return guard.isPasswordField(object); }))
        throw refused(passwordIsNeverRead);
    return value;
}

} // namespace reprise::probe
