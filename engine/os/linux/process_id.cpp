#include "engine/os/process_id.h"

#include "engine/os/linux/process_table.h"
#include "engine/os/linux/sign_of_life.h"

#include <sys/stat.h>
#include <unistd.h>

#include <fstream>
#include <mutex>
#include <sstream>

namespace reprise {
namespace {

constexpr const char* signOfLifeSuffix = "@locked";

/// An id is spelt PID@STARTED@BOOT@NAMESPACE, and then the suffix if it has left a sign of life.
struct ProcessIdParts {
    int pid = 0;
    std::string started;
    std::string boot;
    /// The first release wrote none. Such an id is taken to be of our namespace.
    std::string pidNamespace;
};

ProcessIdParts partsOfProcessId(const std::string& id) {
    ProcessIdParts parts{.pid = std::atoi(id.c_str())};
    std::istringstream text(id);
    std::string pid;
    for (std::string* part : {&pid, &parts.started, &parts.boot, &parts.pidNamespace})
        std::getline(text, *part, '@');
    return parts;
}

const std::string& thisBoot() {
    static const std::string boot = [] {
        std::string id;
        std::ifstream("/proc/sys/kernel/random/boot_id") >> id;
        return id.substr(0, 8);
    }();
    return boot;
}

std::string ownPidNamespace() {
    struct stat about {};
    return std::to_string(stat("/proc/self/ns/pid", &about) == 0 ? about.st_ino : 0);
}

std::optional<ProcessEntry> runningProcess(const std::string& id) {
    const auto pid = localPid(id);
    const auto entry = pid ? processEntryOfPid(*pid) : std::nullopt;
    if (!entry || entry->ended || std::to_string(entry->started) != partsOfProcessId(id).started)
        return std::nullopt;
    return entry;
}

} // namespace

std::string processId(int pid) {
    const auto entry = processEntryOfPid(pid);
    if (!entry || entry->ended)
        return {};
    return std::to_string(pid) + "@" + std::to_string(entry->started) + "@" + thisBoot() + "@" +
           ownPidNamespace();
}

std::string ownProcessId() {
    static std::mutex mutex;
    static std::string id;
    const std::lock_guard lock(mutex);
    // A fork finds its parent's id here.
    if (partsOfProcessId(id).pid != ownPid()) {
        id = processId(ownPid());
        if (!id.empty() && leaveSignOfLife(id + signOfLifeSuffix))
            id += signOfLifeSuffix;
    }
    return id;
}

int ownPid() {
    return getpid();
}

bool isRunning(const std::string& id) {
    if (id.empty())
        return false;
    if (localPid(id))
        return runningProcess(id).has_value();
    const auto sign = id.ends_with(signOfLifeSuffix) ? hasSignOfLife(id) : std::nullopt;
    return sign.value_or(partsOfProcessId(id).boot == thisBoot());
}

std::optional<int> localPid(const std::string& id) {
    const ProcessIdParts parts = partsOfProcessId(id);
    if (parts.boot != thisBoot() || (!parts.pidNamespace.empty() && parts.pidNamespace != ownPidNamespace()))
        return std::nullopt;
    return parts.pid;
}

std::string inFirstSpelling(const std::string& id) {
    const ProcessIdParts parts = partsOfProcessId(id);
    return std::to_string(parts.pid) + "@" + parts.started + "@" + parts.boot;
}

bool descendsFrom(const std::string& id, const std::string& ancestorId) {
    const auto ancestor = runningProcess(ancestorId);
    if (!ancestor)
        return false;
    for (auto entry = runningProcess(id); entry; entry = processEntryNumbered(entry->parent))
        if (entry->parent == ancestor->number)
            return true;
    return false;
}

} // namespace reprise
