#pragma once
#include "formats/wire/wire.h"
#include "recorder/runtime/failure.h"
#include "recorder/runtime/task.h"

namespace reprise::probe {

class Link;
class Loop;

/// One request from the host while it runs: its deadline, whether its input has gone out, and its response.
class Job {
public:
    Job(Loop& loop, Link& link, wire::Request request);

    const wire::Request& request() const { return request_; }

    /// What the host should record differently from what it sent. It is sent before the input goes out, so
    /// that a step which crashes the app is still recorded well.
    wire::Amendments amendments;
    /// Sends the amendments again, if one has been made after the first input.
    void resendAmendments();
    /// Filled in as the request runs. Of one that fails, only what tells of its checks is kept.
    wire::Response response;

    /// The step goes on looking for things after its first input, as for the entries of a menu that it opens.
    bool locatesAfterInput = false;
    /// Its keys may be the shortcut of a button, which fires only after a delay.
    bool mayPressShortcut = false;

    /// For a traced step: makes the frame that the next input, or `captureFrame`, sends.
    std::function<Frame()> frameSource;
    void captureFrame();
    /// That of the step, if the request is one.
    const Strictness& strictness() const;
    /// The step's action has broken the failure's rule. It throws the failure if the rule is enforced, and
    /// otherwise has the response tell of it.
    void breach(const Failure& failure);

    /// It reaches the host before the response.
    void notify(wire::Notification notification);
    /// The same for one that the response follows at once.
    void notifyWithResponse(wire::Notification notification);

    /// Something harmless that may be repeated, such as scrolling or moving the pointer.
    Task<> prepare(std::function<void()> work);
    /// Input. `ready` runs in the same turn of the event loop, and may throw. After the first input nothing
    /// is retried.
    Task<> deliver(std::function<void()> input, std::function<void()> ready = {});
    /// Input that must follow even if the request has lapsed, such as releasing a button.
    Task<> finish(std::function<void()> input);
    Task<> idle();
    /// Has the app's web pages read anew, so that the next look is not at what they showed before. `idle`,
    /// `until` and `pause` do that by themselves.
    Task<> catchUp();
    /// Calls `look` again and again until it does not throw or the time is up.
    Task<> until(std::function<void()> look);
    /// The same if this rule is enforced. Otherwise it looks once, and a failure is a `breach`.
    Task<> untilUnlessLenient(StrictRule rule, std::function<void()> look);
    /// After a failed try: applies its remedy or waits a moment. Rethrows it when the time is up.
    Task<> recover(const Failure& failure);
    Task<> pause(std::chrono::milliseconds usual = std::chrono::milliseconds(16));
    /// Starts a wait with a timeout of its own, such as that of a check.
    void startPhase(std::chrono::milliseconds timeout);

    bool delivered() const { return delivered_; }
    bool expired() const { return wire::Clock::now() >= deadline_; }
    /// Throws if the host has given this request up.
    void requireWanted();
    void cancel() { cancelled_ = true; }
    void sendHeartbeat();
    /// Sends `response`, with what the job itself knows.
    void respond();

private:
    void send(const wire::ProbeMessage& message);
    bool lapsed();
    /// Throws the failure if the step is to be given back to the host.
    void requireTimeInSlice(Failure failure);
    std::chrono::milliseconds locateTimeout() const;
    void noteWait(const QString& because, wire::Clock::time_point since);

    Loop& loop_;
    Link& link_;
    wire::Request request_;
    std::chrono::milliseconds timeout_;
    wire::Clock::time_point lastSent_;
    wire::Clock::time_point deadline_;
    wire::Clock::time_point awakeSince_;
    std::vector<Wait> waited_;
    bool delivered_ = false;
    bool lapsed_ = false;
    bool cancelled_ = false;
    int pauses_ = 0;
    int remedies_ = 0;
};

} // namespace reprise::probe
