#include "engine/os/private_network.h"

#include <fcntl.h>
#include <net/if.h>
#include <sched.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <system_error>

namespace reprise {
namespace {

bool isInPrivateNetwork = false;

bool writeProcFile(const char* path, const std::string& text) {
    const int file = open(path, O_WRONLY | O_CLOEXEC);
    const bool isWritten = file >= 0 && write(file, text.data(), text.size()) == std::ssize(text);
    if (file >= 0)
        close(file);
    return isWritten;
}

/// Only root may make a network by itself. Any other user needs a user namespace, and stays the same user in
/// it.
bool unshareNetwork() {
    const std::string user = std::to_string(geteuid());
    const std::string group = std::to_string(getegid());
    return unshare(CLONE_NEWNET) == 0 ||
           (unshare(CLONE_NEWUSER | CLONE_NEWNET) == 0 && writeProcFile("/proc/self/setgroups", "deny") &&
            writeProcFile("/proc/self/uid_map", user + " " + user + " 1") &&
            writeProcFile("/proc/self/gid_map", group + " " + group + " 1"));
}

bool startLoopback() {
    ifreq request{};
    std::strncpy(request.ifr_name, "lo", IFNAMSIZ - 1);
    request.ifr_flags = IFF_UP;
    const int any = socket(AF_INET, SOCK_DGRAM | SOCK_CLOEXEC, 0);
    const bool isUp = any >= 0 && ioctl(any, SIOCSIFFLAGS, &request) == 0;
    if (any >= 0)
        close(any);
    return isUp;
}

} // namespace

std::optional<std::string> enterPrivateNetwork() {
    // Some systems allow the first step and refuse the next, and there is no way back. So a child tries
    // first.
    const pid_t child = fork();
    if (child == 0)
        _exit(unshareNetwork() && startLoopback() ? 0 : errno);
    int status = 0;
    if (child < 0 || waitpid(child, &status, 0) != child)
        return std::generic_category().message(errno);
    if (status != 0)
        return std::generic_category().message(WIFEXITED(status) ? WEXITSTATUS(status) : EPERM);
    if (!unshareNetwork() || !startLoopback())
        throw std::system_error(errno, std::generic_category(), "cannot make a network for the app");
    isInPrivateNetwork = true;
    return std::nullopt;
}

bool hasPrivateNetwork() {
    return isInPrivateNetwork;
}

} // namespace reprise
