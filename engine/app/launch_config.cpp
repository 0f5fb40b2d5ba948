#include "engine/app/launch_config.h"

#include "engine/base/errors.h"
#include "engine/os/random.h"
#include "formats/base/text.h"
#include "formats/codec/codec.h"
#include "formats/model/placeholders.h"
#include "formats/wire/handover.h"
#include "formats/wire/wire.h"

#include <algorithm>
#include <cmath>
#include <fstream>

namespace reprise {
namespace {

constexpr const char* openedUrlsFile = "opened-urls";

/// Qt reads QT_QPA_PLATFORM as Latin-1, and splits it at colons and semicolons.
bool fitsPlatformVariable(const fs::path& file) {
    return std::ranges::all_of(file.native(),
                               [](unsigned char byte) { return byte < 0x80 && byte != ':' && byte != ';'; });
}

/// `field` is what a test calls the folder `files`.
void copyInto(const fs::path& files, const std::string& field, const fs::path& folder) {
    std::error_code error;
    if (!fs::is_directory(files, error))
        throw Unreachable("the app's " + field + " folder " + files.string() + " does not exist.");
    fs::copy(files, folder, fs::copy_options::recursive, error);
    if (error)
        throw Unreachable("cannot copy " + files.string() + " for the app: " + error.message() + ".");
    // The originals may be read-only; the copies are the app's to change.
    for (const auto& entry : fs::recursive_directory_iterator(folder))
        fs::permissions(entry, fs::perms::owner_write, fs::perm_options::add, error);
}

void requireKnownServices(const std::string& text, const Variables& variables) {
    for (const std::string& name : servicesUsedIn(text))
        if (!variables.contains(portNameOf(name)))
            throw Unreachable("the app wants the port of the service " + inQuotes(name) +
                              ", and no such service runs. Services are listed in reprise.json, and run only "
                              "for a fresh app.");
}

} // namespace

LaunchConfig::LaunchConfig(const AppSpec& spec, Variables ports)
    : command(spec.command), environment(environmentWithoutSecrets()), runDir(fs::current_path()),
      variables(std::move(ports)) {
    program = findProgram(command.front(), spec.folders);
    if (command.front().find('/') != std::string::npos || program.parent_path() == ownProgram().parent_path())
        command.front() = program.string();
    if (spec.fresh) {
        makeHome(spec);
        session_.emplace(environment, folder_.path(),
                         spec.isolated ? PrivateSession::Desktop::Hidden : PrivateSession::Desktop::Shared);
        environment[wire::openedUrlsVariable] = folder_.path() / openedUrlsFile;
        environment[wire::opensUrlsVariable] = spec.isolated ? "0" : "1";
        // Python holds back what it prints into a pipe, and a check of the output would wait in vain.
        environment.emplace("PYTHONUNBUFFERED", "1");
    }
    if (spec.isolated)
        isolate();
    applyWorld(environment, spec.world);
    if (spec.world.tray)
        environment[wire::trayVariable] = *spec.world.tray ? "1" : "0";
    if (spec.ownScreen && spec.world.screen == WorldScreen::X11) {
        environment.erase("WAYLAND_DISPLAY");
        environment[wire::bareScreenVariable] = "1";
    }
    variables.merge(runVariables(runDir.string(), randomHex(4)));
    for (auto word = command.begin() + 1; word != command.end(); ++word) {
        requireKnownServices(*word, variables);
        *word = expandKnownNames(*word, variables);
        // A script named on the command line is not in the fresh working folder.
        std::error_code error;
        for (const auto& folder : spec.folders)
            if (!fs::exists(runDir / *word, error) && fs::is_regular_file(folder / *word, error))
                *word = fs::absolute(folder / *word).lexically_normal().string();
    }
    if (spec.offscreen)
        goOffscreen(spec.world);
    for (const auto& [name, value] : spec.environment) {
        requireKnownServices(value, variables);
        environment[name] = expandKnownNames(value, variables);
    }
    if (environment.contains("QT_QPA_PLATFORM") && environment["QT_QPA_PLATFORM"] == "offscreen")
        goOffscreen(spec.world);
    adaptToDisplay(environment);
    addProbe();
    if (spec.children)
        environment[wire::childrenVariable] = "1";
    environment[wire::pluginsVariable] =
        compactJson(toJsonValue(Strings(spec.plugins.begin(), spec.plugins.end())));
}

void LaunchConfig::startClock(const std::string& moment) {
    clock_.emplace(environment, moment, libraryFolder());
}

void LaunchConfig::makeHome(const AppSpec& spec) {
    redirectHome(environment, folder_.path());
    runDir = folder_.path() / "work";
    environment["PWD"] = makePrivateFolder(runDir);
    if (!spec.files.empty())
        copyInto(spec.files, "files", runDir);
    if (!spec.home.empty())
        copyInto(spec.home, "home", environment["HOME"]);
}

void LaunchConfig::isolate() {
    dropDesktopLook(environment);
    // Qt, Python and most other programs open a URL through xdg-open or $BROWSER.
    const fs::path standIns = libraryFolder() / "bin";
    Strings path{standIns};
    std::ranges::copy(programSearchPath(), std::back_inserter(path));
    environment["PATH"] = joined(path, {&pathListSeparator, 1});
    environment["BROWSER"] = "xdg-open";
}

Strings LaunchConfig::openedUrls() const {
    Strings urls;
    std::ifstream file(folder_.path() / openedUrlsFile);
    for (std::string line; std::getline(file, line);)
        urls.push_back(validUtf8(line));
    return urls;
}

void LaunchConfig::goOffscreen(const World& world) {
    // Qt's own offscreen screen is 800 pixels wide, too small for most apps.
    fs::path settings = libraryFolder() / "offscreen.json";
    if (!fitsPlatformVariable(settings) || !world.size.empty()) {
        json::value screens = parseJson(readFile(settings));
        json::value& screen = screens.at("screens").at(0);
        if (!world.size.empty()) {
            screen.at("width") = std::lround(world.size[0] * world.scale.value_or(1));
            screen.at("height") = std::lround(world.size[1] * world.scale.value_or(1));
        }
        // TMPDIR is not used, because its path may hold the same characters.
        settings = plainFolder_.emplace(plainTemporaryRoot()).path() / settings.filename();
        std::ofstream(settings) << compactJson(screens);
    }
    environment["QT_QPA_PLATFORM"] = "offscreen:configfile=" + settings.string();
    // Qt 6 chooses this by itself. Qt 5 would ask for OpenGL, and abort.
    environment.emplace("QT_QUICK_BACKEND", "software");
}

void LaunchConfig::addProbe() {
    if (!fs::exists(probeFile()))
        throw Unreachable("the probe " + probeFile().string() + " is missing. Build Reprise again.");
    std::vector<wire::ListEntry> entries = loader_.emplace(libraryFolder()).entries();
    entries.push_back({"QT_PLUGIN_PATH", libraryFolder() / "plugins", {pathListSeparator}});
    entries.push_back(wire::genericPluginEntry());
    for (const auto& [variable, entry, separator] : entries) {
        std::string& list = environment[variable];
        list.insert(0, list.empty() ? entry : entry + separator);
    }
    socket = folder_.path() / "probe";
    environment[wire::entriesVariable] = compactJson(toJsonValue(entries));
    environment[wire::socketVariable] = socket.string();
    environment[wire::programVariable] = program.string();
}

} // namespace reprise
