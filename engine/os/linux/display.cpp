#include "engine/os/display.h"

#include <sys/socket.h>
#include <wayland-client.h>

#include <future>

namespace reprise {
namespace {

/// False too if the compositor cannot be reached, or does not answer.
bool compositorLacksSeat(const fs::path& socket) {
    wl_display* display = wl_display_connect(socket.c_str());
    if (!display)
        return false;
    const wl_registry_listener listener{
        .global =
            [](void* hasSeat, wl_registry*, std::uint32_t, const char* interface, std::uint32_t) {
                if (std::string_view(interface) == "wl_seat")
                    *static_cast<bool*>(hasSeat) = true;
            },
        .global_remove = [](void*, wl_registry*, std::uint32_t) {}};
    bool hasSeat = false;
    wl_registry* registry = wl_display_get_registry(display);
    wl_registry_add_listener(registry, &listener, &hasSeat);

    // A round trip has no time limit of its own.
    auto roundTrip = std::async(std::launch::async, wl_display_roundtrip, display);
    if (roundTrip.wait_for(std::chrono::seconds(2)) != std::future_status::ready)
        shutdown(wl_display_get_fd(display), SHUT_RDWR);
    const bool answered = roundTrip.get() >= 0;
    wl_registry_destroy(registry);
    wl_display_disconnect(display);
    return answered && !hasSeat;
}

} // namespace

bool hasDisplay() {
    return !environmentVariable("DISPLAY").empty() || !environmentVariable("WAYLAND_DISPLAY").empty();
}

bool isDisplayPlatform(const std::string& platform) {
    return platform == "xcb" || platform.starts_with("wayland");
}

void adaptToDisplay(Environment& environment) {
    const auto value = [&](const char* name) {
        return environment.contains(name) ? environment.at(name) : "";
    };
    const std::string platform = value("QT_QPA_PLATFORM");
    const bool usesWayland =
        !value("WAYLAND_DISPLAY").empty() && (platform.empty() || platform.starts_with("wayland"));
    // A headless compositor has no seat, and Qt 6.4's own input method then crashes in the first text field.
    if (usesWayland && !environment.contains("QT_IM_MODULE") &&
        compositorLacksSeat(fs::path(value("XDG_RUNTIME_DIR")) / value("WAYLAND_DISPLAY")))
        environment["QT_IM_MODULE"] = "compose";
}

} // namespace reprise
