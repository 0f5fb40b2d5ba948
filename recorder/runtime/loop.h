#pragma once

#include "recorder/runtime/probe_timer.h"
#include "recorder/runtime/task.h"

#include <QObject>

#include <chrono>
#include <functional>
#include <vector>

namespace reprise::probe {

class RemoteContent;

/// Lets coroutines wait on the app's event loop, whichever loop is running. GUI thread only.
class Loop : public QObject {
public:
    Loop();

    /// Runs `work` from the event loop, inside the barrier. Unlike the rest, any thread may call it.
    void post(std::function<void()> work);

    /// Runs `work` from the event loop and comes back once it has returned or has entered a nested loop.
    /// So `work` must own whatever it uses after a call into the app.
    /// `before` is the probe's own code. It runs in the same turn, and if it throws anything, `work` is
    /// skipped and the caller gets the exception.
    Task<> perform(std::function<void()> work, std::function<void()> before = {});
    Task<> sleep(std::chrono::milliseconds time);
    /// Comes back when the app has no events left to handle, or has turned out never to rest.
    Task<> idle(std::chrono::steady_clock::time_point deadline);

    /// Tells the loop of every event that the app handles.
    void observe(const QObject* receiver, const QEvent* event);

    /// The app's main event loop has ended, though it may still run others as it shuts down.
    void noteAppIsQuitting() { appIsQuitting_ = true; }
    bool appIsQuitting() const { return appIsQuitting_; }

    /// Null unless the app shows any.
    RemoteContent* remoteContent() const { return remoteContent_; }
    void setRemoteContent(RemoteContent* content) { remoteContent_ = content; }

protected:
    bool event(QEvent* event) override;

private:
    struct Waiter {
        std::coroutine_handle<> coroutine;
        std::chrono::steady_clock::time_point deadline;
        int turns = 0;
        int quietTurns = 0;
    };

    void postUnguarded(std::function<void()> work);
    void aboutToBlock();
    void release(const std::function<bool(const Waiter&)>& isDone);

    std::vector<Waiter> waiters_;
    ProbeTimer spinTimer_;
    RemoteContent* remoteContent_ = nullptr;
    bool active_ = false;
    bool appIsQuitting_ = false;
    int performing_ = 0;
};

} // namespace reprise::probe
