#include "engine/os/watch.h"

#include "engine/os/process_id.h"

#include <boost/asio/io_context.hpp>
#include <boost/asio/posix/stream_descriptor.hpp>

#include <fcntl.h>
#include <sys/file.h>
#include <sys/inotify.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <list>

namespace reprise {

FolderLock::FolderLock(const fs::path& folder)
    : handle_(open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC)) {
    while (flock(static_cast<int>(handle_), LOCK_EX) != 0 && errno == EINTR) {
    }
}

FolderLock::~FolderLock() {
    // A child that was forked meanwhile shares the lock, so closing alone would not free it.
    flock(static_cast<int>(handle_), LOCK_UN);
    close(static_cast<int>(handle_));
}

struct FolderWatch::Native {
    boost::asio::io_context context;
    /// Closed if the system has no watches left.
    boost::asio::posix::stream_descriptor changes{context};
};

FolderWatch::FolderWatch(const fs::path& folder) : native_(std::make_unique<Native>()) {
    const int inotify = inotify_init1(IN_CLOEXEC | IN_NONBLOCK);
    if (inotify < 0)
        return;
    native_->changes.assign(inotify);
    if (inotify_add_watch(inotify, folder.c_str(), IN_MOVED_TO) < 0)
        native_->changes.close();
}

FolderWatch::~FolderWatch() = default;

bool FolderWatch::wait(const std::vector<std::string>& processIds, std::chrono::milliseconds timeout,
                       const Cancelled& cancelled) {
    using boost::asio::posix::stream_descriptor;
    using std::chrono::steady_clock;
    auto& [context, changes] = *native_;

    std::list<stream_descriptor> exits;
    bool watchesAll = changes.is_open();
    bool woken = false;
    for (const auto& process : processIds) {
        const auto pid = localPid(process);
        const int pidfd = pid ? static_cast<int>(syscall(SYS_pidfd_open, *pid, 0)) : -1;
        if (pidfd >= 0)
            exits.emplace_back(context, pidfd);
        watchesAll = watchesAll && pidfd >= 0;
        woken = woken || !isRunning(process);
    }
    const auto wake = [&woken](const boost::system::error_code&) { woken = true; };
    for (auto& exit : exits)
        exit.async_wait(stream_descriptor::wait_read, wake);
    if (changes.is_open())
        changes.async_wait(stream_descriptor::wait_read, wake);

    // The caller polls for whatever cannot be watched.
    const auto deadline =
        steady_clock::now() + (watchesAll ? timeout : std::min(timeout, cancellationInterval));
    auto keepsRunning = boost::asio::make_work_guard(context);
    context.restart();
    while (!woken && steady_clock::now() < deadline && !isCancelled(cancelled))
        context.run_one_until(cancelled ? std::min(deadline, steady_clock::now() + cancellationInterval)
                                        : deadline);

    // The waits that remain refer to `woken`, so they are cancelled and run before it goes.
    boost::system::error_code ignored;
    changes.cancel(ignored);
    exits.clear();
    keepsRunning.reset();
    context.run();
    for (std::array<char, 4096> events{}; read(changes.native_handle(), events.data(), events.size()) > 0;) {
    }
    return !isCancelled(cancelled);
}

} // namespace reprise
