#pragma once

#include "cli/app/app_spec.h"

namespace reprise {

/// Whether the process or one of its descendants has loaded the GUI of Qt 4 or 5.
bool usesOlderQt(int pid);

/// The libraries that the process has loaded or, if it has ended, that the program links to. One a line.
std::string librariesOf(const fs::path& program, int pid);

/// Such as "6.4.2", for the Qt among these libraries. Empty if there is none.
std::string qtVersionIn(const std::string& libraries);

/// Whether Qt has said in this output that it found no probe to load.
bool hasRefusedProbe(const std::string& output);

/// The likely reason why an app could not be driven, and what to do, as sentences.
std::string diagnose(const Launchpad& pad, int pid, const std::string& output, bool probeConnected);

} // namespace reprise
