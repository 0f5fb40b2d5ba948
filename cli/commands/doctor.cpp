#include "cli/app/app_driver.h"
#include "cli/app/diagnosis.h"
#include "cli/commands/commands.h"
#include "cli/interrupts.h"
#include "engine/http/client.h"
#include "engine/log/event_log.h"
#include "engine/version.h"
#include "formats/refusal.h"
#include "formats/text.h"

#include <iostream>
#include <set>
#include <sstream>

namespace reprise::commands {
namespace {

bool report(bool fine, const std::string& what, const std::string& finding) {
    std::cout << (fine ? "ok    " : "FAIL  ") << what << ": " << finding << std::endl;
    return fine;
}

std::string qtLibraries(const std::string& listing) {
    std::set<std::string> names;
    std::istringstream words(listing);
    for (std::string word; words >> word;)
        if (const std::string name = fs::path(word).filename().string(); name.starts_with("libQt"))
            names.insert(name.substr(3, name.find('.') - 3));
    return names.empty() ? "none" : joined({names.begin(), names.end()}, ", ");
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
                       .offscreen = !hasDisplay() && !std::getenv("QT_QPA_PLATFORM"),
                       .output = AppSpec::Output::Kept,
                       .startTimeout = std::chrono::seconds(options.number("start-timeout", 20, 1, 3600))};
    try {
        const fs::path program = findProgram(options.app.front(), spec.folders);
        report(true, "program", program.string());
        std::cout << "      Qt libraries that it links to: " << qtLibraries(librariesOf(program, 0)) << "\n";
        AppDriver driver(spec);
        driver.start({}, interrupts.asCancellation());
        const json::object info = driver.info();
        report(true, "start",
               "the probe runs in Qt " + textAt(info, "qt") + " on " + textAt(info, "platform"));
        const json::object view = driver.ask({"snapshot", {{"depth", 1}, {"maxBytes", 1500}}}).result;
        return report(view.contains("text"), "windows", "\n" + textAt(view, "text", textAt(view, "message")));
    } catch (const Unreachable& error) {
        return report(false, "start",
                      replaced(error.what(), " `reprise doctor -- APP` tells more.", "") +
                          "\n      The probe is a Qt plugin, so the app must use a shared Qt 6 and pass "
                          "QT_PLUGIN_PATH on."
                          "\n      With QT_DEBUG_PLUGINS=1, Qt says why it turns a plugin down.");
    }
}

} // namespace

int doctor(const Words& arguments) {
    const Options options(arguments, "doctor [-- APP [ARG…]]",
                          "Check the set-up, and try APP in a throwaway home.",
                          {{"start-timeout", "SECONDS", "How long the app may take to start (20)"}});
    if (!options.words.empty())
        throw UsageError("name the app after --, as in: reprise doctor -- ./my-app");
    std::cout << "reprise " << version() << "\n";
    const bool setUp = checkSetUp();
    if (!options.app.empty() && !checkApp(options))
        return exit_code::unreachable;
    return setUp ? exit_code::fine : exit_code::refused;
}

} // namespace reprise::commands
