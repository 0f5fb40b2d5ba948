#pragma once

#include "engine/app/launch_config.h"
#include "engine/os/libraries.h"

namespace reprise {

/// Whether waiting is in vain: Qt has said in this output that it found no probe, or the process or one of
/// its descendants has loaded a Qt for which there is none.
bool cannotLoadProbe(int pid, const std::string& output);

/// Whether Qt has said in this output that it could start no platform plugin.
bool foundNoPlatform(const std::string& output);

/// The version of a Qt that is linked into the program itself, or nothing. `libraries` are the program's.
std::string staticQtIn(const fs::path& program, const Libraries& libraries);

/// The likely reason why an app could not be driven, and what to do, as sentences.
std::string diagnose(const LaunchConfig& config, int pid, const std::string& output, bool probeConnected);

/// What follows a diagnosis, except in the output of that command itself.
constexpr const char* doctorAdvice = " `reprise doctor -- APP` tells more.";

} // namespace reprise
