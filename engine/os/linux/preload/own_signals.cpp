// Preloaded into an app that is being explored. Its list of processes may have a button that ends them, and
// those are the user's own, and Reprise.
#include <fcntl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>

namespace {

/// 0 if it cannot be told.
pid_t parentOf(pid_t pid) {
    std::array<char, 256> text{};
    std::snprintf(text.data(), text.size(), "/proc/%d/stat", pid);
    const int file = open(text.data(), O_RDONLY | O_CLOEXEC);
    const ssize_t size = read(file, text.data(), text.size() - 1);
    close(file);
    text[size > 0 ? size : 0] = '\0';
    // The line is "PID (NAME) STATE PARENT …", and the name may hold anything.
    const char* afterName = std::strrchr(text.data(), ')');
    return afterName && std::strlen(afterName) > 4
               ? static_cast<pid_t>(std::strtol(afterName + 4, nullptr, 10))
               : 0;
}

/// Reprise starts an app in a process group of its own, which its descendants may leave.
bool belongsToApp(pid_t pid) {
    for (; pid > 1; pid = parentOf(pid))
        if (const pid_t group = getpgid(pid); group == getpgrp() || group < 0)
            return true;
    return false;
}

} // namespace

extern "C" [[gnu::visibility("default")]] int kill(pid_t pid, int signal) noexcept {
    if (signal == 0 || pid == 0 || belongsToApp(std::abs(pid)))
        return static_cast<int>(syscall(SYS_kill, pid, signal));
    errno = EPERM;
    return -1;
}

extern "C" [[gnu::visibility("default")]] int killpg(pid_t group, int signal) noexcept {
    return kill(-group, signal);
}
