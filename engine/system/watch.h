#pragma once

#include "engine/system/files.h"

#include <chrono>
#include <functional>
#include <vector>

namespace reprise {

/// Keeps other processes and threads out while it lives. The system frees it if this process is killed.
class FolderLock {
public:
    explicit FolderLock(const fs::path& folder);
    ~FolderLock();
    FolderLock(const FolderLock&) = delete;
    FolderLock& operator=(const FolderLock&) = delete;

private:
    int handle_;
};

class FolderWatch {
public:
    explicit FolderWatch(const fs::path& folder);
    ~FolderWatch();
    FolderWatch(const FolderWatch&) = delete;
    FolderWatch& operator=(const FolderWatch&) = delete;

    /// Sleeps until a file is moved into the folder, one of the processes ends, or the time is up.
    /// False if `cancelled` came first.
    bool wait(const std::vector<std::string>& processes, std::chrono::milliseconds most,
              const std::function<bool()>& cancelled) const;

private:
    int handle_;
};

} // namespace reprise
