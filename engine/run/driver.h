#pragma once

#include "engine/system/files.h"
#include "formats/steps/variables.h"

#include <chrono>
#include <functional>

namespace reprise {

using Cancelled = std::function<bool()>;

struct Question {
    std::string op;
    json::object arguments;
    std::chrono::milliseconds timeout{10'000};
    /// Asks for what a step changed on screen.
    bool describe = false;
    Cancelled cancelled;
    /// Asks for a frame of the trace, and for what was waited for.
    bool film = false;
};

struct Answer {
    enum class App { Running, Quit, Crashed, AlreadyGone };

    /// From the probe, or a failure that tells of a crash or freeze.
    json::object result;
    App app = App::Running;
    /// Whether input went out, and what the probe wants recorded differently.
    bool delivered = false;
    json::object amendments;
    json::object frame;
    json::array waited;
};

/// The app, as the engine sees it. Thread-safe.
class Driver {
public:
    virtual ~Driver() = default;

    virtual Answer ask(const Question& question) = 0;
    /// For a message that needs no answer.
    virtual void tell(const json::object& message) = 0;
    /// Whether the app has a throwaway home, and so may be restarted.
    virtual bool isFresh() const = 0;
    /// Starts the app again in a new home. `files` replaces the folder that its working folder is filled
    /// from.
    virtual void restart(const fs::path& files) = 0;
    virtual Variables variables() const = 0;
    virtual std::string outputTail() const = 0;
    /// How much the app has written in this life.
    virtual std::size_t outputBytes() const = 0;
    virtual json::object info() const = 0;
    /// Each plugin with its `name`, `file`, whether it is `ready`, what it offers, and its last `error`.
    virtual json::array plugins() const = 0;
};

} // namespace reprise
