#pragma once

#include "formats/files/event.h"

namespace reprise {

/// A page with every step of a very long run would be too slow to open, so it ends with this many.
constexpr std::size_t lastStepsInTrace = 300;

struct TracedStep {
    Entry entry;
    /// Nothing if it did not run.
    std::optional<StepResult> result;
    /// The app as the step met it.
    events::FrameTaken frame;
    /// The app as one of its checks failed, with that element marked.
    events::FrameTaken failureFrame;
    /// In Base64.
    Strings screenshotPngs;
};

struct TracedRun {
    TestHeader header;
    std::string file;
    std::int64_t time = 0;
    RunResult result;
    std::size_t stepCount = 0;
    /// Those that the page lists, by their position.
    std::map<std::size_t, TracedStep> steps;
    events::FrameTaken lastFrame;
    /// For a failed picture check, PNGs in Base64.
    std::string expectedPng;
    std::string actualPng;
    std::string differencePng;
};

std::string tracePage(const TracedRun& run);

} // namespace reprise
