#include "engine/app/app_spec.h"

#include "engine/base/errors.h"
#include "formats/base/text.h"

#include <algorithm>
#include <array>

namespace reprise {

fs::path libraryFolder() {
    return ownProgram().parent_path().parent_path() / "lib/reprise";
}

fs::path probeFile() {
    return libraryFolder() / "plugins/generic" / moduleFileName("reprise-probe");
}

fs::path qt5ProbeFile() {
    return libraryFolder() / "qt5/generic" / moduleFileName("reprise-probe-qt5");
}

void addPlugins(AppSpec& spec, const Words& names, const fs::path& folder) {
    for (const auto& name : names) {
        const std::array places{folder / name, fs::current_path() / name, libraryFolder() / name};
        const auto* found = std::ranges::find_if(places, [](const fs::path& place) {
            std::error_code error;
            return fs::exists(place, error);
        });
        // A missing plugin is passed on, and the probe reports it.
        const fs::path file = (found == places.end() ? places.front() : *found).lexically_normal();
        if (std::ranges::find(spec.plugins, file) == spec.plugins.end())
            spec.plugins.push_back(file);
    }
}

void applyCommands(AppSpec& spec, const ProjectConfig& project) {
    if (!spec.fresh)
        return;
    spec.commands = project.commands;
    spec.projectFolder = fs::current_path();
}

void applyApp(AppSpec& spec, const AppConfig& app, const fs::path& folder) {
    if (!app.command.empty()) {
        spec.command = app.command;
        spec.folders.insert(spec.folders.begin(), folder);
    }
    for (const auto& [name, value] : app.env)
        spec.environment[name] = value;
    if (app.files)
        spec.files = folder / *app.files;
    if (app.home)
        spec.home = folder / *app.home;
    addPlugins(spec, app.plugins, folder);
    spec.children = app.children.value_or(spec.children);
    if (app.screen)
        spec.ownScreen = app.screen == ScreenKind::Xvfb;
}

fs::path findProgram(const std::string& name, const std::vector<fs::path>& folders) {
    std::vector<fs::path> places = folders;
    const bool onPath = name.find('/') == std::string::npos;
    if (onPath) {
        places = programSearchPath();
        places.push_back(ownProgram().parent_path());
    }
    for (const auto& place : places)
        if (isExecutable(place / name))
            return fs::absolute(place / name).lexically_normal();
    if (std::ranges::any_of(places, [&](const fs::path& place) { return fs::is_regular_file(place / name); }))
        throw Unreachable(inQuotes(name) +
                          " is not executable. Use chmod +x, or name its interpreter first.");
    throw Unreachable(
        "cannot find the program " + inQuotes(name) +
        (onPath ? " on PATH. For one in this folder write ./" + name : " from " + folders.front().string()) +
        ".");
}

} // namespace reprise
