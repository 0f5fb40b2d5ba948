#include "engine/os/started_processes.h"

#include "engine/os/files.h"
#include "engine/os/linux/process_table.h"

#include <algorithm>
#include <fstream>
#include <set>
#include <sstream>

namespace reprise {
namespace {

fs::path procFolderOf(const ProcessEntry& process) {
    return "/proc/" + std::to_string(process.number);
}

std::string procFileOf(const ProcessEntry& process, const char* name) {
    std::ostringstream content;
    content << std::ifstream(procFolderOf(process) / name).rdbuf();
    return content.str();
}

/// Empty unless its standard error is a pipe.
std::string errorPipeOf(const ProcessEntry& process) {
    std::error_code error;
    const std::string file = fs::read_symlink(procFolderOf(process) / "fd/2", error);
    return file.starts_with("pipe:") ? file : std::string();
}

StartedProcess describeStarted(const ProcessEntry& process) {
    const std::string name = procFileOf(process, "comm");
    const std::string maps = procFileOf(process, "maps");
    return {.id = std::to_string(process.number) + "@" + std::to_string(process.started),
            .name = name.substr(0, name.find('\n')),
            .isBusy = process.isBusy,
            .hasQtGui =
                maps.find("libQt6Gui") != std::string::npos || maps.find("libQt5Gui") != std::string::npos};
}

} // namespace

std::vector<StartedProcess> processesStartedBy(int app, const std::string& mark,
                                               const std::vector<int>& except) {
    const std::optional<ProcessEntry> self = ownProcessEntry();
    const std::optional<ProcessEntry> root = processEntryOfPid(app);
    const std::string pipe = root ? errorPipeOf(*root) : std::string();
    std::set<int> family;
    std::set<int> leftOut;
    if (root)
        family = leftOut = {root->number};
    for (const int pid : except)
        if (const auto entry = processEntryOfPid(pid))
            leftOut.insert(entry->number);

    std::vector<ProcessEntry> all = allProcessEntries();
    std::erase_if(
        all, [&](const ProcessEntry& each) { return each.ended || !self || each.started < self->started; });
    std::ranges::stable_sort(all, {}, &ProcessEntry::started);
    std::vector<StartedProcess> started;
    for (const ProcessEntry& process : all) {
        if (!family.contains(process.parent) && (pipe.empty() || errorPipeOf(process) != pipe) &&
            procFileOf(process, "environ").find(mark) == std::string::npos)
            continue;
        family.insert(process.number);
        if (!leftOut.contains(process.number))
            started.push_back(describeStarted(process));
    }
    return started;
}

bool isAsleep(int pid) {
    const std::optional<ProcessEntry> entry = processEntryOfPid(pid);
    return entry && !entry->ended && !entry->isBusy;
}

} // namespace reprise
