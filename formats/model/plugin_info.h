#pragma once

#include "formats/model/parameters.h"

namespace reprise {

BOOST_DEFINE_ENUM_CLASS(PluginFeature, Reset, Login, Busy, Parts, Steps, Hooks)

struct PluginStepInfo {
    std::string name;
    std::string sentence;
    ParameterTypes params;

    static void fields(auto& self, auto& field) {
        field("step", self.name);
        field("sentence", self.sentence);
        field("params", self.params);
    }
    bool operator==(const PluginStepInfo&) const = default;
};

struct PluginHookInfo {
    std::string method;
    ParameterTypes params;

    static void fields(auto& self, auto& field) {
        field("method", self.method);
        field("params", self.params);
    }
    bool operator==(const PluginHookInfo&) const = default;
};

/// A plugin in the app, and what it offers.
struct PluginInfo {
    std::string name;
    std::string file;
    bool ready = false;
    /// Why it did not load, or how its last call failed.
    std::string error;
    std::vector<PluginFeature> offers;
    std::vector<PluginStepInfo> steps;
    std::vector<PluginHookInfo> hooks;

    static void fields(auto& self, auto& field) {
        statusFields(self, field);
        field("steps", self.steps);
        field("hooks", self.hooks);
    }
    static void statusFields(auto& self, auto& field) {
        field("name", self.name);
        field("file", self.file);
        field("ready", self.ready);
        field("error", self.error, unlessEmpty);
        field("offers", self.offers);
    }
    bool operator==(const PluginInfo&) const = default;
};

/// A sentence for each plugin that did not load, each after a space.
inline std::string describeFailedPlugins(const std::vector<PluginInfo>& plugins) {
    std::string text;
    for (const PluginInfo& plugin : plugins)
        if (!plugin.ready)
            text += " " + plugin.file + " did not load: " + plugin.error + ".";
    return text;
}

} // namespace reprise
