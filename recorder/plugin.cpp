#include "formats/wire.h"
#include "recorder/probe.h"

#include <QGenericPlugin>

#include <cstdlib>

namespace reprise::probe {
namespace {

std::string takeVariable(const char* name) {
    std::string value = qgetenv(name).toStdString();
    qunsetenv(name);
    return value;
}

/// Puts back what the host changed, so that the app's children start without the probe.
void restoreEnvironment() {
    const json::value saved = parseJson(takeVariable(wire::restoreVariable));
    for (const auto& variable : saved.as_object()) {
        if (variable.value().is_string())
            setenv(variable.key_c_str(), variable.value().get_string().c_str(), 1);
        else
            unsetenv(variable.key_c_str());
    }
}

} // namespace

class Plugin : public QGenericPlugin {
    Q_OBJECT
    Q_PLUGIN_METADATA(IID QGenericPluginFactoryInterface_iid FILE "plugin.json")

public:
    /// The application owns the result and deletes it as it ends.
    QObject* create(const QString& /*key*/, const QString& /*specification*/) override {
        try {
            const std::string socket = takeVariable(wire::socketVariable);
            const std::string refPrefix = takeVariable(wire::refPrefixVariable);
            const std::string plugins = takeVariable(wire::pluginsVariable);
            restoreEnvironment();
            if (const int connection = connectToHost(socket); connection >= 0)
                return new Probe(connection, QString::fromStdString(refPrefix),
                                 textsAt({{"files", parseJson(plugins)}}, "files"));
        } catch (const std::exception&) {
            // Started without a host: stay out of the way.
        }
        return new QObject;
    }
};

} // namespace reprise::probe

#include "plugin.moc"
