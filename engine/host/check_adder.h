#pragma once

#include "engine/tools/step_tools.h"

namespace reprise {

struct RecordingTool;

/// Makes the check that the person has chosen, and has it join the recording if it passes. It tells them how
/// that went. Each call may throw Refusal.
struct CheckAdder {
    const StepTools& stepTools;
    const RecordingTool& recordingTool;
    const Caller& caller;

    void add(const wire::CheckOffer& offer) const;
    /// For a replay of the recording that is paused before the step at `next`.
    void addInPause(const wire::CheckOffer& offer, std::size_t next) const;

private:
    void report(const wire::CheckOffer& offer, const StepResult& result) const;
};

} // namespace reprise
