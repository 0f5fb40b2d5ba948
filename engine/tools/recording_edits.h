#pragma once

#include "engine/log/recording.h"
#include "engine/run/secrets.h"
#include "engine/tools/recording_ops.h"

namespace reprise {

/// The ops that are one event, which follows from the recording alone.
using StepEdit = std::variant<recording_op::Insert, recording_op::Edit, recording_op::Delete,
                              recording_op::Move, recording_op::Group, recording_op::Undo, recording_op::Set>;

/// The revision that the caller last saw, if it gave one.
std::optional<std::int64_t> seenRevision(const StepEdit& edit);
/// Passwords in a new or changed step go to `secrets`. Throws Refusal.
Change changeFor(const StepEdit& edit, const Recording& recording, Actor actor, Secrets& secrets);

/// Nothing unless it is a number from 1, or two of them as in "3.1".
std::optional<StepPlace> parsePlace(const StepNumber& number);

} // namespace reprise
