#pragma once

#include <string>
#include <vector>

namespace reprise {

/// A running process that an app has started, directly or not.
struct StartedProcess {
    /// No later process has the same.
    std::string id;
    std::string name;
    /// It is not waiting for anything but a processor or the disk.
    bool isBusy = false;
    bool hasQtGui = false;
};

/// What the process `app`, which we have started, has started. One that has been detached is known by `mark`
/// in its environment, or by printing into the same pipe. The processes `except` are left out.
std::vector<StartedProcess> processesStartedBy(int app, const std::string& mark,
                                               const std::vector<int>& except);

/// Whether its main thread is waiting for something, such as the end of another process.
bool isAsleep(int pid);

} // namespace reprise
