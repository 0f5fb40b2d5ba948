#pragma once

#include "recorder/core/job.h"

namespace reprise::probe {

/// Runs a plugin's code as a step's input. It comes back when that has returned, or waits in a dialog.
Task<json::value> callPlugin(Job& job, std::function<json::value()> work);

/// Waits until no plugin says that the app is busy. Throws Failure when the time is up.
Task<> awaitPlugins(Job& job);

} // namespace reprise::probe
