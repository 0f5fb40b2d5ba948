// A bundle replaces QT_PLUGIN_PATH, or its app sets Qt's library paths, so Qt would not find the probe. This
// library waits until Qt asks which generic plugins to load, and then registers the probe as a static plugin,
// which needs no path. It enters every program on the way to the app, so it uses only the C library.

#include <dlfcn.h>

#include <array>
#include <climits>
#include <cstdio>
#include <cstdlib>
#include <cstring>

namespace {

const char* probeForLoadedQt() {
    if (dlopen("libQt6Gui.so.6", RTLD_LAZY | RTLD_NOLOAD))
        return "plugins/generic/libreprise-probe.so";
    return dlopen("libQt5Gui.so.5", RTLD_LAZY | RTLD_NOLOAD) ? "qt5/generic/libreprise-probe-qt5.so"
                                                             : nullptr;
}

void registerProbe() {
    const char* name = probeForLoadedQt();
    Dl_info self{};
    std::array<char, PATH_MAX> folder{};
    if (!name || !dladdr(reinterpret_cast<void*>(&registerProbe), &self) ||
        !realpath(self.dli_fname, folder.data()))
        return;
    *std::strrchr(folder.data(), '/') = '\0';
    std::array<char, PATH_MAX + NAME_MAX> file{};
    std::snprintf(file.data(), file.size(), "%s/%s", folder.data(), name);
    void* probe = dlopen(file.data(), RTLD_NOW | RTLD_LOCAL);
    if (void* function = probe ? dlsym(probe, "reprise_register_probe") : nullptr)
        reinterpret_cast<void (*)()>(function)();
    else
        std::fprintf(stderr, "reprise: the probe did not load: %s\n", dlerror());
}

} // namespace

/// Stands in for the C library's. That has the same function under a second name, for all but setuid
/// programs, and those preload nothing.
extern "C" __attribute__((visibility("default"))) char* getenv(const char* name) noexcept {
    char* value = secure_getenv(name);
    if (value && std::strcmp(name, "QT_QPA_GENERIC_PLUGINS") == 0 && secure_getenv("REPRISE_PROBE_SOCKET"))
        registerProbe();
    return value;
}
