#include "recorder/plugins/plugins.h"

#include "formats/base/overloaded.h"
#include "formats/codec/json.h"
#include "recorder/platform/library.h"
#include "recorder/platform/qt_versions.h"
#include "recorder/runtime/context.h"
#include "recorder/runtime/failure.h"
#include "recorder/runtime/strings.h"

#include <QDir>
#include <QFile>
#include <QJsonArray>
#include <QJsonDocument>

namespace reprise::probe {
namespace {

ParameterType typeOf(plugin::Type type) {
    switch (type) {
    case plugin::Type::Integer:
        return ParameterType::Integer;
    case plugin::Type::Number:
        return ParameterType::Number;
    case plugin::Type::Flag:
        return ParameterType::Flag;
    case plugin::Type::Text:
        break;
    }
    return ParameterType::Text;
}

ParameterTypes typesOf(const QList<plugin::Parameter>& parameters) {
    ParameterTypes types;
    for (const auto& parameter : parameters)
        types[parameter.name.toStdString()] = typeOf(parameter.type);
    return types;
}

std::vector<PluginFeature> featuresOf(const plugin::Plugin& definition) {
    std::vector<PluginFeature> features;
    for (const auto& [has, feature] : {std::pair(bool(definition.reset), PluginFeature::Reset),
                                       {bool(definition.login), PluginFeature::Login},
                                       {bool(definition.busy), PluginFeature::Busy},
                                       {bool(definition.parts), PluginFeature::Parts},
                                       {!definition.steps.isEmpty(), PluginFeature::Steps},
                                       {!definition.hooks.isEmpty(), PluginFeature::Hooks}})
        if (has)
            features.push_back(feature);
    return features;
}

QVariantMap variantsOf(const Parameters& parameters) {
    const Overloaded toVariant{[](const std::string& text) { return QVariant(toQt(text)); },
                               [](std::int64_t number) { return QVariant(qlonglong{number}); },
                               [](double number) { return QVariant(number); },
                               [](bool flag) { return QVariant(flag); }};
    QVariantMap values;
    for (const auto& [name, value] : parameters)
        values[toQt(name)] = std::visit(toVariant, value);
    return values;
}

/// A plugin's build for Qt 5 may lie beside the one for Qt 6, so that one test names both.
QString buildForOwnQt(const QString& file) {
    const QFileInfo named(file);
    const QString forQt5 = named.dir().filePath(named.completeBaseName() + "-qt5." + named.suffix());
    return isQt5 && QFileInfo::exists(forQt5) ? forQt5 : file;
}

template <class Entry>
const Entry& entryIn(const QList<Entry>& entries, QStringView name) {
    const auto found = std::ranges::find(entries, name, &Entry::name);
    if (found == entries.end())
        throw refused("the plugin has no " + quote(name.toString()));
    return *found;
}

} // namespace

Plugins::Plugins(std::vector<std::string> files, std::function<void()> changed)
    : changed_(std::move(changed)) {
    for (auto& file : files)
        all_.push_back({std::move(file)});
}

void Plugins::load() {
    for (auto& loaded : all_)
        load(loaded);
}

void Plugins::load(Loaded& loaded) {
    Library library(buildForOwnQt(QFile::decodeName(loaded.file.c_str())));
    if (!library.isLoaded()) {
        loaded.error = library.error();
        return;
    }
    const auto version = library.function<int()>("reprise_plugin_api_version");
    const auto setUp = library.function<void(plugin::Plugin&)>("reprise_plugin_set_up");
    // This finds the function in the Qt that the plugin links to.
    const auto versionOfItsQt = library.function<const char*()>("qVersion");
    if (!version || !setUp) {
        loaded.error = "it is no Reprise plugin. Define it with REPRISE_PLUGIN";
    } else if (versionOfItsQt && *versionOfItsQt() != *qVersion()) {
        loaded.error =
            QString("it was built for Qt %1, and the app uses Qt %2. Build it again with the app's Qt")
                .arg(versionOfItsQt(), qVersion());
    } else if (version() != plugin::apiVersion) {
        loaded.error =
            QString("it was built for plugin API version %1, and this Reprise has version %2. Build it again")
                .arg(version())
                .arg(plugin::apiVersion);
    } else if (callCatching(loaded, "setting up", [&] { setUp(loaded.definition); }).isEmpty()) {
        const QString& name = loaded.definition.name;
        if (name.isEmpty())
            loaded.error = "it gives itself no name. Set `name`";
        else if (std::ranges::any_of(
                     all_, [&](const Loaded& other) { return other.ready && other.definition.name == name; }))
            loaded.error = "another plugin is called " + quote(name) + " already";
    }
    loaded.ready = loaded.error.isEmpty();
    if (!loaded.ready)
        loaded.definition = {.name = loaded.definition.name};
}

std::vector<PluginInfo> Plugins::describe() const {
    std::vector<PluginInfo> list;
    for (const auto& loaded : all_) {
        const plugin::Plugin& definition = loaded.definition;
        // The round trip through QString replaces bytes of the file's name that are not UTF-8.
        PluginInfo info{.name = definition.name.toStdString(),
                        .file = toQt(loaded.file).toStdString(),
                        .ready = loaded.ready,
                        .error = loaded.error.toStdString(),
                        .offers = featuresOf(definition)};
        for (const auto& step : definition.steps)
            info.steps.push_back(
                {step.name.toStdString(), step.sentence.toStdString(), typesOf(step.parameters)});
        for (const auto& hook : definition.hooks)
            info.hooks.push_back({hook.name.toStdString(), typesOf(hook.parameters)});
        list.push_back(std::move(info));
    }
    return list;
}

QString Plugins::callCatching(Loaded& loaded, const QString& what, const std::function<void()>& work) {
    QString error;
    try {
        work();
        return {};
    } catch (const std::exception& thrown) {
        error = what + " failed: " + shortened(QString::fromUtf8(thrown.what()), 1000);
    } catch (...) {
        error = what + " threw something that is no std::exception";
    }
    // The app may have ended inside the call.
    if (Context::current() && std::exchange(loaded.error, error) != error && loaded.ready)
        changed_();
    return error;
}

void Plugins::callOrFail(Loaded& loaded, const QString& what, const std::function<void()>& work) {
    const QString name = loaded.definition.name;
    if (const QString error = callCatching(loaded, what, work); !error.isEmpty())
        throw fatal("in the plugin " + quote(name) + ", " + error);
}

Plugins::Loaded& Plugins::named(const std::string& plugin) {
    for (auto& loaded : all_)
        if (loaded.ready && loaded.definition.name == toQt(plugin))
            return loaded;
    throw refused("the plugin " + quote(toQt(plugin)) + " is not loaded");
}

void Plugins::requireIdle() {
    for (auto& loaded : all_) {
        QString doing;
        if (loaded.definition.busy)
            callCatching(loaded, "its busy signal", [&] { doing = loaded.definition.busy(); });
        if (!doing.isEmpty())
            throw notActionable("the app is busy with " + quote(doing) + ", says the plugin " +
                                quote(loaded.definition.name));
    }
}

const QList<plugin::Part>& Plugins::partsOf(QWidget* widget) {
    static const QList<plugin::Part> none;
    if (all_.empty())
        return none;
    if (!parts_.contains(widget)) {
        QList<plugin::Part> parts;
        for (auto& loaded : all_)
            if (loaded.definition.parts)
                callCatching(loaded, "listing parts", [&] { parts += loaded.definition.parts(widget); });
        parts_[widget] = parts;
    }
    return parts_[widget];
}

bool Plugins::offersParts() const {
    return std::ranges::any_of(all_, [](const Loaded& loaded) { return loaded.definition.parts != nullptr; });
}

void Plugins::reset() {
    for (auto& loaded : all_)
        if (loaded.definition.reset)
            callOrFail(loaded, "the reset", loaded.definition.reset);
}

void Plugins::login(const std::string& plugin, const std::string& user, const Secret& password) {
    Loaded& loaded = named(plugin);
    callOrFail(loaded, "the login", [&] { loaded.definition.login(toQt(user), toQt(password.reveal())); });
}

void Plugins::runStep(const std::string& plugin, const steps::Do& step) {
    Loaded& loaded = named(plugin);
    const auto& entry = entryIn(loaded.definition.steps, toQt(step.step));
    callOrFail(loaded, "the step " + quote(entry.name), [&] { entry.run(variantsOf(step.params)); });
}

wire::HookResult Plugins::callHook(const wire::CallHook& call) {
    Loaded& loaded = named(call.plugin);
    const auto& entry = entryIn(loaded.definition.hooks, toQt(call.method));
    wire::HookResult hook;
    callOrFail(loaded, "the hook " + quote(entry.name), [&] {
        // QJsonDocument writes only lists and objects, so the value is wrapped in a list.
        const QJsonArray wrapped =
            QJsonArray::fromVariantList(QVariantList() << entry.call(variantsOf(call.params)));
        hook.result = parseJson(QJsonDocument(wrapped).toJson(QJsonDocument::Compact).toStdString()).at(0);
    });
    return hook;
}

} // namespace reprise::probe
