#include "engine/os/linux/descendants.h"

#include "engine/os/linux/process_table.h"

#include <sys/prctl.h>
#include <sys/wait.h>

#include <algorithm>
#include <csignal>
#include <iostream>
#include <set>
#include <thread>

namespace reprise {
namespace {

/// False if this process has no child left.
bool reapEndedChildren() {
    int reaped = 0;
    do
        reaped = waitpid(-1, nullptr, WNOHANG | __WALL);
    while (reaped > 0);
    return reaped == 0;
}

/// True if none is left that we can end.
bool killEach(const std::vector<ProcessEntry>& processes) {
    std::vector<int> unreachable;
    bool killedAny = false;
    // Children go first, so that a nested `lease run` outlasts its own tree.
    for (auto process = processes.rbegin(); process != processes.rend(); ++process) {
        if (sendSignal(*process, SIGKILL))
            killedAny = killedAny || !process->ended;
        else if (errno == EPERM)
            unreachable.push_back(process->number);
    }
    if (killedAny || unreachable.empty())
        return false;
    for (const int number : unreachable)
        std::cerr << "reprise: process " << number << " runs as another user, and is left running.\n";
    return true;
}

} // namespace

void adoptOrphans() {
    prctl(PR_SET_CHILD_SUBREAPER, 1);
}

void endDescendants(std::chrono::milliseconds grace, const std::vector<int>& spared) {
    const auto deadline = std::chrono::steady_clock::now() + grace;
    const int self = ownProcessEntry().value_or(ProcessEntry()).number;
    std::set<int> asked;
    // A look at /proc can miss a process that is forking, but the kernel knows whether we have children.
    for (bool isFirstRound = true; reapEndedChildren(); isFirstRound = false) {
        const auto left = ownDescendants(spared);
        if (left.empty() && (!spared.empty() || self == 0))
            return;
        // What a process starts in order to clean up is not disturbed, unless it is orphaned.
        for (const ProcessEntry& process : left)
            if ((isFirstRound || process.parent == self) && asked.insert(process.number).second) {
                sendSignal(process, SIGTERM);
                sendSignal(process, SIGCONT);
            }
        if (std::chrono::steady_clock::now() >= deadline && killEach(left))
            return;
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
}

} // namespace reprise
