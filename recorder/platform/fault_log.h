#pragma once

#include "formats/wire/fault_file.h"

namespace reprise::probe {

/// Writes the fault file. It belongs to the process and not to the Context, because an app can fail after its
/// application object has gone. Each system defines it in its own folder.
namespace faults {

/// From now on the exit code is written as the process exits. A second QApplication goes on in the file
/// that is open.
void open(const std::string& file);
/// Has a crash, and the host's request, write the thread's stack. Call it on the GUI thread, once the app has
/// had the time to install signal handlers of its own, which are called afterwards.
void watchSignals();
/// The same until then, for a process whose exit the host cannot see.
void watchSignalsFromStart();
/// The host has gone, so nothing more is written.
void close();
/// The probe is about to end the app by force, so the errors that follow are not the app's fault.
void stopTakingErrors();
/// False after that, and in a child that the app has forked.
bool takesErrors();

enum class Stack { None, OfThisThread };
/// Any thread may call it. `scriptFrames` is for a record with no stack of this thread.
void write(wire::FaultKind kind, std::string_view text, Stack stack, std::string_view scriptFrames = {});

/// How an interpreter adds its frames to a stack: it writes them to this file when it gets this signal.
struct ScriptDump {
    int descriptor = -1;
    int signal = 0;
};
/// Nothing if there is no file, or the app uses that signal.
std::optional<ScriptDump> reserveScriptDump();
/// The interpreter has installed its handler. The signal is raised only for as long as that one has it.
void noteScriptDumpInstalled();

} // namespace faults

} // namespace reprise::probe
