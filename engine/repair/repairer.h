#pragma once

#include "engine/repair/playback.h"

namespace reprise {

/// Replays the steps, following each lost target to its likely successor, and then proves the result by
/// replaying it from the start with every check as it was. Further runs try its rivals, and find out what the
/// checks depend on, to tell how sure each repair is.
Proposal proposeRepairs(const TestOnApp& test);

using WorkOnApp = std::function<void(const TestOnApp&)>;
/// Does the work on the app of one case, whose header has that case alone.
using OnAppOfCase = std::function<void(const TestHeader& ofCase, const WorkOnApp& work)>;

/// The repairs that the first failing case needs. They stand only if every case passes with them.
Proposal proposeRepairs(const TestHeader& header, const OnAppOfCase& onAppOf);

} // namespace reprise
