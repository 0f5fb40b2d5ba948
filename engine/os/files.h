#pragma once

#include <filesystem>
#include <string>

namespace reprise {

namespace fs = std::filesystem;

constexpr std::uintmax_t largestFile = std::uintmax_t{32} << 20;
constexpr const char* largestFileText = "32 MB";

/// Throws Refusal, also for anything but a regular file of at most 32 MB.
std::string readFile(const fs::path& path);

enum class Existing { Keep, Replace };
/// The file appears whole and synced, or not at all. False if it exists and is to be kept. Throws Refusal.
bool writeAtomically(const fs::path& path, std::string_view bytes, Existing existing);

/// The folder of reports may hold files of the user's own. A report of Reprise has this mark near its start.
bool isOwnReport(const fs::path& file, std::string_view mark);
/// Refuses to replace any other file.
void replaceOwnReport(const fs::path& file, const std::string& content, std::string_view mark);

/// Throws Refusal for a file named `reprise.json`.
void requireNotProjectFile(const fs::path& path);

/// Refuses to replace anything that is not a PNG.
void savePng(const fs::path& path, std::string_view bytes);

/// Whether `path` lies in `folder` once links are followed.
bool isInside(const fs::path& path, const fs::path& folder);

/// The folder of the log and leases, which only its owner can enter.
fs::path stateFolder();
/// A new folder that only its owner can enter.
fs::path makeTemporaryFolder();
fs::path makeTemporaryFolderIn(const fs::path& parent);
/// A folder for temporary files whose path is short and plain ASCII, whatever the user has set.
fs::path plainTemporaryRoot();
/// Makes a folder that only its owner can enter, and gives its path.
std::string makePrivateFolder(const fs::path& folder);

/// A temporary folder that is removed, with all that it holds, when this goes.
class TemporaryFolder {
public:
    TemporaryFolder() : path_(makeTemporaryFolder()) {}
    explicit TemporaryFolder(const fs::path& parent) : path_(makeTemporaryFolderIn(parent)) {}
    ~TemporaryFolder();
    TemporaryFolder(const TemporaryFolder&) = delete;
    TemporaryFolder& operator=(const TemporaryFolder&) = delete;

    const fs::path& path() const { return path_; }

private:
    fs::path path_;
};

} // namespace reprise
