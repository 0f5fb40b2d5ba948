#include "engine/os/linux/process_table.h"

#include "engine/os/files.h"
#include "engine/os/linux/descriptor.h"

#include <sys/syscall.h>

#include <algorithm>
#include <csignal>
#include <fstream>
#include <map>
#include <sstream>

namespace reprise {
namespace {

std::optional<ProcessEntry> readProcessEntry(const std::string& folder) {
    // The name, in brackets, may hold anything, even a line break.
    std::string text;
    std::getline(std::ifstream("/proc/" + folder + "/stat"), text, '\0');
    std::istringstream fields(text.substr(text.rfind(')') + 1));
    const auto skip = [&fields](int count) {
        for (std::string field; count > 0; --count)
            fields >> field;
    };
    ProcessEntry entry{.number = std::atoi(text.c_str())};
    char state = 0;
    fields >> state >> entry.parent;
    skip(17);
    fields >> entry.started;
    if (!fields)
        return std::nullopt;
    entry.ended = state == 'Z' || state == 'X';
    entry.isBusy = state == 'R' || state == 'D';
    skip(25);
    fields >> entry.argumentsBegin >> entry.argumentsEnd;
    return entry;
}

/// It does not after `unshare --pid` without `--mount-proc`. Then it lists a pid for each namespace.
bool procShowsOurPids() {
    std::ifstream status("/proc/self/status");
    for (std::string line; std::getline(status, line);)
        if (line.starts_with("NSpid:"))
            return std::ranges::count(line, '\t') == 1;
    return true;
}

} // namespace

std::optional<ProcessEntry> ownProcessEntry() {
    return readProcessEntry("self");
}

std::optional<ProcessEntry> processEntryNumbered(int number) {
    return readProcessEntry(std::to_string(number));
}

std::optional<ProcessEntry> processEntryOfPid(int pid) {
    static const bool pidsAreNumbers = procShowsOurPids();
    if (pidsAreNumbers)
        return processEntryNumbered(pid);
    const Descriptor process(static_cast<int>(syscall(SYS_pidfd_open, pid, 0)));
    std::ifstream about("/proc/self/fdinfo/" + std::to_string(process.get()));
    for (std::string word; about >> word;)
        if (int number = 0; word == "Pid:" && about >> number)
            return processEntryNumbered(number);
    return std::nullopt;
}

std::vector<ProcessEntry> allProcessEntries() {
    std::vector<ProcessEntry> entries;
    std::error_code error;
    for (const auto& folder : fs::directory_iterator("/proc", error)) {
        const int number = std::atoi(folder.path().filename().c_str());
        if (const auto entry = number > 0 ? processEntryNumbered(number) : std::nullopt)
            entries.push_back(*entry);
    }
    return entries;
}

std::vector<ProcessEntry> ownDescendants(const std::vector<int>& spared) {
    const auto self = ownProcessEntry();
    if (!self)
        return {};
    std::map<int, std::vector<ProcessEntry>> childrenOf;
    for (const ProcessEntry& entry : allProcessEntries())
        if (std::ranges::find(spared, entry.number) == spared.end())
            childrenOf[entry.parent].push_back(entry);
    std::vector<ProcessEntry> found = std::exchange(childrenOf[self->number], {});
    for (std::size_t next = 0; next < found.size(); ++next) {
        const auto children = std::exchange(childrenOf[found[next].number], {});
        found.insert(found.end(), children.begin(), children.end());
    }
    return found;
}

bool sendSignal(const ProcessEntry& process, int signal) {
    // The open folder stands for one process, even if its number goes to another.
    const Descriptor folder(
        open(("/proc/" + std::to_string(process.number)).c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
    const auto now = processEntryNumbered(process.number);
    if (!now || now->started != process.started) {
        errno = ESRCH;
        return false;
    }
    if (syscall(SYS_pidfd_send_signal, folder.get(), signal, nullptr, 0) == 0)
        return true;
    // Old kernels and some sandboxes lack that call.
    return errno != ESRCH && procShowsOurPids() && kill(process.number, signal) == 0;
}

} // namespace reprise
