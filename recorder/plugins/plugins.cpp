#include "recorder/plugins/plugins.h"

#include "recorder/core/failure.h"
#include "recorder/core/strings.h"

#include <QJsonArray>
#include <QJsonDocument>

#include <dlfcn.h>

namespace reprise::probe {
namespace {

Plugins* currentPlugins = nullptr;

json::object typesOf(const QList<plugin::Parameter>& parameters) {
    static constexpr std::array names{"text", "integer", "number", "flag"};
    json::object types;
    for (const auto& parameter : parameters)
        types[parameter.name.toStdString()] = names[static_cast<std::size_t>(parameter.type) % names.size()];
    return types;
}

QVariantMap valuesIn(const json::object& request) {
    QVariantMap values;
    for (const auto& [name, value] : objectAt(request, "params"))
        values[QString::fromStdString(std::string(name))] =
            value.is_string()   ? QVariant(stringAt(objectAt(request, "params"), name))
            : value.is_bool()   ? QVariant(value.get_bool())
            : value.is_double() ? QVariant(value.get_double())
                                : QVariant(value.to_number<qlonglong>());
    return values;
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
    currentPlugins = this;
}

Plugins::~Plugins() {
    currentPlugins = nullptr;
}

Plugins& Plugins::instance() {
    return *currentPlugins;
}

void Plugins::load() {
    for (auto& loaded : all_)
        load(loaded);
}

void Plugins::load(Loaded& loaded) {
    // It stays loaded, because the app may come to hold its code in a connection.
    void* library = dlopen(loaded.file.c_str(), RTLD_NOW | RTLD_LOCAL);
    if (!library) {
        loaded.error = QString::fromLocal8Bit(dlerror());
        return;
    }
    const auto version = reinterpret_cast<int (*)()>(dlsym(library, "reprise_plugin_api_version"));
    const auto setUp = reinterpret_cast<void (*)(plugin::Plugin&)>(dlsym(library, "reprise_plugin_set_up"));
    if (!version || !setUp) {
        loaded.error = "it is no Reprise plugin. Define it with REPRISE_PLUGIN";
    } else if (version() != plugin::apiVersion) {
        loaded.error =
            QString("it was built for plugin API version %1, and this Reprise has version %2. Build it again")
                .arg(version())
                .arg(plugin::apiVersion);
    } else if (attempt(loaded, "setting up", [&] { setUp(loaded.offer); }).isEmpty()) {
        const QString& name = loaded.offer.name;
        if (name.isEmpty())
            loaded.error = "it gives itself no name. Set `name`";
        else if (std::ranges::any_of(
                     all_, [&](const Loaded& other) { return other.ready && other.offer.name == name; }))
            loaded.error = "another plugin is called " + quote(name) + " already";
    }
    loaded.ready = loaded.error.isEmpty();
    if (!loaded.ready)
        loaded.offer = {.name = loaded.offer.name};
}

json::array Plugins::describe() const {
    json::array list;
    for (const auto& loaded : all_) {
        const plugin::Plugin& offer = loaded.offer;
        json::object entry{{"name", offer.name.toStdString()},
                           {"file", QString::fromStdString(loaded.file).toStdString()},
                           {"ready", loaded.ready}};
        if (!loaded.error.isEmpty())
            entry["error"] = loaded.error.toStdString();
        QStringList offers;
        for (const auto& [has, name] : {std::pair(bool(offer.reset), "reset"),
                                        {bool(offer.login), "login"},
                                        {bool(offer.busy), "busy"},
                                        {bool(offer.parts), "parts"},
                                        {!offer.steps.isEmpty(), "steps"},
                                        {!offer.hooks.isEmpty(), "hooks"}})
            if (has)
                offers << name;
        json::array steps;
        for (const auto& step : offer.steps)
            steps.push_back(json::object{{"step", step.name.toStdString()},
                                         {"sentence", step.sentence.toStdString()},
                                         {"params", typesOf(step.parameters)}});
        json::array hooks;
        for (const auto& hook : offer.hooks)
            hooks.push_back(
                json::object{{"method", hook.name.toStdString()}, {"params", typesOf(hook.parameters)}});
        mergeInto(entry, {{"offers", toJson(offers)}, {"steps", steps}, {"hooks", hooks}});
        list.push_back(std::move(entry));
    }
    return list;
}

QString Plugins::attempt(Loaded& loaded, const QString& what, const std::function<void()>& work) {
    QString error;
    try {
        work();
        return {};
    } catch (const std::exception& thrown) {
        error = what + " failed: " + QString::fromUtf8(thrown.what()).left(1000);
    } catch (...) {
        error = what + " threw something that is no std::exception";
    }
    // The app may have ended inside the call.
    if (currentPlugins == this && std::exchange(loaded.error, error) != error && loaded.ready)
        changed_();
    return error;
}

void Plugins::require(Loaded& loaded, const QString& what, const std::function<void()>& work) {
    const QString name = loaded.offer.name;
    if (const QString error = attempt(loaded, what, work); !error.isEmpty())
        throw hopeless("in the plugin " + quote(name) + ", " + error);
}

Plugins::Loaded& Plugins::named(const json::object& request) {
    for (auto& loaded : all_)
        if (loaded.ready && loaded.offer.name == stringAt(request, "plugin"))
            return loaded;
    throw refused("the plugin " + quote(stringAt(request, "plugin")) + " is not loaded");
}

void Plugins::requireIdle() {
    for (auto& loaded : all_) {
        QString doing;
        if (loaded.offer.busy)
            attempt(loaded, "its busy signal", [&] { doing = loaded.offer.busy(); });
        if (!doing.isEmpty())
            throw notActionable("the app is busy with " + quote(doing) + ", says the plugin " +
                                quote(loaded.offer.name));
    }
}

const QList<plugin::Part>& Plugins::partsOf(QWidget* widget) {
    static const QList<plugin::Part> none;
    if (all_.empty())
        return none;
    if (!parts_.contains(widget)) {
        QList<plugin::Part> parts;
        for (auto& loaded : all_)
            if (loaded.offer.parts)
                attempt(loaded, "listing parts", [&] { parts += loaded.offer.parts(widget); });
        parts_[widget] = parts;
    }
    return parts_[widget];
}

bool Plugins::offersParts() const {
    return std::ranges::any_of(all_, [](const Loaded& loaded) { return loaded.offer.parts != nullptr; });
}

void Plugins::reset() {
    for (auto& loaded : all_)
        if (loaded.offer.reset)
            require(loaded, "the reset", loaded.offer.reset);
}

void Plugins::login(const json::object& step) {
    Loaded& loaded = named(step);
    require(loaded, "the login",
            [&] { loaded.offer.login(stringAt(step, "user"), stringAt(step, "password")); });
}

void Plugins::runStep(const json::object& step) {
    Loaded& loaded = named(step);
    const plugin::Step& entry = entryIn(loaded.offer.steps, stringAt(step, "step"));
    require(loaded, "the step " + quote(entry.name), [&] { entry.run(valuesIn(step)); });
}

json::value Plugins::callHook(const json::object& call) {
    Loaded& loaded = named(call);
    const plugin::Hook& entry = entryIn(loaded.offer.hooks, stringAt(call, "method"));
    json::value result;
    require(loaded, "the hook " + quote(entry.name), [&] {
        const QJsonArray wrapped = QJsonArray::fromVariantList(QVariantList(1, entry.call(valuesIn(call))));
        result = parseJson(QJsonDocument(wrapped).toJson(QJsonDocument::Compact).toStdString()).at(0);
    });
    return result;
}

} // namespace reprise::probe
