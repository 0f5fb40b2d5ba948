#include "cli/app/app_spec.h"

#include "cli/app/wayland.h"
#include "engine/http/client.h"
#include "engine/system/process_id.h"
#include "formats/steps/variables.h"
#include "formats/text.h"
#include "formats/wire.h"

#include <algorithm>
#include <fstream>
#include <sstream>
#include <unistd.h>

namespace reprise {
namespace {

Environment inherited() {
    Environment all;
    for (char** entry = environ; *entry; ++entry) {
        const std::string_view text(*entry);
        if (const auto equals = text.find('=');
            equals != std::string_view::npos && !text.starts_with("REPRISE_SECRET_"))
            all.emplace(text.substr(0, equals), text.substr(equals + 1));
    }
    return all;
}

fs::path ownFolder() {
    return fs::read_symlink("/proc/self/exe").parent_path();
}

bool isProgram(const fs::path& path) {
    std::error_code error;
    return fs::is_regular_file(path, error) && access(path.c_str(), X_OK) == 0;
}

/// Qt reads QT_QPA_PLATFORM as Latin-1, and splits it at colons and semicolons.
bool fitsPlatformVariable(const fs::path& file) {
    return std::ranges::all_of(file.native(),
                               [](unsigned char byte) { return byte < 0x80 && byte != ':' && byte != ';'; });
}

void copyInto(const fs::path& files, const fs::path& folder) {
    std::error_code error;
    if (!fs::is_directory(files, error))
        throw Unreachable("the app's files folder " + files.string() + " does not exist.");
    fs::copy(files, folder, fs::copy_options::recursive, error);
    if (error)
        throw Unreachable("cannot copy " + files.string() + " for the app: " + error.message() + ".");
    // The originals may be read-only; the copies are the app's to change.
    for (const auto& entry : fs::recursive_directory_iterator(folder))
        fs::permissions(entry, fs::perms::owner_write, fs::perm_options::add, error);
}

} // namespace

fs::path libraryFolder() {
    return ownFolder().parent_path() / "lib/reprise";
}

fs::path probeFile() {
    return libraryFolder() / "plugins/generic/libreprise-probe.so";
}

void addPlugins(AppSpec& spec, const Words& names, const fs::path& folder) {
    for (const auto& name : names) {
        const std::array places{folder / name, fs::current_path() / name, libraryFolder() / name};
        const auto* found = std::ranges::find_if(places, [](const fs::path& place) {
            std::error_code error;
            return fs::exists(place, error);
        });
        // One that is missing is for the probe to report.
        const fs::path file = (found == places.end() ? places.front() : *found).lexically_normal();
        if (std::ranges::find(spec.plugins, file) == spec.plugins.end())
            spec.plugins.push_back(file);
    }
}

bool hasDisplay() {
    const auto isSet = [](const char* name) { return std::getenv(name) && *std::getenv(name); };
    return isSet("DISPLAY") || isSet("WAYLAND_DISPLAY");
}

fs::path findProgram(const std::string& name, const std::vector<fs::path>& folders) {
    std::vector<fs::path> places = folders;
    const bool onPath = name.find('/') == std::string::npos;
    if (onPath) {
        places.clear();
        std::istringstream path(std::getenv("PATH") ? std::getenv("PATH") : "/usr/bin:/bin");
        for (std::string folder; std::getline(path, folder, ':');)
            places.emplace_back(folder);
        places.push_back(ownFolder());
    }
    for (const auto& place : places)
        if (isProgram(place / name))
            return fs::absolute(place / name).lexically_normal();
    if (std::ranges::any_of(places, [&](const fs::path& place) { return fs::is_regular_file(place / name); }))
        throw Unreachable(inQuotes(name) +
                          " is not executable. Use chmod +x, or name its interpreter first.");
    throw Unreachable(
        "cannot find the program " + inQuotes(name) +
        (onPath ? " on PATH. For one in this folder write ./" + name : " from " + folders.front().string()) +
        ".");
}

Launchpad::Folder::~Folder() {
    std::error_code ignored;
    fs::remove_all(path, ignored);
}

Launchpad::Launchpad(const AppSpec& spec, const std::string& refPrefix)
    : command(spec.command), environment(inherited()), runDir(fs::current_path()), runId(randomHex(4)) {
    program = findProgram(command.front(), spec.folders);
    if (command.front().find('/') != std::string::npos || program.parent_path() == ownFolder())
        command.front() = program.string();
    if (spec.fresh)
        makeHome(spec.files);
    const Variables variables = runVariables(runDir.string(), runId);
    const auto filled = [&](std::string text) {
        for (const auto& [name, value] : variables)
            text = replaced(std::move(text), std::string("${").append(name).append("}"), value);
        return text;
    };
    for (auto word = command.begin() + 1; word != command.end(); ++word) {
        *word = filled(*word);
        // A script named on the command line is not in the fresh working folder.
        std::error_code error;
        for (const auto& folder : spec.folders)
            if (!fs::exists(runDir / *word, error) && fs::is_regular_file(folder / *word, error))
                *word = fs::absolute(folder / *word).lexically_normal().string();
    }
    if (spec.offscreen)
        goOffscreen();
    for (const auto& [name, value] : spec.environment)
        environment[name] = filled(value);
    if (environment.contains("QT_QPA_PLATFORM") && environment["QT_QPA_PLATFORM"] == "offscreen")
        goOffscreen();
    if (needsPlainInputMethod(environment))
        environment["QT_IM_MODULE"] = "compose";
    addProbe(refPrefix);
    environment[wire::pluginsVariable] = compactJson(toArray({spec.plugins.begin(), spec.plugins.end()}));
}

void Launchpad::makeHome(const fs::path& files) {
    const auto make = [&](const fs::path& name) {
        fs::create_directories(folder_.path / name);
        fs::permissions(folder_.path / name, fs::perms::owner_all);
        return (folder_.path / name).string();
    };
    // The key to the display and the user's Python packages are found through the real home.
    if (const auto home = environment.find("HOME"); home != environment.end()) {
        if (fs::exists(home->second + "/.Xauthority"))
            environment.emplace("XAUTHORITY", home->second + "/.Xauthority");
        environment.emplace("PYTHONUSERBASE", home->second + "/.local");
    }
    environment["HOME"] = make("home");
    environment["XDG_CONFIG_HOME"] = make("home/.config");
    environment["XDG_CACHE_HOME"] = make("home/.cache");
    environment["XDG_DATA_HOME"] = make("home/.local/share");
    environment["XDG_STATE_HOME"] = make("home/.local/state");
    environment["TMPDIR"] = make("tmp");
    environment.emplace("XDG_RUNTIME_DIR", make("runtime"));
    environment["PWD"] = make("work");
    environment[runMarker] = folder_.path.filename().string() + runId;
    runDir = folder_.path / "work";
    if (!files.empty())
        copyInto(files, runDir);
}

void Launchpad::goOffscreen() {
    // Qt's own offscreen screen is 800 pixels wide, too small for most apps.
    fs::path settings = libraryFolder() / "offscreen.json";
    if (!fitsPlatformVariable(settings)) {
        // TMPDIR may have the same accent as the home folder that Reprise is installed in.
        const fs::path link = plainFolder_.emplace(makeTemporaryFolderIn("/tmp")).path / settings.filename();
        fs::create_symlink(settings, link);
        settings = link;
    }
    environment["QT_QPA_PLATFORM"] = "offscreen:configfile=" + settings.string();
}

void Launchpad::addProbe(const std::string& refPrefix) {
    if (!fs::exists(probeFile()))
        throw Unreachable("the probe " + probeFile().string() + " is missing. Build Reprise again.");
    json::object before;
    const auto prepend = [&](const char* name, const std::string& value, const char* separator) {
        const auto old = environment.find(name);
        before[name] = old == environment.end() ? json::value() : json::value(validUtf8(old->second));
        environment[name] =
            old == environment.end() || old->second.empty() ? value : value + separator + old->second;
    };
    prepend("QT_PLUGIN_PATH", (libraryFolder() / "plugins").string(), ":");
    prepend("QT_QPA_GENERIC_PLUGINS", "reprise", ",");
    socket = folder_.path / "probe";
    environment[wire::restoreVariable] = compactJson(before);
    environment[wire::socketVariable] = socket.string();
    environment[wire::refPrefixVariable] = refPrefix;
}

} // namespace reprise
