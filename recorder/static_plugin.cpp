// With this, moc's code describes the plugin in the form that Qt takes from the app itself.
#define QT_STATICPLUGIN

#include "recorder/generic_plugin.h"

class RepriseStaticPlugin : public reprise::probe::GenericPlugin {
    Q_OBJECT
    Q_PLUGIN_METADATA(IID QGenericPluginFactoryInterface_iid FILE "plugin.json")
};

#include "static_plugin.moc"

/// Has Qt find the probe wherever it looks for plugins. Call it before Qt loads its generic plugins.
extern "C" Q_DECL_EXPORT void reprise_register_probe() {
    qRegisterStaticPluginFunction(qt_static_plugin_RepriseStaticPlugin());
}
