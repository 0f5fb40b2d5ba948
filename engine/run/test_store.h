#pragma once

#include "engine/log/recording.h"
#include "engine/system/files.h"

/// Tests as files in a tests folder.
namespace reprise {

/// The file for a test's name, which may have subfolders. Refuses a name that leads out of the folder.
fs::path testFileFor(const fs::path& testsFolder, const std::string& name);

/// Throws Refusal with file and line.
events::Loaded loadTestFile(const fs::path& file, const std::string& author);

/// The `.json` files under a folder, sorted.
std::vector<fs::path> testFilesIn(const fs::path& folder);

/// Those files, as the names that tools take.
std::vector<std::string> testNamesIn(const fs::path& folder);

/// Writes the recording as a test, and gives the event that says so. It replaces only a file that the
/// recording came from or went to, and that nobody has changed since.
events::Exported exportRecording(const Recording& recording, const fs::path& testsFolder,
                                 const std::string& name, const std::string& description);

} // namespace reprise
