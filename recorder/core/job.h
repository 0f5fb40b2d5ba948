#pragma once

#include "formats/wire.h"
#include "recorder/core/failure.h"
#include "recorder/core/task.h"

namespace reprise::probe {

class Link;
class Loop;

/// One request from the host while it runs: its deadline, and whether its input has gone out.
class Job {
public:
    Job(Loop& loop, Link& link, json::object request);

    const json::object& request() const { return request_; }

    /// What the host should record differently from what it sent. It is told before the input goes out,
    /// so that a step which crashes the app is still recorded well.
    json::object amendments;
    /// For what is learnt only after the first input.
    void amend(const std::string& key, json::value value);
    /// Additions to the result of a step that passes.
    json::object remarks;

    /// For a traced step: makes the frame that the next input, or `shoot`, sends.
    std::function<json::object()> camera;
    void shoot();
    /// News for the host, which reaches it before the result.
    void tell(const json::object& news);

    /// Something harmless that may be repeated, such as scrolling or moving the pointer.
    Task<> prepare(std::function<void()> work);
    /// Input. `ready` runs in the same turn and may throw; after the first input nothing is retried.
    Task<> deliver(std::function<void()> input, std::function<void()> ready = {});
    /// Input that must follow even if the request has lapsed, such as releasing a button.
    Task<> finish(std::function<void()> input);
    Task<> idle();

    /// Looks again and again until `look` does not throw or the time is up.
    Task<> until(std::function<void()> look);
    /// After a failed try: applies its remedy or waits a moment. Rethrows it when the time is up.
    Task<> recover(const Failure& failure);
    Task<> pause();

    void startPhase(std::chrono::milliseconds timeout);
    bool delivered() const { return delivered_; }
    bool expired() const { return wire::Clock::now() >= deadline_; }
    /// Throws if the host has given this request up.
    void requireWanted();
    void cancel() { cancelled_ = true; }
    void beat();
    void reply(const json::object& result);

private:
    void send(json::object message);
    bool lapsed();
    std::chrono::milliseconds timeToLook() const;
    void noteWait(const QString& because, wire::Clock::time_point since);

    Loop& loop_;
    Link& link_;
    json::object request_;
    std::chrono::milliseconds timeout_;
    wire::Clock::time_point lastSent_;
    wire::Clock::time_point deadline_;
    wire::Clock::time_point awakeSince_;
    json::array waited_;
    bool delivered_ = false;
    bool lapsed_ = false;
    bool cancelled_ = false;
    int pauses_ = 0;
    int remedies_ = 0;
};

} // namespace reprise::probe
