#pragma once

#include "formats/files/event.h"
#include "formats/reports/png.h"

namespace reprise {

/// Stores the pictures of a run's frames, one after another. A step changes little of the screen, so each has
/// only what differs from the one before.
class FrameEncoder {
public:
    /// Turns the frame's pixels into its `webp`, `patch` and `samePicture`.
    void encode(events::FrameTaken& taken);

private:
    RgbImage last_;
};

/// The inverse, for frames in the order in which they were stored.
class FrameDecoder {
public:
    /// Gives the frame a `png` of its whole picture, or none if the log's are damaged.
    void decode(events::FrameTaken& taken);

private:
    /// Whole, in Base64.
    std::string lastPng_;
    RgbImage last_;
};

} // namespace reprise
