#include "tests/support/launched.h"

#include "engine/mcp/transports.h"
#include "formats/text.h"

namespace reprise::testing {
namespace {

Words launchCommand(const Words& command, const Words& options, const Words& app) {
    Words words{built("reprise")};
    for (const Words& part : {command, Words{"--port", "0"}, options, Words{"--"}, app})
        words.insert(words.end(), part.begin(), part.end());
    return words;
}

} // namespace

Launched::Launched(const Sandbox& sandbox, const Words& app, const Words& options, const Words& command)
    : host(launchCommand(command, options, app), sandbox.environment, sandbox.folder) {
    const std::string banner = "reprise listening on http://127.0.0.1:";
    eventually("the host listens", [&] { return host.out() == Has("/mcp\n") || !host.running(); });
    INFO(host.err());
    REQUIRE(host.out() == Has(banner));
    port = std::stoi(host.out().substr(host.out().find(banner) + banner.size()));
}

std::string Launched::text(const std::string& tool, const std::string& arguments) const {
    return textAt(arrayAt(callHost(port, tool, parse(arguments)), "content").at(0).as_object(), "text");
}

json::object Launched::call(const std::string& tool, const std::string& arguments) const {
    return parse(text(tool, arguments));
}

json::object Launched::must(const std::string& tool, const std::string& arguments) const {
    json::object result = call(tool, arguments);
    INFO(tool << " " << clipped(arguments, 300) << " gave " << compactJson(result));
    REQUIRE(!result.contains("reason"));
    return result;
}

json::object Launched::steps(const std::string& list) const {
    return must("batch", "{\"steps\":" + list + "}");
}

json::object Launched::click(const std::string& button) const {
    return must("click", R"({"target":{"role":"button","name":")" + button + "\"}}");
}

std::string Launched::failure(const std::string& tool, const std::string& arguments) const {
    const json::object result = call(tool, arguments);
    INFO(tool << " " << arguments << " gave " << compactJson(result));
    REQUIRE(result.contains("reason"));
    return textAt(result, "reason") + ": " + textAt(result, "message") + " " +
           joined(textsAt(result, "details"), " ");
}

std::string Launched::ref(const std::string& line) const {
    const std::string outline = text("snapshot");
    REQUIRE(outline == Has(line));
    const auto end = outline.find("]\n", outline.find(line));
    const auto start = outline.rfind('[', end) + 1;
    return outline.substr(start, end - start);
}

std::string Launched::recorded() const {
    std::string lines;
    const json::object listing = must("recording", R"({"op":"list"})");
    for (const auto& item : arrayAt(listing, "steps")) {
        json::object step;
        for (const auto& field : item.as_object())
            if (field.key() != "n" && field.key() != "author" && field.key() != "result")
                step[field.key()] = field.value();
        lines += compactJson(step) + "\n";
    }
    return lines;
}

int Launched::appPid() const {
    return static_cast<int>(numberAt(objectAt(must("session"), "app"), "pid"));
}

std::string Launched::file(const std::string& name) const {
    const fs::path path = fs::path(textAt(must("session"), "runDir")) / name;
    return fs::exists(path) ? readFile(path) : std::string();
}

Words hardCase(const std::string& name) {
    return {built("hard-cases"), name};
}

} // namespace reprise::testing
