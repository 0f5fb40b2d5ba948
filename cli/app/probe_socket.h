#pragma once

#include "engine/system/files.h"
#include "formats/json.h"

#include <functional>
#include <mutex>
#include <thread>

namespace reprise {

/// The host's end of the socket. It serves one probe at a time, and while it does the socket has no name,
/// so a second Qt process that still has the probe's variables finds nobody and leaves its app alone.
class ProbeSocket {
public:
    /// They run on the socket's own thread.
    struct Handlers {
        std::function<void(int pid)> connected;
        std::function<void(const json::object&)> message;
        std::function<void()> closed;
    };

    ProbeSocket(fs::path path, Handlers handlers);
    ~ProbeSocket();
    ProbeSocket(const ProbeSocket&) = delete;
    ProbeSocket& operator=(const ProbeSocket&) = delete;

    /// Never blocks: what a frozen app does not read is queued.
    void send(const json::object& message);
    /// Reads what is left, then closes. A forked child of a dead app may still hold the other end.
    void hangUp();

private:
    void listen();
    void run();
    void converse();
    void flush();
    bool waitFor(int file, short events) const;

    fs::path path_;
    Handlers handlers_;
    int listener_ = -1;
    int wake_;
    std::mutex mutex_;
    int connection_ = -1;
    std::string unsent_;
    std::atomic<bool> stopping_ = false;
    std::thread thread_;
};

} // namespace reprise
