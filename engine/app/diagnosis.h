#pragma once

#include "engine/app/launch_config.h"

namespace reprise {

/// Whether the process or one of its descendants has loaded the GUI of Qt 4 or 5.
bool usesOlderQt(int pid);

/// Whether Qt has said in this output that it found no probe to load.
bool hasRefusedProbe(const std::string& output);

/// The likely reason why an app could not be driven, and what to do, as sentences.
std::string diagnose(const LaunchConfig& config, int pid, const std::string& output, bool probeConnected);

/// What follows a diagnosis, except in the output of that command itself.
constexpr const char* doctorAdvice = " `reprise doctor -- APP` tells more.";

} // namespace reprise
