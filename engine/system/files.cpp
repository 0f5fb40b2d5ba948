#include "engine/system/files.h"

#include "engine/system/process_id.h"
#include "formats/refusal.h"

#include <boost/beast/core/detail/base64.hpp>

#include <cstring>
#include <fcntl.h>
#include <fstream>
#include <sys/stat.h>
#include <unistd.h>

namespace reprise {
namespace {

Refusal cannotWrite(const fs::path& path, const std::string& why) {
    return storageError("cannot write " + path.string() + ": " + why + ". Nothing was changed.");
}

bool writeAll(int file, std::string_view bytes) {
    while (!bytes.empty()) {
        const ssize_t count = write(file, bytes.data(), bytes.size());
        if (count < 0 && errno != EINTR)
            return false;
        bytes.remove_prefix(static_cast<std::size_t>(std::max<ssize_t>(count, 0)));
    }
    return fsync(file) == 0;
}

void syncFolder(const fs::path& folder) {
    if (const int handle = open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC); handle >= 0) {
        fsync(handle);
        close(handle);
    }
}

bool moveIfAbsent(const fs::path& from, const fs::path& to) {
    if (renameat2(AT_FDCWD, from.c_str(), AT_FDCWD, to.c_str(), RENAME_NOREPLACE) == 0)
        return true;
    // Some file systems lack that flag. A link fails on an existing file too.
    return errno == EINVAL && link(from.c_str(), to.c_str()) == 0;
}

} // namespace

std::string readFile(const fs::path& path) {
    std::error_code error;
    const auto size = fs::file_size(path, error);
    if (error)
        throw badInput("cannot read " + path.string() + ": " + error.message() + ".");
    if (size > largestFile)
        throw badInput("cannot read " + path.string() + ": it is larger than 32 MB.");
    std::ifstream file(path, std::ios::binary);
    if (!file)
        throw badInput("cannot read " + path.string() + ": " + std::strerror(errno) + ".");
    return {std::istreambuf_iterator<char>(file), {}};
}

bool writeAtomically(const fs::path& path, std::string_view bytes, Existing existing) {
    const fs::path folder = fs::absolute(path).parent_path();
    std::error_code error;
    fs::create_directories(folder, error);
    if (error)
        throw cannotWrite(path, error.message());
    const fs::path draft = folder / (".reprise-" + randomHex(8) + ".tmp");
    const int file = open(draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (file < 0)
        throw cannotWrite(path, std::strerror(errno));
    const bool done =
        writeAll(file, bytes) && (existing == Existing::Replace ? rename(draft.c_str(), path.c_str()) == 0
                                                                : moveIfAbsent(draft, path));
    const int cause = errno;
    close(file);
    unlink(draft.c_str());
    if (!done && cause != EEXIST)
        throw cannotWrite(path, std::strerror(cause));
    syncFolder(folder);
    return done;
}

void savePng(const fs::path& path, std::string_view bytes) {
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

fs::path stateFolder() {
    const auto variable = [](const char* name) {
        return fs::path(std::getenv(name) ? std::getenv(name) : "");
    };
    fs::path folder = variable("REPRISE_STATE_DIR");
    if (folder.empty() && variable("XDG_STATE_HOME").is_absolute())
        folder = variable("XDG_STATE_HOME") / "reprise";
    if (folder.empty() && !variable("HOME").empty())
        folder = variable("HOME") / ".local/state/reprise";
    if (folder.empty())
        throw storageError("there is no place for the log. Set HOME or REPRISE_STATE_DIR.");
    std::error_code error;
    fs::create_directories(folder, error);
    struct stat status {};
    if (error || stat(folder.c_str(), &status) != 0)
        throw storageError("cannot make the state folder " + folder.string() + ": " + error.message() +
                           ". Set REPRISE_STATE_DIR to a folder that you can write to.");
    // Closing a folder such as /tmp to everyone else would break the machine.
    const bool shared = status.st_uid != geteuid() || (status.st_mode & S_ISVTX) != 0;
    if (shared || ((status.st_mode & 077) != 0 && chmod(folder.c_str(), 0700) != 0))
        throw storageError("the state folder " + folder.string() +
                           " is not yours alone. Set REPRISE_STATE_DIR to a folder of your own.");
    return fs::absolute(folder);
}

fs::path makeTemporaryFolder() {
    // A socket's path holds about a hundred bytes.
    std::error_code error;
    const fs::path base = fs::temp_directory_path(error);
    return makeTemporaryFolderIn(error || base.string().size() > 60 ? "/tmp" : base);
}

fs::path makeTemporaryFolderIn(const fs::path& parent) {
    std::string name = (parent / "reprise-XXXXXX").string();
    if (!mkdtemp(name.data()))
        throw cannotWrite(name, std::strerror(errno));
    return fs::canonical(name);
}

std::string toBase64(std::string_view bytes) {
    namespace base64 = boost::beast::detail::base64;
    std::string text(base64::encoded_size(bytes.size()), '\0');
    text.resize(base64::encode(text.data(), bytes.data(), bytes.size()));
    return text;
}

std::string fromBase64(std::string_view text) {
    namespace base64 = boost::beast::detail::base64;
    std::string bytes(base64::decoded_size(text.size()) + 3, '\0');
    bytes.resize(base64::decode(bytes.data(), text.data(), text.size()).first);
    return bytes;
}

} // namespace reprise
