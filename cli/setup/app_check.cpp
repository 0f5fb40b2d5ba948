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

std::string qtLibraries(const Libraries& libraries) {
    Words names;
    for (const auto& [name, file] : libraries.qt)
        names.push_back(name);
    return names.empty() ? "none" : joined(names, ", ");
}

} // namespace

bool checkSetUp() {
    bool fine = report(fs::exists(probeFile()), "probe",
                       probeFile().string() + ", built with Qt " REPRISE_QT_VERSION);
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
        std::cout << "      Qt libraries that it links to: " << qtLibraries(linkedLibraries(program)) << "\n";
        AppDriver driver(spec);
        driver.start({}, interrupts.asCancellation());
        const AppInfo info = driver.appInfo();
        report(true, "start", "the probe runs in Qt " + info.qt + " on " + info.platform);
        const AppResponse view = driver.request({wire::Snapshot{.depth = 1, .maxBytes = 1500}}, {});
        const auto* outline = view.readingAs<wire::Outline>();
        return report(outline != nullptr, "windows", "\n" + (outline ? outline->text : view.result.message));
    } catch (const Unreachable& error) {
        return report(false, "start",
                      replaced(error.what(), doctorAdvice, "") +
                          "\n      The probe is a Qt plugin, so the app must use a shared Qt 6 and pass "
                          "QT_PLUGIN_PATH on."
                          "\n      With QT_DEBUG_PLUGINS=1, Qt says why it turns a plugin down.");
    }
}

} // namespace reprise
