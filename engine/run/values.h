#pragma once

#include "engine/app/driver.h"

#include <mutex>

namespace reprise {

/// What `${…}` stands for in the current run. Thread-safe.
class Values {
public:
    explicit Values(const Driver& driver) : driver_(driver) {}

    Variables all() const;
    Variables remembered() const;
    void remember(const std::string& name, const std::string& value);
    /// Forgets everything. An app that has just started keeps the `run.id` that it was started with.
    void startRun(bool appIsNew);

private:
    const Driver& driver_;
    mutable std::mutex mutex_;
    Variables remembered_;
    std::string runId_;
};

} // namespace reprise
