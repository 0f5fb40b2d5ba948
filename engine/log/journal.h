#pragma once

#include "engine/log/event_log.h"
#include "engine/log/recording.h"
#include "formats/base/refusal.h"
#include "formats/model/step_place.h"

#include <deque>
#include <mutex>

namespace reprise {

/// What the refusal of a stale revision ends with.
constexpr const char* staleRevisionAdvice = "List the steps and try again.";

/// The live recording: the fold of its events, kept up to date as each one is appended. Thread-safe.
///
/// Input cannot be taken back. So what tells of it waits here while the log fails, and is stored before any
/// other change.
class Journal {
public:
    /// `opening` is the first event of every recording that this journal starts.
    Journal(EventLog& log, events::Started opening, std::function<void()> onChange = {});
    ~Journal();
    Journal(const Journal&) = delete;
    Journal& operator=(const Journal&) = delete;

    /// For the recordings that start from now on.
    void setWorld(const World& world);

    /// Call it before sending input. Throws Refusal unless the log can take an event.
    void requireWritable();
    /// Appends a note of something that has happened. If the log fails, the note waits, and this gives the
    /// reason.
    [[nodiscard]] std::optional<Refusal> note(Actor actor, Change change);

    /// Makes a change from the recording as it is now. Nothing else can come between the two.
    using Decide = std::function<Change(const Recording&)>;
    /// Refuses with CONFLICT, saying who changed what, if `rev` is given and is no longer the revision.
    std::int64_t edit(Actor actor, std::optional<std::int64_t> rev, const Decide& decide);
    void append(Actor actor, Change change);

    /// Adds a step after the steps so far, if the recording is open. A sole check is added to the last of
    /// those. If the log fails this throws Refusal, and a step that acts waits.
    std::optional<StepPlace> join(const Entry& entry);

    /// Finishes the current recording and opens a new one.
    void start(Actor actor);
    /// Finishes the current recording. The next step opens a new one.
    void clear(Actor actor);
    void stop(Actor actor);
    /// With `before`, new steps join before the step at that position.
    void resume(Actor actor, std::optional<std::size_t> before = {});
    /// Takes over a recording from the log whose host has gone.
    void adopt(Actor actor, std::int64_t id);

    template <class Reader>
    auto read(const Reader& reader) const {
        const std::lock_guard lock(mutex_);
        return reader(recording_);
    }
    std::vector<Event> events() const;
    std::vector<Event> eventsBesideSteps() const;

    struct Abandoned {
        std::int64_t id;
        std::size_t steps;
        std::int64_t startedAt;
    };
    /// The newest unfinished recording that a dead host of the same app left behind.
    std::optional<Abandoned> abandoned() const;

private:
    /// Another host's recording, as it was after `lastEvent`.
    struct Other {
        std::int64_t lastEvent = 0;
        std::string host;
        std::size_t unfinishedSteps = 0;
    };
    struct Note {
        Actor actor;
        Change change;
    };
    void storeWaiting();
    std::optional<StepPlace> addNext(const Entry& entry);
    /// It leaves the change as it is if the log fails.
    void commit(Actor actor, Change&& change);
    void finish(Actor actor);
    void notify() const;

    EventLog& log_;
    events::Started opening_;
    std::function<void()> onChange_;
    mutable std::mutex mutex_;
    Recording recording_;
    /// Oldest first.
    std::deque<std::variant<Entry, Note>> waiting_;
    mutable std::mutex othersMutex_;
    mutable std::map<std::int64_t, Other> others_;
};

} // namespace reprise
