#include "cli/commands/commands.h"
#include "engine/base/errors.h"
#include "engine/base/version.h"
#include "engine/os/signals.h"
#include "engine/tools/tool.h"
#include "formats/base/text.h"

#include <iostream>

namespace reprise {
namespace {

struct Command {
    const char* name;
    int (*run)(const Words&);
    const char* help;
};

constexpr std::array commandList{
    Command{"init", commands::init,
            "init [OPTIONS] [-- APP …]        check APP, and set this folder up for its tests"},
    Command{"record", commands::record, "record [NAME] -- APP [ARG…]      record a test of APP by using it"},
    Command{"launch", commands::launch,
            "launch [OPTIONS] -- APP [ARG…]   start APP under Reprise and serve it"},
    Command{"test", commands::test, "test [PATH…] [-- APP …]          replay recorded tests"},
    Command{"prove", commands::prove,
            "prove [PATH…] [--accept]         check that tests replay as shown, and propose checks"},
    Command{"compare", commands::compare,
            "compare --old CMD --new CMD      find the steps at which two builds differ"},
    Command{"explore", commands::explore,
            "explore [PATH…] [-- APP …]       drive the app by itself, and find bugs"},
    Command{"coverage", commands::coverage,
            "coverage [PATH…] [-- APP …]      tell which controls the tests leave untouched"},
    Command{"trace", commands::trace,
            "trace [ID | NAME]                write a run from the log as an HTML page"},
    Command{"repair", commands::repair,
            "repair [PATH…] [--apply]         propose new targets after the app has changed"},
    Command{"shrink", commands::shrink,
            "shrink TEST                      cut a failing test down to the fewest steps"},
    Command{"merge", commands::merge, "merge DIR…                       join the reports of shards"},
    Command{"mcp", commands::mcp,
            "mcp [--port N] [-- APP …]        MCP on stdio, to a running host or launching APP"},
    Command{"serve-test", commands::serveTest,
            "serve-test FILE                  start an app for a test in Python"},
    Command{"tools", commands::listTools, "tools [TOOL]                     list the tools, or show one"},
    Command{"log", commands::log, "log [list | show ID | prune ID…] look at the recordings in the log"},
    Command{"export", commands::exportTest,
            "export NAME [--cpp | --python]   write a recording from the log as a test"},
    Command{"lease", commands::lease, "lease (wait | run) NAME …        take turns on a shared resource"},
    Command{"resources", commands::resources,
            "resources [declare | serve | …]  see who holds and awaits what"},
    Command{"schema", commands::schema,
            "schema                           print the JSON Schema of a test file"},
    Command{"doctor", commands::doctor,
            "doctor -- APP [ARG…]             explain whether Reprise can drive APP"},
};

void printHelp(std::ostream& out) {
    out << "Reprise records and replays tests of unmodified Qt apps.\n\n";
    for (const auto& command : commandList)
        out << "  reprise " << command.help << "\n";
    out << "  reprise [--port N] TOOL ['JSON' | -]     call one tool of a running host\n\n"
           "Each command takes --help. Exit codes: 0 fine, 1 refused, 2 bad usage or unreadable test,\n"
           "3 no host or app, 4 a step or test failed.\n";
}

int dispatch(Words arguments) {
    if (arguments.empty()) {
        printHelp(std::cerr);
        return exit_code::badUsage;
    }
    if (arguments[0] == "--help" || arguments[0] == "-h" || arguments[0] == "help") {
        printHelp(std::cout);
        return exit_code::fine;
    }
    if (arguments[0] == "--version") {
        std::cout << "reprise " << version() << "\n";
        return exit_code::fine;
    }
    // Every option that may come first takes a value.
    std::size_t at = 0;
    while (at < arguments.size() && arguments[at].starts_with("--"))
        at += arguments[at].find('=') == std::string::npos ? 2 : 1;
    if (at >= arguments.size())
        throw UsageError("name a command or a tool. See `reprise --help`.");
    const std::string name = arguments[at];
    Words known;
    for (const auto& command : commandList) {
        known.emplace_back(command.name);
        if (name != command.name)
            continue;
        arguments.erase(arguments.begin() + static_cast<std::ptrdiff_t>(at));
        return command.run(arguments);
    }
    for (const auto& tool : tools())
        known.push_back(tool.name);
    if (std::ranges::find(known, name) == known.end())
        throw UsageError("unknown command or tool " + inQuotes(name) + ". " + suggestion(name, known));
    return commands::call(arguments);
}

int report(const std::exception& error, int code) {
    std::cerr << "reprise: " << error.what() << "\n";
    return code;
}

} // namespace
} // namespace reprise

int main(int argc, char** argv) {
    using namespace reprise;
    surviveFailedWrites();
    try {
        return dispatch({argv + 1, argv + argc});
    } catch (const HelpShown&) {
        return exit_code::fine;
    } catch (const UsageError& error) {
        return report(error, exit_code::badUsage);
    } catch (const Unreachable& error) {
        return report(error, exit_code::unreachable);
    } catch (const std::exception& error) {
        return report(error, exit_code::refused);
    }
}
