#include "cli/app/wayland.h"

#include <array>
#include <cstring>

#include <poll.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

namespace reprise {
namespace {

/// The compositor's list of what it offers. Two requests do not warrant libwayland in every start of Reprise.
std::string globalsAt(const fs::path& path) {
    // wl_display.get_registry as object 2, then wl_display.sync, which object 3 answers last.
    constexpr std::array<std::uint32_t, 6> requests{1, 12U << 16 | 1, 2, 1, 12U << 16, 3};
    constexpr std::array<std::uint32_t, 2> done{3, 12U << 16};
    const std::string_view end(reinterpret_cast<const char*>(done.data()), sizeof done);

    sockaddr_un address{.sun_family = AF_UNIX};
    path.string().copy(address.sun_path, sizeof address.sun_path - 1);
    pollfd link{socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0), POLLIN, 0};
    bool open = connect(link.fd, reinterpret_cast<sockaddr*>(&address), sizeof address) == 0 &&
                send(link.fd, requests.data(), sizeof requests, MSG_NOSIGNAL) > 0;
    std::string answer;
    for (std::array<char, 4096> bytes{}; open && answer.find(end) == std::string::npos;) {
        const ssize_t count = poll(&link, 1, 2000) > 0 ? read(link.fd, bytes.data(), bytes.size()) : 0;
        open = count > 0;
        answer.append(bytes.data(), open ? static_cast<std::size_t>(count) : 0);
    }
    close(link.fd);
    return open ? answer : std::string();
}

} // namespace

bool needsPlainInputMethod(const Environment& environment) {
    const auto value = [&](const char* name) {
        return environment.contains(name) ? environment.at(name) : "";
    };
    const std::string platform = value("QT_QPA_PLATFORM");
    if (value("WAYLAND_DISPLAY").empty() || environment.contains("QT_IM_MODULE") ||
        !(platform.empty() || platform.starts_with("wayland")))
        return false;
    const std::string globals = globalsAt(fs::path(value("XDG_RUNTIME_DIR")) / value("WAYLAND_DISPLAY"));
    return !globals.empty() && globals.find("wl_seat") == std::string::npos;
}

} // namespace reprise
