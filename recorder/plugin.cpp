#include "formats/codec/codec.h"
#include "formats/wire/wire.h"
#include "recorder/platform/host_connection.h"
#include "recorder/probe.h"
#include "recorder/runtime/barrier.h"

#include <QGenericPlugin>

namespace reprise::probe {
namespace {

std::string takeVariable(const char* name) {
    std::string value = qgetenv(name).toStdString();
    qunsetenv(name);
    return value;
}

/// Puts back what the host changed, so that the app's children start without the probe.
void restoreEnvironment() {
    const auto saved =
        fromJson<OrderedMap<std::optional<std::string>>>(parseJson(takeVariable(wire::restoreVariable)));
    for (const auto& [name, value] : saved) {
        if (value)
            qputenv(name.c_str(), value->c_str());
        else
            qunsetenv(name.c_str());
    }
}

} // namespace

/// Null if the app was started without a host. The probe then stays out of the way.
QObject* createProbe() {
    const std::string address = takeVariable(wire::socketVariable);
    const std::string refPrefix = takeVariable(wire::refPrefixVariable);
    const std::string plugins = takeVariable(wire::pluginsVariable);
    if (address.empty())
        return nullptr;
    restoreEnvironment();
    std::unique_ptr<Transport> transport = connectToHost(address);
    if (!transport)
        return nullptr;
    faults::open(address + wire::faultFileEnding);
    return new Probe(std::move(transport), QString::fromStdString(refPrefix),
                     fromJson<Strings>(parseJson(plugins)));
}

class Plugin : public QGenericPlugin {
    Q_OBJECT
    Q_PLUGIN_METADATA(IID QGenericPluginFactoryInterface_iid FILE "plugin.json")

public:
    /// The application owns the result and deletes it as it ends.
    QObject* create(const QString& /*key*/, const QString& /*specification*/) override {
        QObject* probe = guarded("loading the probe", createProbe);
        return probe ? probe : new QObject;
    }
};

} // namespace reprise::probe

#include "plugin.moc"
#include "recorder/platform/fault_log.h"
