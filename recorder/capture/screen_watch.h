#pragma once

#include "recorder/capture/notifier.h"
#include "recorder/ui/screen_deltas.h"

#include <QDeadlineTimer>

namespace reprise::probe {

/// Tells the host what the app showed after each of a person's steps, so that a proof can compare its replay.
class ScreenWatch {
public:
    explicit ScreenWatch(Notifier notify) : notify_(std::move(notify)) {}

    void start(const ScreenState& screen);
    /// The app is about to get input that is a part of a step.
    void inputCame();
    /// `byPointer`: what has changed since the last look may be the doing of the pointer, or of an open menu.
    /// Gives whether anything has changed.
    bool look(const ScreenState& screen, bool byPointer);
    /// Call it while the app is idle. It takes none if the last is still good, or was dear.
    void takePicture();
    /// Says nothing if the person has gone on before there was a look at the step's effects.
    void reportStep();
    /// Tells of the last look, and of no step.
    void reportChanges();
    /// What follows belongs to the next step.
    void endStep() { unsurePlaces_.clear(); }

private:
    Notifier notify_;
    ComparedWindows last_;
    bool hasLookedSinceInput_ = false;
    std::set<std::string> unsurePlaces_;
    std::optional<Frame> picture_;
    bool pictureIsCurrent_ = false;
    QDeadlineTimer nextPicture_;
    /// The host knows all of the above.
    bool isReported_ = false;
};

} // namespace reprise::probe
