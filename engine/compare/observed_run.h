#pragma once

#include "engine/compare/text_names.h"
#include "formats/files/event.h"
#include "formats/reports/build_comparison.h"

#include <map>
#include <span>

namespace reprise {

/// By name. Steps share the text of a file that has not changed.
using FileTexts = std::map<std::string, std::shared_ptr<const std::string>>;

/// How things stand after one step of one run.
struct ObservedStep {
    std::string sentence;
    /// How it ended, in words.
    ScreenLines outcome;
    bool passed = true;
    bool endsRun = false;
    bool hasCrashed = false;
    std::optional<ScreenLines> screen;
    FileTexts files;
    /// The output, errors and URLs of this step alone.
    std::map<DifferenceKind, Strings> emitted;
    std::optional<std::chrono::milliseconds> time;
    std::string png;
};

/// By the number of the step, so the app's start comes first.
using ObservedRun = std::vector<ObservedStep>;

/// The fold of one run's events.
ObservedRun observedRunOf(std::span<const Event> events, const TextNames& names);

} // namespace reprise
