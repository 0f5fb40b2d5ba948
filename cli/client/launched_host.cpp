#include "cli/client/launched_host.h"

#include "engine/base/errors.h"
#include "engine/base/limits.h"
#include "engine/mcp/client.h"

namespace reprise {
inline namespace client {
namespace {

/// The one that this library came with, or else the one on PATH.
std::string program() {
    const fs::path beside = ownModule().parent_path().parent_path() / "bin/reprise";
    std::error_code error;
    return fs::exists(beside, error) ? beside.string() : "reprise";
}

std::vector<std::string> commandFor(const Settings& settings) {
    const char* headed = std::getenv("REPRISE_HEADED");
    const bool shown = (headed && std::string_view(headed) == "1") || std::getenv("QT_QPA_PLATFORM");
    std::vector<std::string> words{program(), "mcp",    "--fresh",
                                   "--port",  "0",      "--palette",
                                   "off",     "--mode", shown ? "normal" : "background"};
    for (const auto& [name, value] : settings.env)
        words.insert(words.end(), {"--env", std::string(name).append("=").append(value)});
    for (const auto& plugin : settings.plugins)
        words.insert(words.end(), {"--plugin", plugin});
    words.insert(words.end(), settings.launch_options.begin(), settings.launch_options.end());
    words.emplace_back("--");
    words.insert(words.end(), settings.app.begin(), settings.app.end());
    return words;
}

} // namespace

LaunchedHost::LaunchedHost(const Settings& settings) {
    const ProcessOptions options{.command = commandFor(settings),
                                 .input = ProcessOptions::Input::HeldOpen,
                                 .lifetime = ProcessOptions::Lifetime::Independent};
    try {
        host_ = std::make_unique<ServerProcess>(
            options, Pattern(Pattern::quote(listeningPrefix) + R"((\S+?))" + Pattern::quote(mcpPath)));
    } catch (const std::system_error& error) {
        throw Unreachable("cannot start " + options.command.front() + ": " + error.code().message() +
                          ". Put reprise on PATH.");
    }
}

LaunchedHost::~LaunchedHost() {
    host_->child().terminate();
    host_->child().wait();
}

int LaunchedHost::awaitPort() {
    // The host has its own time limit for the app's start, and then exits.
    const auto port = portOfHost(host_->awaitReady(2 * longestStartTimeout).value_or(""));
    if (!port)
        throw Unreachable("the app did not start.\n" + host_->output());
    return *port;
}

} // namespace client
} // namespace reprise
