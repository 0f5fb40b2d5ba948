#include "cli/base/interrupts.h"
#include "cli/base/project.h"
#include "cli/commands/commands.h"
#include "engine/host/stdio_host.h"
#include "engine/mcp/client.h"
#include "engine/mcp/http/loopback.h"
#include "engine/os/client_environment.h"
#include "engine/run/test_store.h"
#include "formats/base/text.h"

#include <iostream>

namespace reprise::commands {
namespace {

std::vector<Option> hostOptions() {
    return {{"port", "N", "The port to listen on (" + std::to_string(defaultPort) + "; 0 picks one)"},
            {"bind", "ADDRESS", loopbackChoices()},
            {"allow-other-users", "", "Let every user of this machine drive the app"},
            {"fresh", "", "Give the app a throwaway home and working folder; a reset restarts it"},
            {"files", "DIR", "With --fresh: copy this folder into the working folder"},
            {"home", "DIR", "With --fresh: copy this folder into the home"},
            {"clock", "TIME", "Start the app's clock at this time, such as 2026-03-14T09:00:00"},
            {"tray", "", "Tell the app that there is a system tray, even if the display has none"},
            {"env", "NAME=VALUE", "Set a variable for the app and in exported tests; may be repeated"},
            {"plugin", "FILE", "Load this plugin into the app; may be repeated"},
            childrenOption(),
            {"tests-dir", "DIR",
             std::string("Where tests are exported to and found (") + defaultTestsFolderName + ")"},
            {"palette", "on|off", "Whether to show the palette"},
            {"mode", "normal|background", "background runs the app offscreen"},
            {"tools", "full|lean", "Which list of tools an MCP client gets; lean takes fewer tokens"},
            startTimeoutOption("the app")};
}

ToolList toolListFrom(const Options& options) {
    return options.choice("tools", {"full", "lean"}) == "lean" ? ToolList::Lean : ToolList::Full;
}

AppSpec specFrom(const Options& options, AppSpec::Output output) {
    const ProjectConfig project = projectDefaults();
    const AppConfig usual = options.app.empty() ? project.app : AppConfig();
    if ((options.app.empty() && usual.command.empty()) || !options.words.empty())
        throw UsageError("name the app after --, as in: reprise launch -- ./my-app");
    try {
        requireLoopback(options.text("bind", loopbackV4));
        if (options.has("clock"))
            requireClockMoment(options.text("clock"));
    } catch (const Refusal& refusal) {
        throw UsageError(refusal.what());
    }
    options.choice("palette", {"on", "off"});
    AppSpec spec{.command = options.app,
                 .folders = {fs::current_path()},
                 .fresh = options.has("fresh"),
                 .output = output,
                 .startTimeout = startTimeoutFrom(options)};
    spec.offscreen = options.choice("mode", {"normal", "background"}) == "background" || needsOffscreen();
    applyApp(spec, usual, fs::current_path());
    applyCommands(spec, project);
    spec.ownScreen = spec.ownScreen && spec.offscreen;
    addPlugins(spec, options.all("plugin"), fs::current_path());
    spec.children = spec.children || options.has("children");
    if (options.has("files") && !spec.fresh)
        throw UsageError("--files needs --fresh: it fills the fresh working folder.");
    if (options.has("files"))
        spec.files = fs::absolute(options.text("files"));
    if (options.has("home") && !spec.fresh)
        throw UsageError("--home needs --fresh: it fills the fresh home.");
    if (options.has("home"))
        spec.home = fs::absolute(options.text("home"));
    if (options.has("clock"))
        spec.world.clock = options.text("clock");
    if (options.has("tray"))
        spec.world.tray = true;
    for (const auto& entry : options.all("env")) {
        const auto equals = entry.find('=');
        if (equals == 0 || equals == std::string::npos)
            throw UsageError("--env takes NAME=VALUE, not " + inQuotes(entry) + ".");
        spec.environment[entry.substr(0, equals)] = entry.substr(equals + 1);
    }
    return spec;
}

Workspace workspaceFrom(const Options& options, const AppSpec& spec) {
    AppConfig app{.command = options.app, .plugins = options.all("plugin")};
    // A test of the project's own app repeats nothing of reprise.json, so that it follows changes there.
    if (!options.app.empty() || options.has("env"))
        for (const auto& [name, value] : spec.environment)
            app.env[name] = value;
    if (options.has("files"))
        app.files = options.text("files");
    if (options.has("home"))
        app.home = options.text("home");
    if (options.has("children"))
        app.children = true;
    const ProjectConfig project = projectDefaults();
    return {fs::current_path(), fs::weakly_canonical(fs::absolute(testsFolderFor(options, project))),
            stateFolder() / "failures", app, project};
}

HostConfig hostConfigFrom(const Options& options, AppSpec::Output output, int port,
                          const Interrupts& interrupts) {
    const AppSpec spec = specFrom(options, output);
    return {.app = spec,
            .workspace = workspaceFrom(options, spec),
            .address = options.text("bind", loopbackV4),
            .port = port,
            .servesOtherUsers = options.has("allow-other-users"),
            .toolList = toolListFrom(options),
            .wantsPalette = options.choice("palette", {"on", "off"}) == "on",
            .interruption = [&interrupts] { return interrupts.received(); }};
}

void announce(const Host& host) {
    std::cout << listeningPrefix << host.url() << std::endl;
}

ToolResult relayCall(int port, const std::string& tool, const json::object& arguments,
                     const CallControl& control) {
    try {
        return callHost(port, tool, arguments, control.cancelled, control.onProgress);
    } catch (const Unreachable& error) {
        return errorResult(control.cancelled() ? Reason::Cancelled : Reason::NoHost, error.what());
    }
}

int serveOnStdio(ToolCaller callTool, ToolList list) {
    McpProtocol protocol(std::move(callTool), list);
    StdioServer(protocol, {}).run();
    return exit_code::fine;
}

/// A client shows what a tool answers, and not what its server prints before it exits.
ToolResult refuseForWantOfApp(const std::string& /*tool*/, const json::object& /*arguments*/,
                              const CallControl& /*control*/) {
    return errorResult(Reason::NoApp, "--fresh needs an app, and no reprise.json in " +
                                          fs::current_path().string() +
                                          " names one. Run `reprise init -- APP` there, or add -- APP to the "
                                          "server's arguments. Then start the server again.");
}

} // namespace

int record(const Words& arguments) {
    Words fresh = arguments;
    fresh.insert(fresh.begin(), "--fresh");
    std::vector<Option> known = hostOptions();
    known.insert(known.begin(), Option{"prove", "", "Prove the recording after Done, and print the verdict"});
    Options options(fresh, "record [NAME] [OPTIONS] -- APP [ARG…]",
                    "Start APP in a throwaway home, with the palette recording. Done saves the test as NAME.",
                    known);
    std::string name;
    const ProjectConfig project = projectDefaults();
    if (options.words.size() == 1 && (!options.app.empty() || !project.app.empty())) {
        name = options.words.front();
        options.words.clear();
        if (const fs::path file = testFileFor(testsFolderFor(options, project), name); fs::exists(file))
            throw badInput(file.string() + " exists. Choose another name; to change that test, use `reprise "
                                           "record -- APP` and load it under Steps, Tests.");
    }
    const Interrupts interrupts;
    HostConfig config = hostConfigFrom(options, AppSpec::Output::PassThrough, options.port(), interrupts);
    config.testName = name;
    config.provesAfterDone = options.has("prove");
    Host host(config);
    host.startRecording();
    announce(host);
    return host.withPalette([&] { return host.run(); });
}

int launch(const Words& arguments) {
    const Options options(arguments, "launch [OPTIONS] -- APP [ARG…]",
                          "Start APP under Reprise, and serve it over MCP.", hostOptions());
    const Interrupts interrupts;
    Host host(hostConfigFrom(options, AppSpec::Output::PassThrough, options.port(), interrupts));
    announce(host);
    return host.withPalette([&] { return host.run(); });
}

int mcp(const Words& arguments) {
    takeDroppedVariables();
    const Options options(
        arguments, "mcp [OPTIONS] [-- APP [ARG…]]",
        "Serve MCP on standard input and output: for the host on --port, or for APP, which it starts.",
        hostOptions());
    if (options.app.empty() && options.words.empty() &&
        !(options.has("fresh") && !projectDefaults().app.empty())) {
        // Whatever host is on the usual port would be taken for the fresh app.
        const bool lacksApp = options.has("fresh") && !options.has("port");
        return serveOnStdio(lacksApp ? ToolCaller(refuseForWantOfApp)
                                     : std::bind_front(relayCall, options.port()),
                            toolListFrom(options));
    }
    const Interrupts interrupts;
    StdioHost(hostConfigFrom(options, AppSpec::Output::ToStandardError,
                             options.has("port") ? options.port() : 0, interrupts))
        .run();
    return exit_code::fine;
}

} // namespace reprise::commands
