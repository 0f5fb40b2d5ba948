#include "engine/os/files.h"

#include "formats/base/refusal.h"
#include "formats/base/text.h"
#include "formats/files/project_commands.h"

#include <cstring>
#include <fstream>

namespace reprise {

std::string readFile(const fs::path& path) {
    std::error_code error;
    const auto size = fs::file_size(path, error);
    if (error)
        throw badInput("cannot read " + path.string() + ": " + error.message() + ".");
    if (size > largestFile)
        throw badInput("cannot read " + path.string() + ": it is larger than " + largestFileText + ".");
    std::ifstream file(path, std::ios::binary);
    if (!file)
        throw badInput("cannot read " + path.string() + ": " + std::strerror(errno) + ".");
    return {std::istreambuf_iterator<char>(file), {}};
}

bool isOwnReport(const fs::path& file, std::string_view mark) {
    // A page with many pictures may be too large to read whole.
    std::string start(std::size_t{1} << 20, '\0');
    std::ifstream(file, std::ios::binary).read(start.data(), std::ssize(start));
    return start.find(mark) != std::string::npos;
}

void replaceOwnReport(const fs::path& file, const std::string& content, std::string_view mark) {
    if (fs::exists(file) && !isOwnReport(file, mark))
        throw storageError(file.string() + " is not a report of Reprise, so it is left alone.");
    writeAtomically(file, content, Existing::Replace);
}

void requireNotProjectFile(const fs::path& path) {
    if (lowered(path.filename().string()) == projectFileName)
        throw badInput(std::string("Reprise writes no file named ") + projectFileName +
                       ", because that is where a project's commands stand. Choose another name.");
}

void savePng(const fs::path& path, std::string_view bytes) {
    requireNotProjectFile(path);
    if (writeAtomically(path, bytes, Existing::Keep))
        return;
    if (!fs::is_regular_file(fs::symlink_status(path)) || !readFile(path).starts_with("\x89PNG\r\n\x1a\n"))
        throw badInput(path.string() + " exists and is not a PNG, so it is left alone. Choose another name.");
    writeAtomically(path, bytes, Existing::Replace);
}

bool isInside(const fs::path& path, const fs::path& folder) {
    std::error_code error;
    const fs::path way = fs::relative(fs::absolute(path), fs::absolute(folder), error);
    return !error && !way.empty() && *way.begin() != "..";
}

fs::path makeTemporaryFolder() {
    // A socket's path holds about a hundred bytes.
    std::error_code error;
    const fs::path base = fs::temp_directory_path(error);
    return makeTemporaryFolderIn(error || base.string().size() > 60 ? plainTemporaryRoot() : base);
}

std::string makePrivateFolder(const fs::path& folder) {
    fs::create_directories(folder);
    fs::permissions(folder, fs::perms::owner_all);
    return folder.string();
}

TemporaryFolder::~TemporaryFolder() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
}

} // namespace reprise
