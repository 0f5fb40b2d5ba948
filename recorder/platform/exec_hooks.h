#pragma once

#include "formats/wire/handover.h"

#include <string>
#include <vector>

/// Watches the programs that the app runs, and passes the probe on to one that is to take the app's place.
/// That is whatever replaces the app's process, and a new process of the app itself if that is detached, has
/// the app's arguments or is started as the app quits. If the app's children are driven, it also passes the
/// probe on to one that is given an environment without it. Each system defines this in its own folder.
namespace reprise::probe::exec_hooks {

struct Inheritance {
    /// As NAME=VALUE.
    std::vector<std::string> variables;
    /// The same for any other program. Empty unless the app's children are driven.
    std::vector<std::string> childVariables;
    /// What makes Qt load the probe.
    std::vector<wire::ListEntry> entries;
    /// The file that gets the pid of each successor.
    std::string successorFile;
    /// The program that the host has started.
    std::string program;
};

/// Call it on the GUI thread, for each new application object.
void install(Inheritance inheritance);
/// The app's event loop has ended.
void noteQuitting();
/// The app is used on, so what it has started until now does not take its place.
void forgetSuccessors();
/// The host has gone.
void stop();

} // namespace reprise::probe::exec_hooks
