#include "engine/app/diagnosis.h"

#include "engine/os/libraries.h"

#include <fstream>
#include <sstream>

namespace reprise {
namespace {

bool has(const std::string& text, const char* part) {
    return text.find(part) != std::string::npos;
}

/// The major version of the Qt whose GUI the app uses.
std::optional<int> qtGuiIn(const Libraries& libraries) {
    for (const auto& [name, major] : {std::pair("Qt6Gui", 6), {"Qt5Gui", 5}, {"QtGui", 4}})
        if (libraries.qt.contains(name))
            return major;
    return std::nullopt;
}

bool hasNoProbeFor(std::optional<int> qtMajor) {
    return qtMajor == 4 || (qtMajor == 5 && !fs::exists(qt5ProbeFile()));
}

/// Such as "6.4.2", or empty. A library may have no version in its name, but Qt Core describes its own build,
/// as in "Qt 6.4.2 (x86_64-little_endian-lp64".
std::string versionOfQtCoreIn(const fs::path& file) {
    std::ostringstream content;
    content << std::ifstream(file, std::ios::binary).rdbuf();
    const std::string bytes = std::move(content).str();
    for (auto mark = bytes.find("_endian-"); mark != std::string::npos;
         mark = bytes.find("_endian-", mark + 1)) {
        const auto end = bytes.rfind(" (", mark);
        const auto start = bytes.rfind("Qt ", end);
        if (start != std::string::npos && end - start <= 12 && mark - start <= 40)
            return bytes.substr(start + 3, end - start - 3);
    }
    return {};
}

std::string qtVersionIn(const Libraries& libraries) {
    for (const char* name : {"Qt6Core", "Qt5Core", "QtCore"})
        if (libraries.qt.contains(name))
            return versionOfQtCoreIn(libraries.qt.at(name));
    return {};
}

/// Empty if a probe fits that Qt.
std::string diagnoseVersion(std::optional<int> major, const std::string& version) {
    const std::string uses = "it uses Qt " + (version.empty() ? "of an unknown version" : version);
    const int minor = version.size() > 2 ? std::atoi(version.c_str() + 2) : 0;
    if (major == 4 || (version.starts_with("5.") && minor < 15))
        return uses + ". Reprise cannot drive a Qt older than 5.15: build the app with a newer one.";
    if (hasNoProbeFor(major))
        return uses +
               ", and this Reprise was built without Qt 5. Install Qt 5's development packages, such as "
               "qtbase5-dev and qtdeclarative5-dev, and build Reprise again.";
    if (version.starts_with("6.") && minor < REPRISE_QT_MINOR)
        return uses + ", and the probe was built with Qt " REPRISE_QT_VERSION
                      ". A plugin loads only in its own Qt or a newer one: upgrade the app's Qt, or build "
                      "Reprise against it (6.4 or later).";
    return {};
}

bool hasRefusedProbe(const std::string& output) {
    return has(output, "No such plugin for spec") && has(output, "reprise");
}

std::string diagnoseRefusal(std::optional<int> major, const std::string& version, const std::string& output) {
    const std::string uses = "it uses Qt " + (version.empty() ? "of an unknown version" : version) + ", ";
    if (has(output, "reprise: the probe did not load"))
        return uses +
               "and the system would not load the probe into it, for the reason in its output. If a bundle's "
               "own libstdc++ is too old, leave that library out of the bundle.";
    return uses +
           "which did not find the probe. If a wrapper sets LD_PRELOAD, have it keep the old value too, or "
           "link " +
           (major == 5 ? qt5ProbeFile() : probeFile()).string() +
           " into the app's own plugins/generic folder.";
}

} // namespace

bool cannotLoadProbe(int pid, const std::string& output) {
    return hasRefusedProbe(output) || hasNoProbeFor(qtGuiIn(loadedLibraries(pid).value_or(Libraries())));
}

bool foundNoPlatform(const std::string& output) {
    return has(output, "no Qt platform plugin could be initialized") ||
           has(output, "could not connect to display");
}

std::string staticQtIn(const fs::path& program, const Libraries& libraries) {
    return libraries.qt.empty() ? versionOfQtCoreIn(program) : "";
}

std::string diagnose(const LaunchConfig& config, int pid, const std::string& output, bool probeConnected) {
    const auto loaded = loadedLibraries(pid);
    const bool running = loaded.has_value();
    const Libraries libraries = loaded ? *loaded : linkedLibraries(config.program);
    if (probeConnected)
        return running ? "it is a Qt app, and has not reached its event loop. If it is only slow, raise "
                         "--start-timeout."
                       : "it is a Qt app, and ended before its event loop began.";
    if (foundNoPlatform(output))
        return "Qt found no display, or no platform plugin for it. Start one, such as with xvfb-run, or use "
               "--mode "
               "background.";
    if (const std::string version = staticQtIn(programOf(pid).value_or(config.program), libraries);
        !version.empty())
        return "it has Qt " + version +
               " linked statically, which loads no plugin from outside. Link Reprise::static_probe into a "
               "build of "
               "the app for testing, as docs/bundles.md tells.";
    const std::optional<int> major = qtGuiIn(libraries);
    const std::string version = qtVersionIn(libraries);
    if (std::string problem = diagnoseVersion(major, version); !problem.empty())
        return problem;
    if (libraries.someAreMissing || reportsMissingLibrary(output))
        return "a library that it needs is missing.";
    if ((fs::status(config.program).permissions() & (fs::perms::set_uid | fs::perms::set_gid)) !=
        fs::perms::none)
        return "it is a setuid or setgid program, which takes no plugins from outside.";
    if (hasRefusedProbe(output))
        return diagnoseRefusal(major, version, output);
    if (major)
        return "it uses Qt " + std::to_string(*major) +
               ", and did not load the probe. It may not have made its QApplication, or a wrapper or sandbox "
               "may "
               "drop QT_QPA_GENERIC_PLUGINS or the variables whose names start with REPRISE_.";
    if (libraries.qt.contains("Qt6Core") || libraries.qt.contains("Qt5Core"))
        return "it uses Qt without a GUI.";
    if (!running && libraries.isNotDynamic)
        return "it is a script that started no Qt app, or a static program that has no Qt.";
    return "it is not a Qt app: it has loaded no Qt library.";
}

} // namespace reprise
