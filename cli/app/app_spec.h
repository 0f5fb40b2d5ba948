#pragma once

#include "cli/options.h"
#include "engine/system/files.h"
#include "formats/json.h"

#include <chrono>
#include <optional>

namespace reprise {

using Environment = std::map<std::string, std::string>;

/// How to start an app.
struct AppSpec {
    enum class Output { PassThrough, ToStandardError, Kept };

    Words command;
    Environment environment;
    /// Where the relative paths of `command` start, in the order in which they are tried.
    std::vector<fs::path> folders;
    /// A throwaway home and working folder, the latter filled from `files`.
    bool fresh = false;
    fs::path files;
    bool offscreen = false;
    Output output = Output::PassThrough;
    std::chrono::seconds startTimeout{20};
    std::vector<fs::path> plugins;
    /// An Xvfb for this app alone.
    bool ownScreen = false;
};

/// Looks for each in `folder`, the current folder, and among those that come with Reprise.
void addPlugins(AppSpec& spec, const Words& names, const fs::path& folder);

/// Everything that starting the app once needs, in a private folder that goes when this does.
class Launchpad {
public:
    /// Throws Unreachable if there is no such program.
    Launchpad(const AppSpec& spec, const std::string& refPrefix);

    Words command;
    fs::path program;
    Environment environment;
    fs::path runDir;
    std::string runId;
    fs::path socket;

private:
    struct Folder {
        fs::path path;
        explicit Folder(fs::path made) : path(std::move(made)) {}
        Folder(const Folder&) = delete;
        Folder& operator=(const Folder&) = delete;
        ~Folder();
    };

    void makeHome(const fs::path& files);
    void goOffscreen();
    void addProbe(const std::string& refPrefix);

    Folder folder_{makeTemporaryFolder()};
    /// Holds the offscreen settings where Qt could not read their installed path.
    std::optional<Folder> plainFolder_;
};

/// Marks a fresh app and all its descendants, so that none is left behind.
constexpr const char* runMarker = "REPRISE_RUN";

/// `lib/reprise`, found from where this program is.
fs::path libraryFolder();
fs::path probeFile();
/// Throws Unreachable.
fs::path findProgram(const std::string& name, const std::vector<fs::path>& folders);
bool hasDisplay();

} // namespace reprise
