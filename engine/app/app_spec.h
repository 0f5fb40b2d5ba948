#pragma once

#include "engine/base/limits.h"
#include "engine/os/display.h"
#include "formats/files/project_file.h"
#include "formats/model/world.h"

#include <chrono>

namespace reprise {

class SpareScreens;

/// How to start an app.
struct AppSpec {
    enum class Output { PassThrough, ToStandardError, Kept };

    Words command;
    Environment environment;
    /// Where the relative paths of `command` start, in the order in which they are tried.
    std::vector<fs::path> folders;
    /// A throwaway home and working folder, filled from `home` and `files`.
    bool fresh = false;
    fs::path files;
    fs::path home;
    bool offscreen = false;
    Output output = Output::PassThrough;
    std::chrono::seconds startTimeout = defaultStartTimeout;
    std::vector<fs::path> plugins;
    /// A PrivateScreen for this app alone.
    bool ownScreen = false;
    /// Where that comes from, if other apps follow this one.
    std::shared_ptr<SpareScreens> spareScreens;
    World world;
    /// A fresh app gets nothing of the desktop: no bus, theme, input method or browser.
    bool isolated = false;
    /// They run in `projectFolder`, around each start in a new home.
    ProjectCommands commands;
    fs::path projectFolder;
    /// The Qt processes that it starts are driven too.
    bool children = false;
};

/// Looks for each in `folder`, the current folder, and among those that come with Reprise.
void addPlugins(AppSpec& spec, const Words& names, const fs::path& folder);

/// Fills in the project's commands, which run in the current folder, if the app is fresh.
void applyCommands(AppSpec& spec, const ProjectConfig& project);
/// Fills in what an `app` says. Its relative paths start at `folder`.
void applyApp(AppSpec& spec, const AppConfig& app, const fs::path& folder);

/// `lib/reprise`, found from where this program is.
fs::path libraryFolder();
fs::path probeFile();
/// A build without Qt 5 has no such file.
fs::path qt5ProbeFile();
/// Throws Unreachable.
fs::path findProgram(const std::string& name, const std::vector<fs::path>& folders);

} // namespace reprise
