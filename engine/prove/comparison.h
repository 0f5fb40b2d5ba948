#pragma once

#include "engine/prove/shown_steps.h"

/// Compares what a step did when it was shown with what it does in replays. It does no I/O.
namespace reprise {

/// What one replay has shown.
struct SeenRun {
    /// It has waited after each step for what was missing. Any other goes as fast as `reprise test`.
    bool isPatient = false;
    ScreenLines start;
    /// By position: each different screen that was seen after the step, in order.
    std::map<std::size_t, std::vector<ScreenLines>> screens;
    /// The places that went on changing while the app was left alone.
    std::set<std::string> restlessPlaces;
};

using LineSet = std::set<ScreenLine>;

/// Whether two screens agree about a line. Rows that may be out of sight on either side count only if the
/// other side has a row of the same text in another state.
bool agreeAbout(const ScreenLine& line, const ScreenLines& one, const ScreenLines& other);

class Comparison {
public:
    explicit Comparison(const StepsToProve& steps) : steps_(steps) {}

    std::vector<SeenRun> runs;

    /// The lines that the step has changed on either side, that no replay has as they were shown, and that do
    /// not vary by themselves.
    LineSet differencesAt(std::size_t at) const;
    /// The first step that has any.
    std::optional<std::size_t> firstDifferingStep() const;
    /// Whether it varies by itself there, or may be the doing of the person's pointer.
    bool isExcused(const ScreenLine& line, std::size_t at) const;

    /// The last step with a screen.
    std::optional<std::size_t> lastShownStep() const;
    /// The lines that a patient replay leaves as they were shown at the end, and no fast one does.
    LineSet leftBehindByFastRuns() const;
    /// The first step from which the first run has this line wrong until the end.
    std::size_t firstStepWithout(const ScreenLine& line) const;

private:
    LineSet changedAt(std::size_t at) const;
    bool isMatched(const ScreenLine& line, std::size_t at, std::optional<bool> byPatientRun = {}) const;

    const StepsToProve& steps_;
};

} // namespace reprise
