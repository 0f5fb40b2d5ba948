#include "cli/setup/app_check.h"

#include "cli/base/interrupts.h"
#include "engine/app/app_driver.h"
#include "engine/app/diagnosis.h"
#include "engine/base/errors.h"
#include "engine/log/event_log.h"
#include "engine/os/libraries.h"
#include "formats/base/refusal.h"
#include "formats/base/text.h"

#include <iostream>

namespace reprise {
namespace {

bool report(bool fine, const std::string& what, const std::string& finding) {
    std::cout << (fine ? "ok    " : "FAIL  ") << what << ": " << finding << std::endl;
    return fine;
}

std::string qtLibrariesOf(const fs::path& program) {
    const Libraries libraries = linkedLibraries(program);
    if (const std::string version = staticQtIn(program, libraries); !version.empty())
        return "none, because Qt " + version + " is a part of it";
    Words names;
    for (const auto& [name, file] : libraries.qt)
        names.push_back(name);
    return names.empty() ? "none" : joined(names, ", ");
}

} // namespace

bool checkSetUp() {
    bool fine = report(fs::exists(probeFile()), "probe",
                       probeFile().string() + ", built with Qt " REPRISE_QT_VERSION);
    report(true, "Qt 5",
           fs::exists(qt5ProbeFile()) ? qt5ProbeFile().string() + ", for Qt 5.15"
                                      : "this build has no probe for it");
    report(true, "display", hasDisplay() ? "there is one" : "none, so apps run offscreen");
    try {
        const EventLog log;
        report(true, "log", stateFolder().string());
    } catch (const Refusal& refusal) {
        fine = report(false, "log", refusal.what());
    }
    return fine;
}

bool checkApp(const ProjectConfig& project, std::chrono::seconds startTimeout) {
    const Interrupts interrupts;
    AppSpec spec{.folders = {fs::current_path()},
                 .fresh = true,
                 .offscreen = needsOffscreen(),
                 .output = AppSpec::Output::Kept,
                 .startTimeout = startTimeout};
    applyApp(spec, project.app, fs::current_path());
    applyCommands(spec, project);
    try {
        const fs::path program = findProgram(spec.command.front(), spec.folders);
        report(true, "program", program.string());
        std::cout << "      Qt libraries that it links to: " << qtLibrariesOf(program) << "\n";
        AppDriver driver(spec);
        driver.start({}, interrupts.asCancellation());
        const AppInfo info = driver.appInfo();
        report(true, "start", "the probe runs in Qt " + info.qt + " on " + info.platform);
        if (spec.offscreen && info.platform != "offscreen")
            std::cout << "      Its Qt cannot run offscreen, so each start without a display takes a second "
                         "try, on Xvfb.\n"
                         "      To save the first, give the app \"screen\": \"xvfb\" in reprise.json.\n";
        const AppResponse view = driver.request({wire::Snapshot{.depth = 1, .maxBytes = 1500}}, {});
        const auto* outline = view.readingAs<wire::Outline>();
        return report(outline != nullptr, "windows", "\n" + (outline ? outline->text : view.result.message));
    } catch (const Unreachable& error) {
        return report(false, "start",
                      replaced(error.what(), doctorAdvice, "") +
                          "\n      The probe is a plugin for Qt 5.15 or Qt 6, which finds it through the "
                          "app's environment."
                          "\n      With QT_DEBUG_PLUGINS=1, Qt says why it turns a plugin down.");
    }
}

} // namespace reprise
