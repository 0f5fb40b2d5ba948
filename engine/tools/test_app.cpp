#include "engine/tools/test_app.h"

#include "engine/base/parallel.h"
#include "engine/base/scope_guard.h"
#include "engine/run/test_queue.h"
#include "formats/files/cases.h"
#include "formats/files/test_file.h"

namespace reprise {
namespace {

/// A choice goes before the `app` of the test or the project, that before the test's `world`, and that before
/// the environment.
void chooseScreen(AppSpec& spec, const AppChoices& choices, bool appNamesScreen) {
    const char* inherited = std::getenv("QT_QPA_PLATFORM");
    const auto own = spec.environment.find("QT_QPA_PLATFORM");
    const std::string platform = own != spec.environment.end() ? own->second : inherited ? inherited : "";
    const bool followsWorld = spec.world.screen && !appNamesScreen && own == spec.environment.end() &&
                              !choices.headed && !choices.screen;
    if (followsWorld) {
        spec.ownScreen = spec.world.screen == WorldScreen::X11;
        spec.offscreen = !spec.ownScreen;
        return;
    }
    if (choices.headed)
        spec.ownScreen = !hasDisplay();
    else if (choices.screen)
        spec.ownScreen = choices.screen == ScreenKind::Xvfb;
    else if (platform == PrivateScreen::qtPlatform)
        // Apps on one X server share its clipboard and its keyboard.
        spec.ownScreen = spec.ownScreen || !hasDisplay() || choices.hasCompany;
    spec.offscreen = !spec.ownScreen && !choices.headed && (platform.empty() || choices.screen);
}

} // namespace

TestApp::TestApp(const PlannedTest& test, EventLog& log)
    : workspace{fs::current_path(), test.testsFolder, test.plan.options.evidence.parent_path(), {}},
      driver(test.app), secrets(workspace.usersFile()), steps(driver, secrets, test.testsFolder),
      replayer(driver, secrets, steps), runner(log, workspace, driver, secrets, replayer) {}

TestApp::TestApp(const PlannedTest& test, EventLog& log, const Cancelled& cancelled) : TestApp(test, log) {
    start(test, cancelled);
}

void TestApp::start(const PlannedTest& test, const Cancelled& cancelled) {
    driver.start({}, cancelled);
    replayer.requireRunnable(test.loaded.test.header, test.loaded.test.entries);
}

StepResult TestApp::reset(const Cancelled& cancelled) {
    return resetApp(driver, steps, {.appIsUnused = !std::exchange(used, true)}, cancelled);
}

RunResult TestApp::runFromStart(const PlannedTest& test, const Cancelled& cancelled,
                                const AppListener& listener) {
    RunResult result;
    try {
        start(test, cancelled);
        driver.setListener(listener);
        result = reset(cancelled);
        if (result.passed)
            result = runner.run({Actor::Runner, cancelled}, test.loaded, test.plan, AppAfterTest::GoesOn);
    } catch (const std::exception& error) {
        result = secrets.mask().applied(failureFrom(error, cancelled));
    }
    driver.silence();
    finishCommands(result, driver, secrets);
    return result;
}

AppSpec appOfTest(const TestHeader& header, const fs::path& folder, const ProjectConfig& project,
                  const AppChoices& choices) {
    AppSpec spec{.folders = {fs::current_path()},
                 .fresh = true,
                 .output = AppSpec::Output::Kept,
                 .startTimeout = choices.startTimeout};
    applyCommands(spec, project);
    applyApp(spec, project.app, fs::current_path());
    applyApp(spec, header.app, folder);
    addPlugins(spec, choices.plugins, fs::current_path());
    spec.children = spec.children || choices.children;
    if (!choices.command.empty()) {
        spec.command = choices.command;
        spec.folders = {fs::current_path()};
    }
    const Variables values = header.caseVariables();
    for (std::string& word : spec.command)
        word = withCaseValues(word, values);
    for (auto& variable : spec.environment)
        variable.second = withCaseValues(variable.second, values);
    spec.world = header.world;
    spec.isolated = header.world.session ? header.world.session == WorldSession::Private : header.isStrict();
    chooseScreen(spec, choices, project.app.screen || header.app.screen);
    return spec;
}

PlannedTest plannedForHost(events::Loaded loaded, const Workspace& workspace, const AppSeed& seed) {
    PlannedTest test{loaded.file, {}, std::move(loaded), {}, workspace.testsFolder};
    const TestHeader& header = test.loaded.test.header;
    test.name = testNameOf(header, test.loaded.file);
    // The live app has the display, and may have needed a longer time to start than is usual.
    test.app = appOfTest({.app = workspace.app, .world = header.world, .version = header.version},
                         workspace.projectFolder, workspace.project,
                         {.hasCompany = true, .startTimeout = std::chrono::minutes(2)});
    if (!seed.files.empty())
        test.app.files = seed.files;
    if (!seed.home.empty())
        test.app.home = seed.home;
    test.app.ownScreen = !test.app.offscreen;
    test.plan = planOfTest(test.loaded.test, workspace.project);
    return test;
}

void forEachTest(const std::vector<PlannedTest>& tests, std::size_t jobs, const Cancelled& cancelled,
                 const std::function<void(std::size_t)>& work) {
    std::vector<Strings> exclusive;
    std::ranges::transform(tests, std::back_inserter(exclusive),
                           [](const PlannedTest& test) { return test.loaded.test.header.exclusive; });
    TestQueue queue(std::move(exclusive));
    inParallel(std::max<std::size_t>(jobs, 1), [&](std::size_t /*job*/) {
        // The other jobs must not wait for a test that this one has given up.
        const ScopeGuard closing([&] { queue.close(); });
        for (auto at = queue.take(); at && !isCancelled(cancelled); at = queue.take()) {
            work(*at);
            queue.finish(*at);
        }
    });
}

ReplayPlan planOfTest(const Test& test, const ProjectConfig& project) {
    ReplayPlan plan{.trace = project.trace.value_or(TraceMode::OnFailure),
                    .limit =
                        test.header.timeLimit({}, project.timeout.value_or(std::chrono::milliseconds(0)))};
    plan.options.defaultTimeout = project.stepTimeout.value_or(defaultTimeout);
    plan.options.allow = project.allow;
    plan.options.handlers = project.handlers;
    plan.options = optionsForTest(std::move(plan.options), test.header, test.entries);
    return plan;
}

} // namespace reprise
