#pragma once

#include "engine/explore/faults.h"
#include "formats/files/entry.h"

#include <mutex>

namespace reprise {

/// What the app showed before a step.
struct WalkedScreen {
    /// Equal for what looks like one screen. Empty for a step of the test that the walk started with.
    std::string key;
    /// Of the front window: a Window, a Dialog or a Popup.
    Role role = Role::Window;
};

struct WalkedStep {
    Entry entry;
    WalkedScreen screen;
};

/// The steps from the start of an app to a fault.
struct WayToFault {
    std::size_t start = 0;
    std::vector<WalkedStep> steps;
};

struct MergedFault {
    SeenFault fault;
    std::size_t timesSeen = 0;
    /// The shortest few, shortest first.
    std::vector<WayToFault> ways;
};

/// The faults of all walks, with those of one cause merged. Thread-safe.
class Sightings {
public:
    void add(const SeenFault& fault, const WayToFault& way);
    bool knows(const SeenFault& fault) const;
    /// Whether a way of this length would be kept.
    bool wants(const SeenFault& fault, std::size_t steps) const;
    std::size_t size() const;
    /// In the order in which they were first seen.
    std::vector<MergedFault> all() const;

private:
    mutable std::mutex mutex_;
    std::vector<MergedFault> faults_;
};

} // namespace reprise
