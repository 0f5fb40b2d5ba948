#include "cli/app/diagnosis.h"

#include "formats/steps/text_check.h"
#include "formats/text.h"

#include <cstdio>
#include <fstream>
#include <sstream>

namespace reprise {
namespace {

std::string contentOf(const fs::path& file) {
    std::ostringstream content;
    content << std::ifstream(file).rdbuf();
    return content.str();
}

std::string mapsOfFamily(int pid) {
    const fs::path folder = "/proc/" + std::to_string(pid);
    std::string maps = contentOf(folder / "maps");
    std::istringstream children(contentOf(folder / "task" / std::to_string(pid) / "children"));
    for (int child = 0; children >> child;)
        maps += mapsOfFamily(child);
    return maps;
}

std::string linkedLibraries(const fs::path& program) {
    const std::string command = "ldd -- '" + replaced(program.string(), "'", "'\\''") + "' 2>&1";
    std::string output;
    if (FILE* pipe = popen(command.c_str(), "re")) {
        for (int byte = fgetc(pipe); byte != EOF; byte = fgetc(pipe))
            output += static_cast<char>(byte);
        pclose(pipe);
    }
    return output;
}

bool has(const std::string& text, const char* part) {
    return text.find(part) != std::string::npos;
}

bool hasOlderQt(const std::string& libraries) {
    return !has(libraries, "libQt6Gui") && (has(libraries, "libQt5Gui") || has(libraries, "libQtGui.so.4"));
}

} // namespace

std::string qtVersionIn(const std::string& libraries) {
    const auto core = matchIn(R"((/[^\n]*/libQt6Core\.so[.\d]*))", libraries);
    const std::string bytes =
        contentOf(core.value_or(matchIn(R"((/[^\n]*/libQt5?Core\.so[.\d]*))", libraries).value_or("")));
    // A bundled copy may have no version in its name, but each describes its own build.
    const auto end = bytes.rfind(" (", bytes.find("_endian-"));
    const auto start = bytes.rfind("Qt ", end);
    return end == std::string::npos || end - start > 12 ? "" : bytes.substr(start + 3, end - start - 3);
}

bool hasRefusedProbe(const std::string& output) {
    return has(output, "No such plugin for spec") && has(output, "reprise");
}

bool usesOlderQt(int pid) {
    return hasOlderQt(mapsOfFamily(pid));
}

std::string librariesOf(const fs::path& program, int pid) {
    const std::string loaded = pid > 0 ? mapsOfFamily(pid) : std::string();
    return loaded.empty() ? linkedLibraries(program) : loaded;
}

std::string diagnose(const Launchpad& pad, int pid, const std::string& output, bool probeConnected) {
    const std::string libraries = librariesOf(pad.program, pid);
    const bool running = !mapsOfFamily(pid).empty();
    if (probeConnected)
        return running ? "it is a Qt 6 app, and has not reached its event loop. If it is only slow, raise "
                         "--start-timeout."
                       : "it is a Qt 6 app, and ended before its event loop began.";
    if (has(output, "no Qt platform plugin could be initialized") ||
        has(output, "could not connect to display"))
        return "Qt found no display. Start one, such as with xvfb-run, or use --mode background.";
    const std::string version = qtVersionIn(libraries);
    const std::string both = "it uses Qt " + (version.empty() ? "of an unknown version" : version) +
                             ", and the probe was built with Qt " REPRISE_QT_VERSION ". ";
    if (hasOlderQt(libraries))
        return both + "Reprise cannot drive Qt 5 or older: build the app with Qt 6.";
    if (version.starts_with("6.") && std::atoi(version.c_str() + 2) < REPRISE_QT_MINOR)
        return both + "A plugin loads only in its own Qt or a newer one: upgrade the app's Qt, or build "
                      "Reprise against it (6.4 or later).";
    if (has(libraries, "not found") || has(output, "error while loading shared libraries"))
        return "a library that it needs is missing.";
    if ((fs::status(pad.program).permissions() & (fs::perms::set_uid | fs::perms::set_gid)) !=
        fs::perms::none)
        return "it is a setuid or setgid program, which takes no plugins from outside.";
    if (hasRefusedProbe(output))
        return both +
               "Its Qt did not find or would not load the probe. If a wrapper sets QT_PLUGIN_PATH, have it "
               "keep the old value too, or link " +
               probeFile().string() + " into the app's own plugins/generic folder.";
    if (has(libraries, "libQt6Gui"))
        return "it uses Qt 6, and did not load the probe. It may not have made its QApplication, or a "
               "wrapper or "
               "sandbox may drop QT_PLUGIN_PATH and QT_QPA_GENERIC_PLUGINS.";
    if (has(libraries, "libQt6Core"))
        return "it uses Qt 6 without a GUI.";
    if (!running && (has(libraries, "not a dynamic") || has(libraries, "statically linked")))
        return "it is a script that started no Qt 6 app, or it is linked statically, which leaves no way in "
               "for the probe.";
    return "it is not a Qt 6 app: it has loaded no Qt 6 library.";
}

} // namespace reprise
