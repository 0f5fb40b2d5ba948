#include "engine/os/files.h"
#include "engine/os/environment.h"
#include "engine/os/linux/descriptor.h"
#include "engine/os/random.h"
#include "formats/base/refusal.h"

#include <sys/stat.h>

#include <cstring>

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
    const Descriptor handle(open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
    fsync(handle.get());
}

bool moveIfAbsent(const fs::path& from, const fs::path& to) {
    if (renameat2(AT_FDCWD, from.c_str(), AT_FDCWD, to.c_str(), RENAME_NOREPLACE) == 0)
        return true;
    // Some file systems lack that flag. A link fails on an existing file too.
    return errno == EINVAL && link(from.c_str(), to.c_str()) == 0;
}

} // namespace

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
    // A file that its owner keeps private stays so. A file system without modes may refuse that.
    if (struct stat old{}; existing == Existing::Replace && stat(path.c_str(), &old) == 0)
        std::ignore = fchmod(file, old.st_mode & ACCESSPERMS);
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

fs::path stateFolder() {
    fs::path folder = environmentVariable("REPRISE_STATE_DIR");
    if (const fs::path state = environmentVariable("XDG_STATE_HOME"); folder.empty() && state.is_absolute())
        folder = state / "reprise";
    if (const fs::path home = environmentVariable("HOME"); folder.empty() && !home.empty())
        folder = home / ".local/state/reprise";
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

fs::path plainTemporaryRoot() {
    return "/tmp";
}

fs::path makeTemporaryFolderIn(const fs::path& parent) {
    std::string name = (parent / "reprise-XXXXXX").string();
    if (!mkdtemp(name.data()))
        throw cannotWrite(name, std::strerror(errno));
    return fs::canonical(name);
}

} // namespace reprise
