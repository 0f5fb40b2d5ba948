#include "cli/host.h"

#include "cli/project.h"
#include "engine/log/history.h"
#include "engine/system/process_id.h"
#include "engine/tools/tool.h"
#include "formats/steps/step.h"
#include "formats/text.h"

#include <csignal>
#include <dlfcn.h>
#include <future>
#include <iostream>

namespace reprise {
namespace {

using namespace std::chrono_literals;

// After a crash, a client that was calling has this long to come for the report.
constexpr std::int64_t reportWaitMs = 30'000;

AppSpec specFrom(const Options& options, AppSpec::Output output) {
    const json::object usual = options.app.empty() ? objectAt(projectDefaults(), "app") : json::object();
    if ((options.app.empty() && !usual.contains("command")) || !options.words.empty())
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
    applyApp(spec, usual, fs::current_path());
    spec.ownScreen = spec.ownScreen && spec.offscreen;
    addPlugins(spec, options.all("plugin"), fs::current_path());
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
    if (options.has("plugin"))
        app["plugins"] = toArray(options.all("plugin"));
    // A test of the project's own app follows reprise.json when that changes.
    const json::object project = projectDefaults();
    if (options.app.empty()) {
        app.erase("command");
        if (!options.has("env"))
            app.erase("env");
    }
    return {fs::current_path(), fs::weakly_canonical(fs::absolute(testsFolderFor(options, project))),
            stateFolder() / "failures", app};
}

} // namespace

std::vector<Option> hostOptions() {
    return {{"port", "N", "The port to listen on (8765; 0 picks one)"},
            {"bind", "ADDRESS", "127.0.0.1 (default), ::1 or localhost"},
            {"allow-other-users", "", "Let every user of this machine drive the app"},
            {"fresh", "", "Give the app a throwaway home and working folder; a reset restarts it"},
            {"files", "DIR", "With --fresh: copy this folder into the working folder"},
            {"env", "NAME=VALUE", "Set a variable for the app and in exported tests; may be repeated"},
            {"plugin", "FILE", "Load this plugin into the app; may be repeated"},
            {"tests-dir", "DIR", "Where tests are exported to and found (uitest)"},
            {"palette", "on|off", "Whether to show the palette"},
            {"mode", "normal|background", "background runs the app offscreen"},
            {"start-timeout", "SECONDS", "How long the app may take to start (20)"}};
}

Host::Host(const Options& options, AppSpec::Output output, int port, const Interrupts& interrupts,
           const std::string& testName)
    : interrupts_(interrupts), spec_(specFrom(options, output)),
      server_(options.text("bind", "127.0.0.1"), port, options.has("allow-other-users")), driver_(spec_),
      session_(driver_, log_, sessionOptionsFrom(options, spec_)),
      protocol_([this](const std::string& tool, const json::object& arguments, const Cancelled& cancelled) {
          return serve(tool, arguments, cancelled);
      }) {
    // This reads and writes the disk, and builds what the first call needs, so it goes on while the app
    // starts.
    auto paperwork = std::async(std::launch::async, [this] {
        tools();
        conformStep(json::object{{"action", "set_clipboard"}, {"text", ""}});
        try {
            session_.resources.announceApp("app:" + std::to_string(server_.port()),
                                           joined(spec_.command, " ") + ", under Reprise");
        } catch (const Refusal& refusal) {
            std::cerr << "reprise: " << refusal.what() << "\n";
        }
        return session_.journal.abandoned();
    });
    const auto appChanged = [this] {
        if (driver_.ending())
            session_.person.appEnded();
        session_.announce();
        const std::lock_guard lock(lifeMutex_);
        lifeChanged_.notify_all();
    };
    driver_.start({appChanged, [this](const json::object& news) { hear(news); }},
                  interrupts.asCancellation());
    if (spec_.fresh)
        session_.resetPlugins(interrupts.asCancellation());
    for (const auto& plugin : driver_.plugins())
        if (plugin.as_object().contains("error"))
            std::cerr << "reprise: the plugin " << textAt(plugin.as_object(), "file") << ": "
                      << textAt(plugin.as_object(), "error") << ".\n";
    const auto left = paperwork.get();
    if (options.choice("palette", {"on", "off"}) == "on")
        openPalette(testName);
    if (left)
        std::cerr << "reprise: recording " << left->id << " of this app (" << counted(left->steps, "step")
                  << ", " << localTime(left->startedAt, "%F %R") << ") is unfinished.\n"
                  << "  Go on with it: reprise --port " << server_.port()
                  << R"( recording '{"op":"load","recording":)" << left->id << "}'\n"
                  << "  Or save it:    reprise export NAME --recording " << left->id << "\n";
    server_.serve([this](const HttpRequest& request) { return serveMcp(protocol_, request); });
}

Host::~Host() {
    server_.stop();
    driver_.silence();
}

void Host::openPalette(const std::string& testName) {
    if (const std::string platform = textAt(driver_.info(), "platform");
        platform != "xcb" && !platform.starts_with("wayland"))
        return;
    if (const Environment& ofApp = driver_.current()->pad().environment; ofApp.contains("QT_IM_MODULE"))
        setenv("QT_IM_MODULE", ofApp.at("QT_IM_MODULE").c_str(), 0);
    // It stays loaded: Qt does not survive being unloaded.
    void* module = dlopen((libraryFolder() / "libreprise-palette.so").c_str(), RTLD_NOW);
    runPalette_ = module ? reinterpret_cast<RunPalette>(dlsym(module, runPaletteSymbol)) : nullptr;
    if (runPalette_)
        palette_.emplace(session_, testName,
                         [](const std::string& text) { std::cerr << "reprise: " << text << "\n"; });
    else
        std::cerr << "reprise: there is no palette: " << dlerror() << "\n";
}

void Host::hear(const json::object& news) {
    if (palette_ && (news.contains("pointer") || news.contains("key")))
        palette_->passInput(news);
    else
        session_.hear(news);
}

void Host::startRecording() {
    if (!palette_)
        std::cerr << "reprise: with no palette, only an agent's steps are recorded. To record your own, use "
                     "a display and leave the palette on.\n";
    callTool(session_, {"person"}, "recording", {{"op", "start"}});
}

int Host::withPalette(const std::function<int()>& work) {
    if (!palette_)
        return work();
    auto result = std::async(std::launch::async, [&] {
        const Turns::Scope closesPalette([this] { palette_->end(); });
        return work();
    });
    runPalette_(*palette_, textAt(driver_.info(), "platform").c_str());
    return result.get();
}

bool Host::isToldToEnd() const {
    return interrupts_.received() != 0 || (palette_ && palette_->wantsToQuit());
}

json::object Host::serve(const std::string& tool, const json::object& arguments, const Cancelled& cancelled) {
    lastCall_ = wallClock();
    json::object result =
        agentOf(session_)(tool, arguments, [&] { return cancelled() || interrupts_.received() != 0; });
    lastCall_ = wallClock();
    if (driver_.ending())
        session_.announce();
    return result;
}

bool Host::isNeeded(const Exit& ending) const {
    const bool reportWanted = session_.journal.read(isUnfinished) || wallClock() < lastCall_ + reportWaitMs;
    return (ending.signal != 0 && reportWanted) || (palette_ && palette_->holdsWork());
}

int Host::run() {
    const Caller host{"host", [this] { return isToldToEnd(); }};
    const auto waitFor = [&](const std::function<bool()>& condition) {
        while (!isToldToEnd() && !session_.waitUntil(host, 1h, condition)) {
        }
    };
    while (!isToldToEnd()) {
        // Not on the session, which would wake this thread at every step.
        for (std::unique_lock lock(lifeMutex_); !driver_.ending() && !isToldToEnd();)
            lifeChanged_.wait_for(lock, 100ms);
        // A call that has the turn may be a test that goes on after the app has quit, or a reset.
        waitFor([&] { return !driver_.ending() || session_.turns.isFree(); });
        const auto ending = driver_.ending();
        if (!ending || !session_.turns.isFree() || isToldToEnd())
            continue;
        session_.person.appEnded();
        const bool stays = isNeeded(*ending);
        if (stays || ending->signal != 0)
            std::cerr << "reprise: the app " << ending->describe() << "." << (stays ? "" : "\n");
        if (stays)
            std::cerr << " Reprise stays up until the recording is exported"
                      << (ending->signal != 0 ? " or stopped, and no call has come for 30 s." : ".")
                      << (spec_.fresh ? " A reset starts the app again." : "")
                      << " Ctrl-C ends it; the log keeps every step.\n";
        waitFor([&] { return !driver_.ending() || (!isNeeded(*ending) && session_.turns.isFree()); });
        if (driver_.ending())
            return ending->shellCode();
    }
    session_.person.flush();
    if (const auto ending = driver_.ending())
        return ending->shellCode();
    if (!spec_.fresh && interrupts_.received() != SIGINT)
        std::cerr << "reprise: the app (pid " << driver_.current()->process().pid()
                  << ") goes on without Reprise.\n";
    return interrupts_.received() == 0 ? exit_code::fine : 128 + interrupts_.received();
}

void Host::askAppToClose() {
    if (!spec_.fresh)
        driver_.ask({"quit", {}, 3s});
}

} // namespace reprise
