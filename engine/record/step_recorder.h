#pragma once

#include "engine/base/serial_queue.h"
#include "engine/record/linker.h"
#include "engine/record/screen_notes.h"

namespace reprise {

/// The one way by which a step that has happened in the app joins the recording, whether an agent ran it or
/// the person did it by hand. Thread-safe.
class StepRecorder {
public:
    /// `notifications` is the queue on which the probe's notifications are handled.
    StepRecorder(Linker& linker, ScreenNotes& screens, SerialQueue& notifications)
        : linker_(linker), screens_(screens), notifications_(notifications) {}

    /// Gives nothing if the recording is not open. An action that no test can hold joins as a gap. Throws
    /// Refusal for such a check, and if the log fails.
    std::optional<Linker::Joined> record(Entry entry);

private:
    Linker& linker_;
    ScreenNotes& screens_;
    SerialQueue& notifications_;
};

} // namespace reprise
