#include "cli/runner/hold.h"

#include "cli/runner/test_run.h"
#include "engine/host/host.h"
#include "engine/mcp/http/loopback.h"

#include <iostream>

namespace reprise {
namespace {

/// How the app was started, for a proof of what is recorded while it is held, and for an export of that.
AppConfig startOfHeldApp(const TestApp& app, const PlannedTest& test) {
    AppConfig config{.command = test.app.command,
                     .plugins = {test.app.plugins.begin(), test.app.plugins.end()}};
    if (config.command.front().find('/') != std::string::npos)
        config.command.front() = app.driver.current()->launchConfig().program.string();
    for (const auto& [name, value] : test.app.environment)
        config.env[name] = value;
    if (!test.app.files.empty())
        config.files = test.app.files.string();
    if (!test.app.home.empty())
        config.home = test.app.home.string();
    if (test.app.children)
        config.children = true;
    return config;
}

} // namespace

RunResult FailureHold::run(const PlannedTest& test, EventLog& log) {
    return runInFreshApp(test, log, interrupts_.asCancellation(), &app_);
}

void FailureHold::holdIfFailed(const PlannedTest& test, const TestOutcome& outcome) {
    const std::unique_ptr<TestApp> app = std::move(app_);
    if (outcome.status() != TestStatus::Failed || interrupts_.received() != 0)
        return;
    if (!app) {
        out_ << "The app is not running, so there is nothing to hold.\n";
        return;
    }
    // The reports must be written whatever happens here.
    try {
        serve(*app, test);
    } catch (const std::exception& error) {
        std::cerr << "reprise: the app cannot be held: " << error.what() << "\n";
    }
}

void FailureHold::serve(TestApp& app, const PlannedTest& test) {
    HostConfig config{.app = test.app,
                      .workspace = {fs::current_path(), test.testsFolder, stateFolder() / "failures",
                                    startOfHeldApp(app, test), project_},
                      .address = loopbackV4,
                      .port = port_,
                      .interruption = [this] { return interrupts_.received(); }};
    std::optional<Host> host;
    try {
        host.emplace(config, app);
    } catch (const Refusal&) {
        config.port = 0;
        host.emplace(config, app);
    }
    const std::string unseen = whyUnseen(test.app);
    hasHeld_ = true;
    out_ << "Holding the app at this failure, until Ctrl-C or until the app is closed.\n"
         << (unseen.empty() ? "" : unseen + (hasDisplay() ? " --headed shows it.\n" : "\n"))
         << listeningPrefix << host->url() << std::endl;
    host->withPalette([&] { return host->run(); });
}

} // namespace reprise
