#pragma once

#include "engine/os/files.h"

#include <map>
#include <optional>

namespace reprise {

/// The shared libraries of a program, as far as they explain why it cannot be driven.
struct Libraries {
    /// The file of each Qt library, by a name such as "Qt6Gui", or "QtGui" for Qt 4. One that the loader did
    /// not find has an empty path.
    std::map<std::string, fs::path> qt;
    bool someAreMissing = false;
    /// It is a script, or is linked statically.
    bool isNotDynamic = false;
};

/// What the process and its descendants have loaded. Nothing if it has ended.
std::optional<Libraries> loadedLibraries(int pid);
/// The file that the process runs now, which is not the one that was started if that was a wrapper.
std::optional<fs::path> programOf(int pid);
/// What the loader would load for the program.
Libraries linkedLibraries(const fs::path& program);
/// Whether the loader has said in a program's output that a library is missing.
bool reportsMissingLibrary(const std::string& output);

} // namespace reprise
