#pragma once

#include "engine/base/cancellation.h"
#include "engine/os/files.h"

#include <memory>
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
    std::intptr_t handle_;
};

/// Notices files that are moved into a folder, from its construction on.
class FolderWatch {
public:
    explicit FolderWatch(const fs::path& folder);
    ~FolderWatch();
    FolderWatch(const FolderWatch&) = delete;
    FolderWatch& operator=(const FolderWatch&) = delete;

    /// Sleeps until a file is moved into the folder, one of the processes ends, or the time is up. It may
    /// return sooner. False if the caller has cancelled.
    bool wait(const std::vector<std::string>& processIds, std::chrono::milliseconds timeout,
              const Cancelled& cancelled);

private:
    struct Native;
    std::unique_ptr<Native> native_;
};

} // namespace reprise
