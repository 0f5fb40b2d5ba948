#include "engine/os/linux/sign_of_life.h"

#include "engine/os/files.h"
#include "engine/os/linux/descriptor.h"

#include <limits>

namespace reprise {
namespace {

int openStateFolder() {
    try {
        return open(stateFolder().c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    } catch (const std::exception&) {
        // Whatever stores the id says what is wrong with the folder.
        return -1;
    }
}

struct flock lockStandingFor(const std::string& id, short type) {
    // FNV-1a, because every build must choose the same byte.
    std::uint64_t hash = 0xcbf29ce484222325;
    for (const char letter : id)
        hash = (hash ^ static_cast<unsigned char>(letter)) * 0x100000001b3;
    struct flock lock {};
    lock.l_type = type;
    lock.l_whence = SEEK_SET;
    lock.l_start = static_cast<off_t>(hash % std::numeric_limits<off_t>::max());
    lock.l_len = 1;
    return lock;
}

} // namespace

bool leaveSignOfLife(const std::string& id) {
    Descriptor folder(openStateFolder());
    struct flock lock = lockStandingFor(id, F_RDLCK);
    if (fcntl(folder.get(), F_OFD_SETLK, &lock) != 0)
        return false;
    // Closing it would free the lock.
    folder.release();
    return true;
}

std::optional<bool> hasSignOfLife(const std::string& id) {
    const Descriptor folder(openStateFolder());
    struct flock lock = lockStandingFor(id, F_WRLCK);
    if (fcntl(folder.get(), F_OFD_GETLK, &lock) != 0)
        return std::nullopt;
    return lock.l_type != F_UNLCK;
}

} // namespace reprise
