#pragma once

#include "engine/app/driver.h"
#include "engine/log/journal.h"
#include "engine/run/secrets.h"

#include <deque>

namespace reprise {

/// Collects what the app looked like at each step of a run. Frames stay in memory, lightly packed, and are
/// turned into PNGs only if the trace is wanted in the end.
class TraceRecorder {
public:
    TraceRecorder(Driver& driver, const Secrets& secrets)
        : driver_(driver), secrets_(secrets), outputSeen_(driver.outputBytes()) {}

    /// Keeps the frame and the waits that came with a response.
    void add(const AppResponse& response);
    /// Everything added since the last call belongs to this step.
    void endStep(std::size_t at);
    /// Takes a frame in which the element of a failed check is marked. Call it after `endStep`.
    void addFailure(std::size_t at, const Target& checked);
    /// Takes a last frame, if the app still responds, and appends every frame to the recording.
    void flush(Journal& journal, Actor actor, bool appResponds);

private:
    void endFrame(std::optional<std::size_t> at);
    std::string takeNewOutput();

    Driver& driver_;
    const Secrets& secrets_;
    std::size_t outputSeen_;
    events::FrameTaken current_;
    std::deque<events::FrameTaken> frames_;
    std::size_t pixelBytes_ = 0;
};

} // namespace reprise
