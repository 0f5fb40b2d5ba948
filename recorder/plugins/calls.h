#pragma once

#include "recorder/runtime/job.h"

namespace reprise::probe {

/// Runs a plugin's code as a step's input. It comes back when that has returned, or waits in a dialog. So
/// `work` must own all that it uses.
Task<> callPlugin(Job& job, std::function<void()> work);

/// Waits until no plugin says that the app is busy. Throws Failure when the time is up.
Task<> awaitPlugins(Job& job);

} // namespace reprise::probe
