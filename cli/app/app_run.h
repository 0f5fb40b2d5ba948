#pragma once

#include "cli/app/probe_socket.h"
#include "cli/app/process.h"
#include "engine/run/driver.h"
#include "formats/wire.h"

#include <condition_variable>
#include <optional>

namespace reprise {

struct AppListener {
    /// The app has connected or ended.
    std::function<void()> changed;
    /// Something that the probe says unasked.
    std::function<void(const json::object&)> news;
};

/// One life of the app, from its start to its end, and the conversation with its probe. Thread-safe.
class AppRun {
public:
    /// Throws Unreachable.
    AppRun(const AppSpec& spec, const std::string& refPrefix, AppListener listener);
    ~AppRun();

    /// Waits until the app can be driven. Throws Unreachable with the cause.
    void awaitReady(const Cancelled& cancelled);
    Answer ask(const Question& question);
    void tell(const json::object& message) { socket_->send(message); }
    /// Asks the app to quit. Gives a failure if it crashes on its way out, or does not go.
    json::object quit();

    /// Ends a fresh app at once, with all its descendants.
    void kill() { process_->kill(); }

    /// Set once the app is gone.
    std::optional<Exit> ending() const;
    json::object hello() const;
    json::array plugins() const;
    const Launchpad& pad() const { return pad_; }
    const Process& process() const { return *process_; }

private:
    struct Pending {
        std::chrono::milliseconds timeout;
        wire::Clock::time_point deadline;
        wire::Clock::time_point lastHeard;
        bool answered = false;
        Answer answer;
    };

    void hear(const json::object& message);
    void update(const std::function<void()>& change);
    bool isGone() const { return exit_ && !connected_; }
    json::object lossOfApp(const Exit& exit, const std::string& when) const;

    std::chrono::seconds startTimeout_;
    AppListener listener_;
    Launchpad pad_;
    mutable std::mutex mutex_;
    std::condition_variable changed_;
    std::map<std::int64_t, Pending> pending_;
    std::int64_t lastId_ = 0;
    bool connected_ = false;
    int probePid_ = 0;
    json::object hello_;
    json::array plugins_;
    std::optional<Exit> exit_;
    std::unique_ptr<ProbeSocket> socket_;
    std::unique_ptr<Process> process_;
};

} // namespace reprise
