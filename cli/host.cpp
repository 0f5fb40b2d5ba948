#include "cli/host.h"

#include "engine/log/history.h"
#include "engine/system/process_id.h"
#include "formats/text.h"

#include <csignal>
#include <iostream>

namespace reprise {
namespace {

using namespace std::chrono_literals;

// After a crash, a client that was calling has this long to come for the report.
constexpr std::int64_t reportWaitMs = 30'000;

AppSpec specFrom(const Options& options, AppSpec::Output output) {
    if (options.app.empty() || !options.words.empty())
        throw UsageError("name the app after --, as in: reprise launch -- ./my-app");
    try {
        requireLoopback(options.text("bind", "127.0.0.1"));
    } catch (const Refusal& refusal) {
        throw UsageError(refusal.what());
    }
    options.choice("palette", {"on", "off"});
    AppSpec spec{.command = options.app,
                 .folders = {fs::current_path()},
                 .fresh = options.has("fresh"),
                 .output = output,
                 .startTimeout = std::chrono::seconds(options.number("start-timeout", 20, 1, 3600))};
    spec.offscreen = options.choice("mode", {"normal", "background"}) == "background" ||
                     (!hasDisplay() && !std::getenv("QT_QPA_PLATFORM"));
    if (options.has("files") && !spec.fresh)
        throw UsageError("--files needs --fresh: it fills the fresh working folder.");
    if (options.has("files"))
        spec.files = fs::absolute(options.text("files"));
    for (const auto& entry : options.all("env")) {
        const auto equals = entry.find('=');
        if (equals == 0 || equals == std::string::npos)
            throw UsageError("--env takes NAME=VALUE, not " + inQuotes(entry) + ".");
        spec.environment[entry.substr(0, equals)] = entry.substr(equals + 1);
    }
    return spec;
}

SessionOptions sessionOptionsFrom(const Options& options, const AppSpec& spec) {
    json::object app{{"command", toArray(spec.command)}};
    for (const auto& [name, value] : spec.environment)
        (app.contains("env") ? app["env"].as_object() : app["env"].emplace_object())[name] = value;
    if (options.has("files"))
        app["files"] = options.text("files");
    return {fs::current_path(), fs::weakly_canonical(fs::absolute(options.text("tests-dir", "uitest"))),
            stateFolder() / "failures", app};
}

} // namespace

std::vector<Option> hostOptions() {
    return {{"port", "N", "The port to listen on (8765; 0 picks one)"},
            {"bind", "ADDRESS", "127.0.0.1 (default), ::1 or localhost"},
            {"fresh", "", "Give the app a throwaway home and working folder; a reset restarts it"},
            {"files", "DIR", "With --fresh: copy this folder into the working folder"},
            {"env", "NAME=VALUE", "Set a variable for the app and in exported tests; may be repeated"},
            {"tests-dir", "DIR", "Where tests are exported to and found (uitest)"},
            {"palette", "on|off", "Whether to show the palette"},
            {"mode", "normal|background", "background runs the app offscreen"},
            {"start-timeout", "SECONDS", "How long the app may take to start (20)"}};
}

Host::Host(const Options& options, AppSpec::Output output, int port, const Interrupts& interrupts)
    : interrupts_(interrupts), spec_(specFrom(options, output)),
      server_(options.text("bind", "127.0.0.1"), port), driver_(std::make_unique<AppDriver>(spec_)),
      session_(*driver_, log_, sessionOptionsFrom(options, spec_)),
      protocol_([this](const std::string& tool, const json::object& arguments, const Cancelled& cancelled) {
          return serve(tool, arguments, cancelled);
      }) {
    try {
        driver_->start({[this] { session_.announce(); }}, interrupts.asCancellation());
    } catch (...) {
        // Its threads call the session, which goes first.
        driver_.reset();
        throw;
    }
    if (const auto left = session_.journal.abandoned())
        std::cerr << "reprise: recording " << left->id << " of this app ("
                  << counted(left->entries.size(), "step") << ", " << localTime(left->startedAt, "%F %R")
                  << ") is unfinished.\n"
                  << "  Go on with it: reprise --port " << server_.port()
                  << R"( recording '{"op":"load","recording":)" << left->id << "}'\n"
                  << "  Or save it:    reprise export NAME --recording " << left->id << "\n";
    server_.serve([this](const HttpRequest& request) { return serveMcp(protocol_, request); });
}

Host::~Host() {
    server_.stop();
    driver_.reset();
}

json::object Host::serve(const std::string& tool, const json::object& arguments, const Cancelled& cancelled) {
    lastCall_ = wallClock();
    json::object result =
        agentOf(session_)(tool, arguments, [&] { return cancelled() || interrupts_.received() != 0; });
    lastCall_ = wallClock();
    if (driver_->ending())
        session_.announce();
    return result;
}

bool Host::isNeededAfterCrash() const {
    return session_.journal.read(isUnfinished) || wallClock() < lastCall_ + reportWaitMs;
}

int Host::run() {
    const Caller host{"host", interrupts_.asCancellation()};
    const auto waitFor = [&](const std::function<bool()>& condition) {
        while (!host.cancelled() && !session_.waitUntil(host, 1h, condition)) {
        }
    };
    while (!host.cancelled()) {
        // A call that has the turn may be a test that goes on after the app has quit, or a reset.
        waitFor([&] { return driver_->ending() && session_.turns.isFree(); });
        const auto ending = driver_->ending();
        if (!ending || host.cancelled())
            continue;
        if (ending->signal == 0)
            return ending->code;
        const bool stays = isNeededAfterCrash();
        std::cerr << "reprise: the app " << ending->describe() << ".";
        if (stays)
            std::cerr << " Reprise stays up until the recording is exported or stopped and no call has come "
                         "for 30 s."
                      << (spec_.fresh ? " A reset starts the app again." : "")
                      << " Ctrl-C ends it; the log keeps every step.";
        std::cerr << "\n";
        waitFor([&] { return !driver_->ending() || (!isNeededAfterCrash() && session_.turns.isFree()); });
        if (driver_->ending())
            return ending->shellCode();
    }
    if (const auto ending = driver_->ending())
        return ending->shellCode();
    if (!spec_.fresh && interrupts_.received() != SIGINT)
        std::cerr << "reprise: the app (pid " << driver_->current()->process().pid()
                  << ") goes on without Reprise.\n";
    return 128 + interrupts_.received();
}

void Host::askAppToClose() {
    if (!spec_.fresh)
        driver_->ask({"quit", {}, 3s});
}

} // namespace reprise
