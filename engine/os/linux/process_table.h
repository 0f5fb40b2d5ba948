#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace reprise {

/// A process as /proc shows it. Its numbers are our pids only if /proc was mounted for our PID namespace.
struct ProcessEntry {
    int number = 0;
    int parent = 0;
    /// It only waits to be reaped.
    bool ended = false;
    /// Its main thread is computing, waits for a processor, or waits for the disk.
    bool isBusy = false;
    std::uint64_t started = 0;
    /// Where its command line lies in its memory.
    std::uintptr_t argumentsBegin = 0;
    std::uintptr_t argumentsEnd = 0;
};

std::optional<ProcessEntry> ownProcessEntry();
std::optional<ProcessEntry> processEntryNumbered(int number);
std::optional<ProcessEntry> processEntryOfPid(int pid);
std::vector<ProcessEntry> allProcessEntries();
/// Parents come before their children. It leaves out the processes with these numbers, and all below them.
std::vector<ProcessEntry> ownDescendants(const std::vector<int>& spared);
/// False, with errno set, if the signal was not sent.
bool sendSignal(const ProcessEntry& process, int signal);

} // namespace reprise
