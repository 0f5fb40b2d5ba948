#include "engine/app/diagnosis.h"

#include "engine/os/libraries.h"

#include <fstream>
#include <sstream>

namespace reprise {
namespace {

bool has(const std::string& text, const char* part) {
    return text.find(part) != std::string::npos;
}

bool hasOlderQt(const Libraries& libraries) {
    return !libraries.qt.contains("Qt6Gui") &&
           (libraries.qt.contains("Qt5Gui") || libraries.qt.contains("QtGui"));
}

/// Such as "6.4.2". Empty if it is not known. A bundled library may have no version in its name, but Qt Core
/// describes its own build, as in "Qt 6.4.2 (x86_64-little_endian-lp64".
std::string qtVersionIn(const Libraries& libraries) {
    for (const char* name : {"Qt6Core", "Qt5Core", "QtCore"}) {
        if (!libraries.qt.contains(name))
            continue;
        std::ostringstream content;
        content << std::ifstream(libraries.qt.at(name), std::ios::binary).rdbuf();
        const std::string bytes = std::move(content).str();
        const auto end = bytes.rfind(" (", bytes.find("_endian-"));
        const auto start = bytes.rfind("Qt ", end);
        return end == std::string::npos || end - start > 12 ? "" : bytes.substr(start + 3, end - start - 3);
    }
    return {};
}

} // namespace

bool hasRefusedProbe(const std::string& output) {
    return has(output, "No such plugin for spec") && has(output, "reprise");
}

bool usesOlderQt(int pid) {
    return hasOlderQt(loadedLibraries(pid).value_or(Libraries()));
}

std::string diagnose(const LaunchConfig& config, int pid, const std::string& output, bool probeConnected) {
    const auto loaded = loadedLibraries(pid);
    const bool running = loaded.has_value();
    const Libraries libraries = loaded ? *loaded : linkedLibraries(config.program);
    if (probeConnected)
        return running ? "it is a Qt 6 app, and has not reached its event loop. If it is only slow, raise "
                         "--start-timeout."
                       : "it is a Qt 6 app, and ended before its event loop began.";
    if (has(output, "no Qt platform plugin could be initialized") ||
        has(output, "could not connect to display"))
        return "Qt found no display. Start one, such as with xvfb-run, or use --mode background.";
    const std::string version = qtVersionIn(libraries);
    const std::string versions = "it uses Qt " + (version.empty() ? "of an unknown version" : version) +
                                 ", and the probe was built with Qt " REPRISE_QT_VERSION ". ";
    if (hasOlderQt(libraries))
        return versions + "Reprise cannot drive Qt 5 or older: build the app with Qt 6.";
    if (version.starts_with("6.") && std::atoi(version.c_str() + 2) < REPRISE_QT_MINOR)
        return versions + "A plugin loads only in its own Qt or a newer one: upgrade the app's Qt, or build "
                          "Reprise against it (6.4 or later).";
    if (libraries.someAreMissing || reportsMissingLibrary(output))
        return "a library that it needs is missing.";
    if ((fs::status(config.program).permissions() & (fs::perms::set_uid | fs::perms::set_gid)) !=
        fs::perms::none)
        return "it is a setuid or setgid program, which takes no plugins from outside.";
    if (hasRefusedProbe(output))
        return versions +
               "Its Qt did not find or would not load the probe. If a wrapper sets QT_PLUGIN_PATH, have it "
               "keep the old value too, or link " +
               probeFile().string() + " into the app's own plugins/generic folder.";
    if (libraries.qt.contains("Qt6Gui"))
        return "it uses Qt 6, and did not load the probe. It may not have made its QApplication, or a "
               "wrapper or "
               "sandbox may drop QT_PLUGIN_PATH and QT_QPA_GENERIC_PLUGINS.";
    if (libraries.qt.contains("Qt6Core"))
        return "it uses Qt 6 without a GUI.";
    if (!running && libraries.isNotDynamic)
        return "it is a script that started no Qt 6 app, or it is linked statically, which leaves no way in "
               "for the probe.";
    return "it is not a Qt 6 app: it has loaded no Qt 6 library.";
}

} // namespace reprise
