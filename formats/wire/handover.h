#pragma once

#include "formats/wire/fault_file.h"

#include <string>

/// How the probe gets from an app to its successor: the process or the QApplication that takes its place as
/// it restarts itself. Each ending follows the name of the probe's socket.
namespace reprise::wire {

/// A variable that holds a list, and what is put at its front so that the probe is loaded.
struct ListEntry {
    std::string variable;
    std::string entry;
    std::string separator;

    static void fields(auto& self, auto& field) {
        field("variable", self.variable);
        field("entry", self.entry);
        field("separator", self.separator);
    }
};
/// A JSON list of them. The probe takes each out of the app's environment, and gives them to a successor.
constexpr const char* entriesVariable = "REPRISE_PROBE_ENTRIES";
/// The one that asks Qt for the probe.
inline ListEntry genericPluginEntry() {
    return {"QT_QPA_GENERIC_PLUGINS", "reprise", ","};
}

/// The host always listens here. A successor connects at once, and is served when the app before it has gone.
constexpr const char* successorSocketEnding = ".next";
/// The pids of the processes that the app has started in order to restart, one a line. The probe empties the
/// file if the app is used on.
constexpr const char* successorFileEnding = ".successors";

/// The program that the host has started. If that is a wrapper script, the app may restart through it.
constexpr const char* programVariable = "REPRISE_PROBE_PROGRAM";
/// Only a successor has these: how many probes came before its own, and the pid of the first.
constexpr const char* generationVariable = "REPRISE_PROBE_GENERATION";
constexpr const char* firstPidVariable = "REPRISE_PROBE_FIRST_PID";

/// It is set if the Qt processes that the app starts are driven too. They connect as a successor does. The
/// app's probe puts the name of its Qt platform here.
constexpr const char* childrenVariable = "REPRISE_PROBE_CHILDREN";
/// It is 1 in such a process.
constexpr const char* isChildVariable = "REPRISE_PROBE_IS_CHILD";

/// Each process has its own, because two may run at once.
inline std::string faultFileOf(const std::string& socket, std::int64_t pid, std::int64_t firstPid) {
    return socket + (pid == firstPid ? "" : "." + std::to_string(pid)) + faultFileEnding;
}

} // namespace reprise::wire
