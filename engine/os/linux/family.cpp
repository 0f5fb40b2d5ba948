#include "engine/os/linux/family.h"

#include "engine/os/linux/process_title.h"
#include "engine/os/random.h"

#include <dirent.h>
#include <sys/wait.h>

#include <csignal>
#include <cstring>

// The guard is a fork of a process with threads, so what it calls may not allocate.
namespace reprise {
namespace {

constexpr const char* familyVariable = "REPRISE_RUN";

bool hasAssignment(int procFolder, const char* process, std::string_view assignment) {
    const Descriptor folder(openat(procFolder, process, O_RDONLY | O_DIRECTORY | O_CLOEXEC));
    const Descriptor file(openat(folder.get(), "environ", O_RDONLY | O_CLOEXEC));
    std::array<char, 16384> bytes;
    // Each read overlaps the one before, so that the assignment is never cut in two.
    for (off_t at = 0;; at += static_cast<off_t>(bytes.size() - assignment.size())) {
        const ssize_t count = pread(file.get(), bytes.data(), bytes.size(), at);
        if (count > 0 && memmem(bytes.data(), count, assignment.data(), assignment.size()))
            return true;
        if (count < std::ssize(bytes))
            return false;
    }
}

/// False if there is none.
bool killEachWith(std::string_view assignment) {
    const Descriptor procFolder(open("/proc", O_RDONLY | O_DIRECTORY | O_CLOEXEC));
    alignas(dirent64) std::array<char, 8192> entries;
    bool found = false;
    for (ssize_t size = 0; (size = getdents64(procFolder.get(), entries.data(), entries.size())) > 0;) {
        for (ssize_t at = 0; at < size;) {
            const auto* entry = reinterpret_cast<const dirent64*>(entries.data() + at);
            at += entry->d_reclen;
            const int pid = std::atoi(entry->d_name);
            if (pid > 0 && hasAssignment(procFolder.get(), entry->d_name, assignment)) {
                kill(pid, SIGKILL);
                found = true;
            }
        }
    }
    return found;
}

[[noreturn]] void guardFamily(const Family& family, int group, int lifeline) {
    // It must not keep the host's port, locks, output or folder in use.
    closeFilesExcept(std::array{lifeline});
    [[maybe_unused]] const int moved = chdir("/");
    char byte = 0;
    while (read(lifeline, &byte, 1) < 0 && errno == EINTR) {
    }
    kill(-group, SIGKILL);
    family.killMembers();
    _exit(0);
}

} // namespace

Family::Family() : id_(randomHex(8)), assignment_(std::string(familyVariable) + "=" + id_ + '\0') {}

void Family::mark(Environment& environment) const {
    environment[familyVariable] = id_;
}

void Family::killMembers() const {
    // They may fork meanwhile, so this goes on until none is found. A dying process soon has no environment.
    for (int round = 0; round < 200 && killEachWith(assignment_); ++round)
        usleep(1000);
}

FamilyGuard::FamilyGuard(const Family& family, int group) {
    Pipe lifeline;
    const ProcessTitle title("family-guard");
    pid_ = fork();
    if (pid_ < 0)
        throw std::system_error(errno, std::generic_category());
    if (pid_ == 0) {
        // Out of our session, it survives a signal to our process group.
        setsid();
        title.apply();
        guardFamily(family, group, lifeline.readEnd.get());
    }
    lifeline_.reset(lifeline.writeEnd.release());
}

FamilyGuard::~FamilyGuard() {
    kill(pid_, SIGKILL);
    while (waitpid(pid_, nullptr, 0) < 0 && errno == EINTR) {
    }
}

} // namespace reprise
