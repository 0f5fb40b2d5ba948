#include "engine/leases/known_resources.h"

#include "engine/os/environment.h"
#include "formats/base/text.h"

#include <algorithm>

namespace reprise {
namespace {

bool isOnPath(const std::string& program) {
    return std::ranges::any_of(programSearchPath(),
                               [&](const fs::path& folder) { return isExecutable(folder / program); });
}

} // namespace

std::vector<KnownResource> knownResources() {
    std::vector<KnownResource> known{{"screen", "screen", "The real screen, pointer and keyboard"}};
    const std::vector<std::vector<std::string>> browsers{{"chromium", "chromium-browser"},
                                                         {"chrome", "google-chrome", "google-chrome-stable"},
                                                         {"firefox", "firefox-esr"},
                                                         {"edge", "microsoft-edge"},
                                                         {"brave", "brave-browser"},
                                                         {"vivaldi"},
                                                         {"opera"},
                                                         {"epiphany"},
                                                         {"falkon"}};
    for (const auto& programs : browsers)
        if (std::ranges::any_of(programs, isOnPath))
            known.push_back({"browser:" + programs.front(), "browser", "This browser and its profile"});
    const fs::path devices = environmentVariable("ANDROID_AVD_HOME").empty()
                                 ? environmentVariable("HOME") + "/.android/avd"
                                 : environmentVariable("ANDROID_AVD_HOME");
    std::error_code error;
    for (const auto& entry : fs::directory_iterator(devices, error))
        if (entry.path().extension() == ".ini")
            known.push_back({"emulator:" + validUtf8(entry.path().stem().string()), "emulator",
                             "An Android virtual device"});
    return known;
}

} // namespace reprise
