#pragma once

#include "formats/base/enum_names.h"
#include "formats/model/fields.h"

#include <chrono>

/// What host and probes need in order to drive several processes as one app.
namespace reprise::wire {

/// Tells a probe that it may be one of several. It gets no response.
struct ProcessRole {
    static constexpr const char* tag = "process_role";

    /// In place of the one that it has, unless this is empty.
    std::string refPrefix;
    /// Only one process has the window that is called `main`.
    bool hasMainWindow = false;

    static void fields(auto& self, auto& field) {
        field("refPrefix", self.refPrefix);
        field("hasMainWindow", self.hasMainWindow);
    }
};

/// A probe that has a ProcessRole sends this when its windows change, and when they get input.
struct WindowsShown {
    static constexpr const char* tag = "windows_shown";

    /// Their lines in an outline.
    Strings windows;
    /// One of them has just been shown or used, and so is in front of those of other processes.
    bool cameToFront = false;

    static void fields(auto& self, auto& field) {
        field("windows", self.windows);
        field("cameToFront", self.cameToFront);
    }
};

/// How long a probe waits for a step's target or check before it gives the step back, so that the host can
/// look at the other processes again.
struct WaitSlice {
    std::chrono::milliseconds length{0};
    /// The step's time is then up, so the probe fails it.
    bool isLast = false;

    static void fields(auto& self, auto& field) {
        field("length", self.length);
        field("isLast", self.isLast);
    }
};

/// Window titles and scopes that there have been in this run.
struct KnownPlaces {
    Strings titles;
    Strings scopes;

    static void fields(auto& self, auto& field) {
        field("titles", self.titles);
        field("scopes", self.scopes);
    }
};

/// How near a process comes to an aim that nothing in it matches. The nearest is left to try, and to tell why
/// it has failed.
BOOST_DEFINE_ENUM_CLASS(Nearness, HasNoSuchWindow, HasTheWindow, HasItHidden, CanScrollToIt)

/// What one process has of what a step is aimed at.
struct Claim {
    static constexpr const char* tag = "claim";

    /// The elements that match the target. For a step with no target, 1 if the process could take it.
    int matches = 0;
    /// Only the matches of the processes with the best fit count.
    int fit = 0;
    Nearness nearness = Nearness::HasNoSuchWindow;
    KnownPlaces places;

    static void fields(auto& self, auto& field) {
        field("matches", self.matches);
        field("fit", self.fit);
        field("nearness", self.nearness);
        field("places", self.places);
    }
};

/// A picture of the windows of several processes.
struct Collage {
    static constexpr const char* tag = "collage";

    /// Base64. Empty while no process has added a window.
    std::string png;
    /// Where it is on the screen, in the app's own pixels.
    int x = 0;
    int y = 0;

    static void fields(auto& self, auto& field) {
        field("png", self.png, opaqueText);
        field("x", self.x);
        field("y", self.y);
    }
};

} // namespace reprise::wire
