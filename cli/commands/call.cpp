#include "cli/commands/commands.h"
#include "engine/base/base64.h"
#include "engine/mcp/client.h"
#include "engine/mcp/transports.h"
#include "engine/os/files.h"
#include "engine/tools/tool.h"
#include "formats/base/text.h"
#include "formats/files/test_file.h"
#include "formats/wire/operations.h"

#include <iomanip>
#include <iostream>

namespace reprise::commands {
namespace {

json::object argumentsFrom(const Words& words) {
    if (words.size() > 2)
        throw UsageError("a tool takes one JSON object. Put it in single quotes, or pass - to read it from "
                         "standard input.");
    if (words.size() < 2)
        return {};
    const std::string text =
        words[1] == "-" ? std::string(std::istreambuf_iterator<char>(std::cin), {}) : words[1];
    try {
        if (const json::value value = parseJson(text); value.is_object())
            return value.get_object();
    } catch (const Refusal& refusal) {
        throw UsageError(std::string("the arguments are ") + refusal.what() + ". See `reprise tools " +
                         words[0] + "`.");
    }
    throw UsageError("the arguments must be a JSON object. See `reprise tools " + words[0] + "`.");
}

int exitCodeOf(const std::string& text) {
    if (!text.starts_with('{'))
        return exit_code::fine;
    const RunResult result = verdictIn(parseJson(text));
    if (result.appGone)
        return exit_code::unreachable;
    return result.passed ? exit_code::fine : exit_code::failed;
}

void printTool(const Tool& tool) {
    std::cout << tool.name << ": " << tool.about << "\n\n"
              << prettyJson(describeTool(tool, true).at("inputSchema"));
}

} // namespace

int call(const Words& arguments) {
    const Options options(
        arguments, "[OPTIONS] TOOL ['JSON' | -]",
        "Call one tool of a running host. `reprise tools` lists them.",
        {{"port", "N", "The host's port (" + std::to_string(defaultPort) + ", or REPRISE_PORT)"},
         {"lease", "TOKEN", "Call as the holder of this lease"},
         {"out", "FILE", "Write the result, or a screenshot's PNG, to this file"}});
    const std::string& tool = options.words.at(0);
    json::object given = argumentsFrom(options.words);
    if (options.has("lease"))
        given[leaseArgument] = options.text("lease");
    if (tool == "screenshot" && !options.has("out") && !given.contains("path"))
        throw UsageError("name a file for the picture: reprise --out shot.png screenshot");
    if (tool == "screenshot" && options.has("out"))
        given.emplace("maxSide", wire::Screenshot::fullSize);
    const ToolResult result = callHost(options.port(), tool, given);
    std::string text = result.text();
    if (!text.ends_with('\n'))
        text += '\n';
    if (result.isError) {
        std::cerr << text;
        return exit_code::refused;
    }
    if (!result.png().empty())
        savePng(options.text("out"), fromBase64(result.png()));
    if (options.has("out") && tool != "screenshot")
        writeAtomically(options.text("out"), text, Existing::Replace);
    else
        std::cout << text;
    return exitCodeOf(text);
}

int listTools(const Words& arguments) {
    const Options options(
        arguments, "tools [TOOL]", "List the tools, or show one with its arguments.",
        {{"json", "", "As MCP lists them"}, {"port", "N", "Ignored: the tools need no host"}});
    json::array described;
    try {
        for (const auto& name : options.words)
            if (options.has("json"))
                described.push_back(describeTool(toolNamed(name), true));
            else
                printTool(toolNamed(name));
    } catch (const Refusal& refusal) {
        throw UsageError(refusal.what());
    }
    for (const auto& tool : options.words.empty() ? tools() : std::vector<Tool>()) {
        if (options.has("json"))
            described.push_back(describeTool(tool));
        else
            std::cout << std::left << std::setw(22) << tool.name
                      << tool.about.substr(0, tool.about.find(". ")) << "\n";
    }
    if (options.has("json"))
        std::cout << compactJson(described) << "\n";
    return exit_code::fine;
}

int schema(const Words& arguments) {
    const Options options(arguments, "schema", "Print the JSON Schema of a test file.", {});
    std::cout << prettyJson(testFileSchema());
    return exit_code::fine;
}

} // namespace reprise::commands
