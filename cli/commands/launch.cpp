#include "cli/commands/commands.h"
#include "cli/host.h"
#include "cli/project.h"
#include "engine/run/test_store.h"

#include <iostream>

namespace reprise::commands {
namespace {

int relay(int port) {
    McpProtocol protocol(
        [port](const std::string& tool, const json::object& arguments, const Cancelled& cancelled) {
            try {
                return callHost(port, tool, arguments, cancelled);
            } catch (const Unreachable& error) {
                return errorResult("HOST_ERROR", "NO_HOST", error.what());
            }
        });
    serveMcpOnStdio(protocol, {});
    return exit_code::fine;
}

} // namespace

int record(const Words& arguments) {
    Words fresh = arguments;
    fresh.insert(fresh.begin(), "--fresh");
    Options options(fresh, "record [NAME] [OPTIONS] -- APP [ARG…]",
                    "Start APP in a throwaway home, with the palette recording. Done saves the test as NAME.",
                    hostOptions());
    std::string name;
    const json::object project = projectDefaults();
    if (options.words.size() == 1 && (!options.app.empty() || project.contains("app"))) {
        name = options.words.front();
        options.words.clear();
        if (const fs::path file = testFileFor(testsFolderFor(options, project), name); fs::exists(file))
            throw badInput(file.string() + " exists. Choose another name; to change that test, use `reprise "
                                           "record -- APP` and load it under Steps, Tests.");
    }
    const Interrupts interrupts;
    Host host(options, AppSpec::Output::PassThrough, options.port(), interrupts, name);
    host.startRecording();
    std::cout << "reprise listening on " << host.url() << std::endl;
    return host.withPalette([&] { return host.run(); });
}

int launch(const Words& arguments) {
    const Options options(arguments, "launch [OPTIONS] -- APP [ARG…]",
                          "Start APP under Reprise, and serve it over MCP.", hostOptions());
    const Interrupts interrupts;
    Host host(options, AppSpec::Output::PassThrough, options.port(), interrupts);
    std::cout << "reprise listening on " << host.url() << std::endl;
    return host.withPalette([&] { return host.run(); });
}

int mcp(const Words& arguments) {
    const Options options(
        arguments, "mcp [OPTIONS] [-- APP [ARG…]]",
        "Serve MCP on standard input and output: for the host on --port, or for APP, which it starts.",
        hostOptions());
    if (options.app.empty() && options.words.empty() &&
        !(options.has("fresh") && projectDefaults().contains("app")))
        return relay(options.port());
    const Interrupts interrupts;
    Host host(options, AppSpec::Output::ToStandardError, options.has("port") ? options.port() : 0,
              interrupts);
    std::cerr << "reprise listening on " << host.url() << "\n";
    // The client decides when this ends. It may still want to export after the app has gone.
    return host.withPalette([&] {
        serveMcpOnStdio(host.protocol(), [&] { return host.isToldToEnd(); });
        host.askAppToClose();
        return exit_code::fine;
    });
}

} // namespace reprise::commands
