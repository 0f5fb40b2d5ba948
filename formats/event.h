#pragma once

#include "formats/entry.h"

#include <variant>

namespace reprise {

/// Positions in events count from 0.
namespace events {

/// Opens a recording. `purpose` is "record", or "run" for a test being run; `host` identifies a process.
struct Started {
    std::string purpose;
    std::string host;
    std::string projectFolder;
    std::string testsFolder;
    TestHeader header;
};
/// A host takes the recording up again.
struct Resumed {
    std::string host;
};
struct Stopped {};
struct Loaded {
    std::string file;
    std::string digest;
    Test test;
};
struct Inserted {
    std::size_t at = 0;
    Entry entry;
};
struct CheckAdded {
    std::size_t at = 0;
    json::object check;
    bool leavesDialog = false;
    json::object fingerprints;
};
struct Edited {
    std::size_t at = 0;
    json::object step;
};
struct Deleted {
    std::size_t at = 0;
    std::size_t count = 1;
};
struct Moved {
    std::size_t from = 0;
    std::size_t to = 0;
};
/// An empty `say` ungroups.
struct Grouped {
    std::size_t at = 0;
    std::size_t count = 1;
    std::string say;
};
/// Several changes that are made and undone as one: `entries` replace the `count` steps from `at`.
struct Rewritten {
    std::size_t at = 0;
    std::size_t count = 0;
    std::vector<Entry> entries;
    /// "linked", "unlinked", "unique", "defined" or "repaired".
    std::string why;
    /// For the history.
    std::string what;
};
struct Undone {};
struct Restored {
    std::int64_t rev = 0;
    std::vector<Entry> entries;
};
struct Exported {
    std::string file;
    std::string digest;
};
/// The outcome of replaying one step.
struct Replayed {
    std::size_t at = 0;
    json::object result;
};
/// Something that happened and changes no recording, such as a failed step or the end of a run.
struct Noted {
    std::string kind;
    json::object details;
};

} // namespace events

using Change = std::variant<events::Started, events::Resumed, events::Stopped, events::Loaded,
                            events::Inserted, events::CheckAdded, events::Edited, events::Deleted,
                            events::Moved, events::Grouped, events::Undone, events::Restored,
                            events::Exported, events::Replayed, events::Noted, events::Rewritten>;

struct Event {
    std::int64_t seq = 0;
    /// Milliseconds since 1970.
    std::int64_t time = 0;
    std::string actor;
    /// 0 for an event that belongs to no recording.
    std::int64_t recording = 0;
    Change change;
};

struct StoredChange {
    std::string kind;
    json::object payload;
};

StoredChange encodeChange(const Change& change);
Change decodeChange(const StoredChange& stored);

template <class... Visitors>
struct Overloaded : Visitors... {
    using Visitors::operator()...;
};
template <class... Visitors>
Overloaded(Visitors...) -> Overloaded<Visitors...>;

} // namespace reprise
