#include "recorder/generic_plugin.h"

namespace reprise::probe {

class Plugin : public GenericPlugin {
    Q_OBJECT
    Q_PLUGIN_METADATA(IID QGenericPluginFactoryInterface_iid FILE "plugin.json")
};

} // namespace reprise::probe

#include "plugin.moc"
