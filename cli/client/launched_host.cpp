#include "cli/client/launched_host.h"

#include "engine/http/client.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cstring>
#include <thread>
#include <utility>

namespace reprise {
inline namespace client {
namespace {

/// The one that this library came with, or else the one on PATH.
std::string program() {
    Dl_info library{};
    std::error_code error;
    dladdr(reinterpret_cast<void*>(&program), &library);
    const fs::path beside =
        fs::weakly_canonical(library.dli_fname ? library.dli_fname : "", error).parent_path().parent_path() /
        "bin/reprise";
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

LaunchedHost::LaunchedHost(const Settings& settings) : output_(memfd_create("reprise-output", MFD_CLOEXEC)) {
    std::vector<std::string> words = commandFor(settings);
    std::vector<char*> arguments(words.size() + 1);
    for (std::size_t at = 0; at < words.size(); ++at)
        arguments[at] = words[at].data();
    std::array<int, 2> pipe{-1, -1};
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    int cause = pipe2(pipe.data(), O_CLOEXEC) == 0 ? 0 : errno;
    posix_spawn_file_actions_adddup2(&actions, pipe[0], STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, output_, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, output_, STDERR_FILENO);
    cause =
        cause != 0 ? cause : posix_spawnp(&pid_, arguments[0], &actions, nullptr, arguments.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    close(pipe[0]);
    input_ = pipe[1];
    if (cause == 0)
        return;
    close(input_);
    close(output_);
    throw Unreachable("cannot start " + words[0] + ": " + std::strerror(cause) + ". Put reprise on PATH.");
}

LaunchedHost::~LaunchedHost() {
    // A child that the test has forked may hold the pipe open.
    if (pid_ > 0)
        kill(pid_, SIGTERM);
    close(input_);
    close(output_);
    while (pid_ > 0 && waitpid(pid_, nullptr, 0) < 0 && errno == EINTR) {
    }
}

std::string LaunchedHost::output() const {
    std::string text(static_cast<std::size_t>(std::max<off_t>(0, lseek(output_, 0, SEEK_END))), '\0');
    text.resize(static_cast<std::size_t>(std::max<ssize_t>(0, pread(output_, text.data(), text.size(), 0))));
    return text;
}

int LaunchedHost::awaitPort() {
    const std::string banner = "reprise listening on http://127.0.0.1:";
    // The host has its own time limit for the app's start, and then exits.
    while (waitpid(pid_, nullptr, WNOHANG) == 0) {
        const std::string text = output();
        if (const auto at = text.find(banner);
            at != std::string::npos && text.find("/mcp", at) != std::string::npos)
            return std::stoi(text.substr(at + banner.size()));
        std::this_thread::sleep_for(std::chrono::milliseconds(2));
    }
    pid_ = 0;
    throw Unreachable("the app did not start.\n" + output());
}

} // namespace client
} // namespace reprise
