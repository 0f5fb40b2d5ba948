#include "tests/support/launched.h"

#include "engine/mcp/transports.h"
#include "formats/base/text.h"

namespace reprise::testing {
namespace {

Words launchCommand(const std::string& reprise, const Words& command, const Words& options,
                    const Words& app) {
    Words words{reprise};
    for (const Words& part : {command, Words{"--port", "0"}, options, Words{"--"}, app})
        words.insert(words.end(), part.begin(), part.end());
    return words;
}

} // namespace

Launched::Launched(const Sandbox& sandbox, const Words& app, const Words& options, const Words& command,
                   const std::string& reprise)
    : host(launchCommand(reprise, command, options, app), sandbox.environment, sandbox.folder) {
    eventually("the host listens", [&] { return !portsIn(host.out()).empty() || !host.running(); });
    INFO(host.err());
    REQUIRE(!portsIn(host.out()).empty());
    port = portsIn(host.out()).front();
}

std::vector<int> portsIn(const std::string& output) {
    const std::string banner = "reprise listening on http://127.0.0.1:";
    std::vector<int> ports;
    for (auto at = output.find(banner);
         at != std::string::npos && output.find("/mcp\n", at) != std::string::npos;
         at = output.find(banner, at + 1))
        ports.push_back(std::stoi(output.substr(at + banner.size())));
    return ports;
}

std::string soakRuns() {
    return std::getenv("REPRISE_SOAK_RUNS") ? std::getenv("REPRISE_SOAK_RUNS") : "1";
}

std::string Tools::text(const std::string& tool, const std::string& arguments) const {
    return callHost(port, tool, parse(arguments)).text();
}

json::object Tools::call(const std::string& tool, const std::string& arguments) const {
    return parse(text(tool, arguments));
}

json::object Tools::must(const std::string& tool, const std::string& arguments) const {
    json::object result = call(tool, arguments);
    INFO(tool << " " << clipped(arguments, 300) << " gave " << compactJson(result));
    REQUIRE(!result.contains("reason"));
    return result;
}

json::object Tools::steps(const std::string& list) const {
    return must("batch", "{\"steps\":" + list + "}");
}

json::object Tools::click(const std::string& button) const {
    return must("click", R"({"target":{"role":"button","name":")" + button + "\"}}");
}

std::string Tools::failure(const std::string& tool, const std::string& arguments) const {
    const json::object result = call(tool, arguments);
    INFO(tool << " " << arguments << " gave " << compactJson(result));
    REQUIRE(result.contains("reason"));
    return textAt(result, "reason") + ": " + textAt(result, "message") + " " +
           joined(textsAt(result, "details"), " ");
}

std::string Tools::ref(const std::string& line) const {
    const std::string outline = text("snapshot");
    REQUIRE(outline == Has(line));
    const auto end = outline.find("]\n", outline.find(line));
    const auto start = outline.rfind('[', end) + 1;
    return outline.substr(start, end - start);
}

std::string Tools::recorded() const {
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

int Tools::appPid() const {
    return static_cast<int>(numberAt(objectAt(must("session"), "app"), "pid"));
}

std::string Tools::file(const std::string& name) const {
    const fs::path path = fs::path(textAt(must("session"), "runDir")) / name;
    return fs::exists(path) ? readFile(path) : std::string();
}

std::int64_t widthOfPng(const std::string& png) {
    REQUIRE(png.size() > 20);
    return static_cast<unsigned char>(png[18]) * 256 + static_cast<unsigned char>(png[19]);
}

Words hardCase(const std::string& name) {
    return {built("hard-cases"), name};
}

} // namespace reprise::testing
