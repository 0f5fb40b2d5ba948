#include "engine/os/client_environment.h"

#include <algorithm>

namespace reprise {
namespace {

/// The variables of a group are taken together or not at all, so that one that the client's setting names
/// decides. An empty DISPLAY thus keeps Wayland out too.
struct VariableGroup {
    Words deciding;
    Words following;
};

bool isOwnSetting(const std::string& name) {
    return name.starts_with("REPRISE_");
}

bool isMadeByShell(const Environment& environment) {
    return environment.contains("PWD");
}

} // namespace

Environment droppedVariables(const Environment& own, const Environment& ofClient) {
    static const std::vector<VariableGroup> groups{
        {{"DISPLAY", "WAYLAND_DISPLAY"}, {"XDG_SESSION_TYPE", "QT_QPA_PLATFORM"}},
        {{"LANG", "LANGUAGE", "LC_ALL"},
         {"LC_CTYPE", "LC_NUMERIC", "LC_TIME", "LC_COLLATE", "LC_MONETARY", "LC_MESSAGES"}},
        {{}, {"XAUTHORITY", "XDG_RUNTIME_DIR", "XDG_STATE_HOME", "TZ"}}};
    if (isMadeByShell(own))
        return {};
    const auto isSet = [&](const std::string& name) { return own.contains(name); };
    const auto isWanted = [&](const std::string& name) {
        return isOwnSetting(name) || std::ranges::any_of(groups, [&](const VariableGroup& group) {
                   return std::ranges::none_of(group.deciding, isSet) &&
                          std::ranges::count(group.deciding, name) +
                                  std::ranges::count(group.following, name) >
                              0;
               });
    };
    Environment dropped;
    for (const auto& variable : ofClient)
        if (!isSet(variable.first) && isWanted(variable.first))
            dropped.insert(variable);
    return dropped;
}

void takeDroppedVariables() {
    const Environment own = currentEnvironment();
    if (isMadeByShell(own))
        return;
    for (const auto& [name, value] : droppedVariables(own, environmentOfParent()))
        setEnvironmentDefault(name, value);
}

} // namespace reprise
