#include "engine/system/watch.h"

#include "engine/system/process_id.h"

#include <algorithm>
#include <array>
#include <fcntl.h>
#include <poll.h>
#include <sys/file.h>
#include <sys/inotify.h>
#include <sys/syscall.h>
#include <unistd.h>
#include <utility>

namespace reprise {

FolderLock::FolderLock(const fs::path& folder)
    : handle_(open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC)) {
    while (flock(handle_, LOCK_EX) != 0 && errno == EINTR) {
    }
}

FolderLock::~FolderLock() {
    // A child that was forked meanwhile shares the lock, so closing alone would not free it.
    flock(handle_, LOCK_UN);
    close(handle_);
}

FolderWatch::FolderWatch(const fs::path& folder) : handle_(inotify_init1(IN_CLOEXEC | IN_NONBLOCK)) {
    if (handle_ >= 0 && inotify_add_watch(handle_, folder.c_str(), IN_MOVED_TO) < 0)
        close(std::exchange(handle_, -1));
}

FolderWatch::~FolderWatch() {
    close(handle_);
}

bool FolderWatch::wait(const std::vector<std::string>& processes, std::chrono::milliseconds most,
                       const std::function<bool()>& cancelled) const {
    using namespace std::chrono_literals;
    // What the system cannot signal, such as a caller who hangs up, is looked for this often.
    constexpr auto glance = 200ms;
    std::vector<pollfd> watched{{handle_, POLLIN, 0}};
    for (const auto& process : processes) {
        watched.push_back(
            {static_cast<int>(syscall(SYS_pidfd_open, std::atoi(process.c_str()), 0)), POLLIN, 0});
        if (!isRunning(process))
            most = 0ms;
    }
    if (std::ranges::any_of(watched, [](const pollfd& entry) { return entry.fd < 0; }))
        most = std::min(most, glance);
    bool gaveUp = false;
    for (auto left = most; left > 0ms && !gaveUp; left -= glance) {
        if (poll(watched.data(), watched.size(),
                 static_cast<int>((cancelled ? std::min(left, glance) : left).count())) != 0 ||
            !cancelled)
            break;
        gaveUp = cancelled();
    }
    for (std::array<char, 4096> events{}; read(handle_, events.data(), events.size()) > 0;) {
    }
    for (std::size_t index = 1; index < watched.size(); ++index)
        close(watched[index].fd);
    return !gaveUp && !(cancelled && cancelled());
}

} // namespace reprise
