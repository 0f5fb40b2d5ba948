#pragma once

#include "formats/json.h"

#include <reprise/plugin.h>

#include <QHash>

#include <list>

namespace reprise::probe {

/// The app's plugins. Nothing that one throws gets past this class. There is one, on the GUI thread.
class Plugins {
public:
    /// `changed` is called when `describe` would give something new.
    Plugins(std::vector<std::string> files, std::function<void()> changed);
    ~Plugins();
    Plugins(const Plugins&) = delete;
    Plugins& operator=(const Plugins&) = delete;
    static Plugins& instance();

    void load();
    /// As Driver::plugins gives them.
    json::array describe() const;

    /// Throws Failure while a plugin says that the app is busy.
    void requireIdle();
    const QList<plugin::Part>& partsOf(QWidget* widget);
    /// Any event may have changed them.
    bool offersParts() const;
    void forgetParts() { parts_.clear(); }

    /// Each runs app code, and throws Failure if that throws.
    void reset();
    void login(const json::object& step);
    void runStep(const json::object& step);
    json::value callHook(const json::object& call);

private:
    struct Loaded {
        std::string file;
        bool ready = false;
        plugin::Plugin offer;
        QString error;
    };

    void load(Loaded& loaded);
    Loaded& named(const json::object& request);
    /// What it threw, as a sentence, or nothing.
    QString attempt(Loaded& loaded, const QString& what, const std::function<void()>& work);
    void require(Loaded& loaded, const QString& what, const std::function<void()>& work);

    std::list<Loaded> all_;
    std::function<void()> changed_;
    QHash<const QWidget*, QList<plugin::Part>> parts_;
};

} // namespace reprise::probe
