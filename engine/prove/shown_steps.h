#pragma once

#include "engine/log/event_log.h"
#include "engine/log/recording.h"

namespace reprise {

/// What the app showed after a step.
struct ShownScreen {
    ScreenLines lines;
    /// The lines that the step has added or removed.
    std::set<ScreenLine> changed;
    Strings unsurePlaces;
    /// Base64.
    std::string png;
    /// When it was seen, in milliseconds since 1970, and how long after the screen of the first step.
    std::int64_t time = 0;
    std::chrono::milliseconds sinceFirst{0};
    /// How long after its step it was still on screen.
    std::chrono::milliseconds lasted{0};
    /// False once its dates have been taken out, which those of a replay then must be too.
    bool keepsDates = true;
};

/// A step of a test, with what the log knows of its demonstration.
struct StepToProve {
    Entry entry;
    std::optional<ShownScreen> shown;
    /// A clause that tells how the steps here have been edited since they were shown, if they have.
    std::string edit;
};
using StepsToProve = std::vector<StepToProve>;

/// The steps of the recording that these events make. Those that it has loaded from a file get what the log
/// has for that file.
StepsToProve stepsOfRecording(std::span<const Event> events, EventLog& log);
/// The steps of a test file, with what the log has from the recording that was last exported to it.
StepsToProve stepsOfFile(const events::Loaded& loaded, EventLog& log);

/// Gives each of `steps` that has no screen that of its like in `logged`. The effects of a logged step that
/// `steps` lacks go to its neighbour. It does nothing if the two are different tests.
void addShownScreens(StepsToProve& steps, const StepsToProve& logged);

/// Whether it gives the app no input.
bool onlyWatches(const Step& step);
/// The positions, in order, of the steps that give input between the screen before and the one at `at`.
std::vector<std::size_t> actingStepsComparedAt(const StepsToProve& steps, std::size_t at);
std::vector<Entry> entriesOf(const StepsToProve& steps);

} // namespace reprise
