#pragma once

#include "engine/log/recording.h"
#include "engine/run/json_files.h"

/// Tests as files in a tests folder.
namespace reprise {

constexpr const char* jsonExtension = ".json";
constexpr const char* cppExtension = ".cpp";
constexpr const char* pythonExtension = ".py";

constexpr const char* defaultTestsFolderName = "uitest";
/// These two are in a tests folder.
constexpr const char* domainStepsFolderName = "steps";
constexpr const char* picturesFolderName = "pictures";

/// A name may be given with its file's extension, or without.
fs::path withExtension(const std::string& name, const std::string& extension);
/// The name by which tools know a file in this folder.
std::string nameInFolder(const fs::path& file, const fs::path& folder);
/// The file for a name, which may have subfolders. Refuses one that leads out of the folder, as `what`.
fs::path fileNamed(const fs::path& folder, const std::string& name, const std::string& extension,
                   const std::string& what);
fs::path testFileFor(const fs::path& testsFolder, const std::string& name);
/// The tests folder that a file is in: the nearest with domain steps or pictures, or one called uitest.
fs::path testsFolderOf(const fs::path& file);

/// Throws Refusal with file and line.
events::Loaded loadTestFile(const fs::path& file, Actor author);

bool isDomainStepFile(const fs::path& file);
/// The JSON files under a folder that are tests.
std::vector<fs::path> testFilesIn(const fs::path& folder);

/// Those files, as the names that tools take.
std::vector<std::string> testNamesIn(const fs::path& folder);

/// What an export holds, but for its name. Its paths start at the folder of the recording's origin. Throws
/// Refusal if there are no steps.
Test testOfRecording(const Recording& recording, const std::string& description = {});
/// Writes the recording as a test, and gives the event that says so. It replaces only a file that the
/// recording came from or went to, and that nobody has changed since.
events::Exported exportRecording(const Recording& recording, const fs::path& testsFolder,
                                 const std::string& name, const std::string& description);
/// Writes the recording as `NAME.cpp`, and never over a file.
fs::path exportRecordingAsCpp(const Recording& recording, const fs::path& testsFolder,
                              const std::string& name, const std::string& description);
/// Writes the recording as `test_NAME.py`, and never over a file.
fs::path exportRecordingAsPython(const Recording& recording, const fs::path& testsFolder,
                                 const std::string& name, const std::string& description);
/// A test's `app`, moved between two folders. Paths into the project become relative, so that the test runs
/// in any checkout.
AppConfig rebased(AppConfig app, const fs::path& from, const fs::path& to, const fs::path& project);
/// What tells that a file has changed.
std::string digestOf(std::string_view bytes);

} // namespace reprise
