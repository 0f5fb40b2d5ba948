#include "engine/host/stdio_host.h"

#include "engine/tools/session_arguments.h"

#include <csignal>
#include <future>
#include <iostream>

namespace reprise {
namespace {

/// A program that only holds the input open, and calls over HTTP, learns of a failed start by our exit. An
/// MCP client has greeted by then.
constexpr std::chrono::seconds longestWaitForGreeting{3};

bool isResetCall(const std::string& tool, const json::object& arguments) {
    return tool == "session" && fromJson<SessionArguments>(arguments).op == SessionArguments::Op::Reset;
}

} // namespace

StdioHost::StdioHost(HostConfig config)
    : config_(std::move(config)),
      protocol_(std::bind_front(&StdioHost::call, this), config_.toolList, whyUnseen(config_.app)),
      server_(protocol_, {.stop = [this] { return isToldToEnd(); },
                          .isAppStarting = [this] { return stage_ == Stage::Starting; }}) {}

void StdioHost::run() {
    auto serving = std::async(std::launch::async, [this] { serveClient(); });
    const ScopeGuard endsServing([this] { isEnding_ = true; });
    while (!startHost())
        if (!awaitRestart())
            std::rethrow_exception(thrown_);
    // The client decides when this ends. It may still want to export after the app has gone.
    host_->withPalette([&] {
        serving.get();
        host_->askAppToClose();
        return 0;
    });
}

void StdioHost::serveClient() {
    const ScopeGuard notesEnd([this] {
        clientHasGone_ = true;
        changed_.notify();
    });
    server_.run();
    // A start that fails at once still gives its exit code.
    changed_.waitUntil(graceAfterInput, {}, [this] { return stage_ != Stage::Starting; });
}

bool StdioHost::startHost() {
    HostConfig config = config_;
    // Any other app would stay, and must come up to be asked to close.
    config.interruption = [this] {
        const int signal = config_.interruption();
        return signal == 0 && config_.app.fresh && clientHasGone_ ? SIGTERM : signal;
    };
    try {
        host_.emplace(std::move(config));
    } catch (const std::exception& error) {
        thrown_ = std::current_exception();
        const std::lock_guard lock(failureMutex_);
        failure_ = error.what();
        enter(Stage::Failed);
        return false;
    }
    enter(Stage::Serving);
    std::cerr << listeningPrefix + host_->url() + "\n";
    return true;
}

bool StdioHost::awaitRestart() {
    const auto isDecided = [this] { return stage_ == Stage::Starting || clientHasGone_; };
    changed_.waitUntil(longestWaitForGreeting, {}, isDecided);
    // It may be long until the exit, which prints the cause too.
    if (server_.hasClient() && !clientHasGone_)
        std::cerr << "reprise: " + failure_ + "\n";
    while (server_.hasClient() && !changed_.waitUntil(std::chrono::hours(1), {}, isDecided)) {
    }
    return stage_ == Stage::Starting && !clientHasGone_;
}

ToolResult StdioHost::call(const std::string& tool, const json::object& arguments,
                           const CallControl& control) {
    if (Stage failed = Stage::Failed; stage_ == failed && isResetCall(tool, arguments))
        stage_.compare_exchange_strong(failed, Stage::Starting);
    if (stage_ == Stage::Starting) {
        changed_.notify();
        if (!changed_.waitUntil(2 * longestStartTimeout, control.cancelled,
                                [this] { return stage_ != Stage::Starting; }))
            return errorResult(Reason::Cancelled, callerGaveUp().what());
    }
    if (stage_ == Stage::Serving)
        return host_->serve(tool, arguments, control);
    if (!toolNamed(tool).needsHost)
        return callWithoutHost(tool, arguments, control.cancelled);
    const std::lock_guard lock(failureMutex_);
    return errorResult(Reason::NoApp,
                       "the app has not started: " + failure_ +
                           "\nMend that, and call `session` with {\"op\":\"reset\"} to try again. The app's "
                           "command is in the MCP client's setting, or in reprise.json.");
}

bool StdioHost::isToldToEnd() {
    return isEnding_ || config_.interruption() != 0 || (stage_ == Stage::Serving && host_->isToldToEnd());
}

void StdioHost::enter(Stage stage) {
    stage_ = stage;
    changed_.notify();
}

} // namespace reprise
