#pragma once

#include "formats/wire/messages.h"

#include <reprise/plugin.h>

#include <QHash>

#include <list>

namespace reprise::probe {

/// The app's plugins. Nothing that one throws gets past this class.
class Plugins {
public:
    /// `changed` is called when `describe` would give something new.
    Plugins(std::vector<std::string> files, std::function<void()> changed);

    void load();
    std::vector<PluginInfo> describe() const;

    /// Throws Failure while a plugin says that the app is busy.
    void requireIdle();
    const QList<plugin::Part>& partsOf(QWidget* widget);
    bool offersParts() const;
    /// Call it for every event of the app, any of which may have changed the parts.
    void forgetParts() { parts_.clear(); }

    /// Each runs app code, and throws Failure if that throws.
    void reset();
    void login(const std::string& plugin, const std::string& user, const Secret& password);
    void runStep(const std::string& plugin, const steps::Do& step);
    wire::HookResult callHook(const wire::CallHook& call);

private:
    struct Loaded {
        std::string file;
        bool ready = false;
        plugin::Plugin definition;
        QString error;
    };

    void load(Loaded& loaded);
    Loaded& named(const std::string& plugin);
    /// What it threw, as a sentence, or nothing.
    QString callCatching(Loaded& loaded, const QString& what, const std::function<void()>& work);
    void callOrFail(Loaded& loaded, const QString& what, const std::function<void()>& work);

    std::list<Loaded> all_;
    std::function<void()> changed_;
    QHash<const QWidget*, QList<plugin::Part>> parts_;
};

} // namespace reprise::probe
