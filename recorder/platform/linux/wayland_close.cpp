#include "recorder/platform/linux/wayland_close.h"

#include <dlfcn.h>
#include <execinfo.h>

#include <array>
#include <span>
#include <string_view>

namespace reprise::probe {

bool closeComesFromWayland() {
    std::array<void*, 128> addresses{};
    const auto count = static_cast<std::size_t>(backtrace(addresses.data(), addresses.size()));
    bool isByCall = false;
    for (void* address : std::span(addresses).first(count)) {
        Dl_info caller{};
        if (dladdr(address, &caller) == 0)
            continue;
        // The names are mangled.
        const std::string_view function = caller.dli_sname ? caller.dli_sname : "";
        const auto isIn = [&](std::string_view name) {
            return function.find(name) != std::string_view::npos;
        };
        // Qt 6.4 calls QWindow::close as the compositor ends a popup.
        if (std::string_view(caller.dli_fname).find("libwayland-client") != std::string_view::npos)
            return true;
        // What lies further out has only started the loop, as a dialog's exec() does.
        if (isIn("10QEventLoop4exec") || isIn("13processEvents"))
            return !isByCall;
        isByCall = isByCall || isIn("7QWindow5close") || isIn("15QPlatformWindow5close");
    }
    return false;
}

} // namespace reprise::probe
