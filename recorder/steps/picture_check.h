#pragma once

#include "recorder/core/job.h"

class QImage;

namespace reprise::probe {

/// Waits until the check's target looks like its `baseline`. With `update` it puts a new one in the job's
/// remarks instead, once the picture has stopped changing.
Task<> verifyPicture(Job& job, const json::object& check);

/// As base64.
std::string pngOf(const QImage& image);

} // namespace reprise::probe
