#pragma once

#include "recorder/runtime/job.h"

class QImage;

namespace reprise::probe {

/// Waits until the durable target looks like the stored picture. If the check says `update`, it puts a new
/// one in the job's response instead, once the picture has stopped changing.
Task<> verifyPicture(Job& job, const Check& check, const Target& target, const wire::Baseline& stored);

/// As base64.
std::string pngOf(const QImage& image);

} // namespace reprise::probe
