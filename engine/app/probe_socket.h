#pragma once

#include "engine/os/files.h"
#include "formats/wire/wire.h"

#include <functional>
#include <memory>

namespace reprise {

/// The host's end of the socket. It serves one probe at a time, and while it does the socket has no name,
/// so a second Qt process that still has the probe's variables finds nobody and leaves its app alone.
/// The probes of the app's successors connect under a second name, and wait there. Thread-safe.
class ProbeSocket {
public:
    /// They run one at a time and in order, on the socket's own thread or on one that is in `readUntil` or
    /// `serve`. They must not block.
    struct Handlers {
        std::function<void(int pid, bool hasWaited)> onConnected;
        std::function<void(wire::ProbeMessage)> onMessage;
        std::function<void()> onClosed;
    };

    /// A successor's probe that is not served yet.
    struct Waiting {
        int pid = 0;
        wire::Clock::time_point since;
    };

    /// A connection that passes from one of these objects to another.
    struct Accepted {
        int pid = 0;
        int descriptor = -1;
    };

    /// Throws Unreachable.
    ProbeSocket(fs::path path, Handlers handlers);
    /// Serves only this probe, whose connection it then owns. It does not call `onConnected`.
    ProbeSocket(Accepted probe, Handlers handlers);
    ~ProbeSocket();
    ProbeSocket(const ProbeSocket&) = delete;
    ProbeSocket& operator=(const ProbeSocket&) = delete;

    /// Never blocks: what a frozen app does not read is queued.
    void send(const wire::HostMessage& message);
    /// Reads on the calling thread until `isDone` or for `timeout`, which spares a quick response a change of
    /// thread. It returns at once if another caller is reading.
    void readUntil(const std::function<bool()>& isDone, std::chrono::milliseconds timeout);
    /// Reads what is left, then closes. A forked child of a dead app may still hold the other end.
    void hangUp();

    /// Oldest first.
    std::vector<Waiting> waiting() const;
    /// Serves the waiting probe of this process, unless another is connected.
    void serve(int pid);
    /// Closes the connection of a waiting probe, which then leaves its app alone.
    void dismiss(int pid);
    /// Gives away the connection of a waiting probe. It counts as waiting until `take` has returned.
    void handOver(int pid, const std::function<void(Accepted)>& take);

private:
    class Server;
    std::unique_ptr<Server> server_;
};

} // namespace reprise
