#include "engine/tools/test_app.h"

#include "formats/files/cases.h"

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
