#include "cli/base/interrupts.h"
#include "cli/base/project.h"
#include "cli/commands/commands.h"
#include "engine/app/app_driver.h"
#include "engine/app/diagnosis.h"
#include "engine/base/errors.h"
#include "engine/base/version.h"
#include "engine/log/event_log.h"
#include "engine/os/libraries.h"
#include "formats/base/refusal.h"
#include "formats/base/text.h"

#include <iostream>

namespace reprise::commands {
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

bool checkApp(const Options& options) {
    const Interrupts interrupts;
    const AppSpec spec{.command = options.app,
                       .folders = {fs::current_path()},
                       .fresh = true,
                       .offscreen = needsOffscreen(),
                       .output = AppSpec::Output::Kept,
                       .startTimeout = startTimeoutFrom(options)};
    try {
        const fs::path program = findProgram(options.app.front(), spec.folders);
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

} // namespace

int doctor(const Words& arguments) {
    const Options options(arguments, "doctor [-- APP [ARG…]]",
                          "Check the set-up, and try APP in a throwaway home.",
                          {startTimeoutOption("the app")});
    if (!options.words.empty())
        throw UsageError("name the app after --, as in: reprise doctor -- ./my-app");
    std::cout << "reprise " << version() << "\n";
    const bool setUp = checkSetUp();
    if (!options.app.empty() && !checkApp(options))
        return exit_code::unreachable;
    return setUp ? exit_code::fine : exit_code::refused;
}

} // namespace reprise::commands
