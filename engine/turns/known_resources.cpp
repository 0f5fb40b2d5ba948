#include "engine/turns/known_resources.h"

#include "engine/system/files.h"
#include "formats/text.h"

#include <algorithm>
#include <sstream>
#include <unistd.h>

namespace reprise {
namespace {

std::string variable(const char* name) {
    return std::getenv(name) ? std::getenv(name) : "";
}

bool isOnPath(const std::string& program) {
    std::istringstream path(variable("PATH"));
    for (std::string folder; std::getline(path, folder, ':');)
        if (access((fs::path(folder) / program).c_str(), X_OK) == 0)
            return true;
    return false;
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
    const fs::path devices = variable("ANDROID_AVD_HOME").empty() ? variable("HOME") + "/.android/avd"
                                                                  : variable("ANDROID_AVD_HOME");
    std::error_code error;
    for (const auto& entry : fs::directory_iterator(devices, error))
        if (entry.path().extension() == ".ini")
            known.push_back({"emulator:" + validUtf8(entry.path().stem().string()), "emulator",
                             "An Android virtual device"});
    return known;
}

} // namespace reprise
