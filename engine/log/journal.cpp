#include "engine/log/journal.h"

#include "engine/log/history.h"
#include "engine/os/process_id.h"
#include "formats/base/refusal.h"
#include "formats/base/text.h"

namespace reprise {
namespace {

Refusal staleRevision(std::span<const Event> events, std::int64_t given, std::int64_t current) {
    std::vector<std::string> since;
    for (const auto& item : listHistory(events))
        if (item.edit && item.rev > std::max(given, current - 5))
            since.push_back("the " + nameOf(item.actor) + " " + item.what);
    return conflict("rev " + std::to_string(given) + " is stale: the recording is at rev " +
                    std::to_string(current) + ". " +
                    (since.empty() ? "" : "Since then " + joined(since, "; ") + ". ") + staleRevisionAdvice);
}

bool finishes(const Change& change) {
    return std::holds_alternative<events::Stopped>(change) ||
           std::holds_alternative<events::Exported>(change) || std::holds_alternative<events::Loaded>(change);
}

bool mayChangeState(const Change& change) {
    return !isNote(change);
}

} // namespace

Journal::Journal(EventLog& log, events::Started opening, std::function<void()> onChange)
    : log_(log), opening_(std::move(opening)), onChange_(std::move(onChange)) {}

Journal::~Journal() {
    try {
        storeWaiting();
    } catch (const std::exception&) {
        // Whoever made these was told that the log had failed.
    }
}

void Journal::storeWaiting() {
    for (; !waiting_.empty(); waiting_.pop_front()) {
        if (auto* kept = std::get_if<Note>(&waiting_.front()))
            commit(kept->actor, std::move(kept->change));
        else
            addNext(std::get<Entry>(waiting_.front()));
    }
}

void Journal::setWorld(const World& world) {
    const std::lock_guard lock(mutex_);
    opening_.header.world = world;
}

void Journal::requireWritable() {
    std::unique_lock lock(mutex_);
    const bool wasBehind = !waiting_.empty();
    storeWaiting();
    lock.unlock();
    if (wasBehind)
        notify();
    log_.requireWritable();
}

std::optional<Refusal> Journal::note(Actor actor, Change change) {
    try {
        const std::lock_guard lock(mutex_);
        waiting_.emplace_back(Note{actor, std::move(change)});
        storeWaiting();
    } catch (const Refusal& refusal) {
        return refusal;
    }
    notify();
    return std::nullopt;
}

void Journal::commit(Actor actor, Change&& change) {
    requireApplicable(recording_, change);
    if (recording_.id == 0 && (changesSteps(change) || tellsOfLostInput(change)))
        apply(recording_, log_.start(actor, opening_));
    apply(recording_, log_.append(actor, recording_.id, std::move(change)));
}

void Journal::notify() const {
    if (onChange_)
        onChange_();
}

std::int64_t Journal::edit(Actor actor, std::optional<std::int64_t> rev, const Decide& decide) {
    std::unique_lock lock(mutex_);
    storeWaiting();
    if (rev && *rev != recording_.rev)
        throw staleRevision(recording_.id == 0 ? std::vector<Event>() : log_.eventsOf(recording_.id), *rev,
                            recording_.rev);
    commit(actor, decide(recording_));
    const std::int64_t now = recording_.rev;
    lock.unlock();
    notify();
    return now;
}

void Journal::append(Actor actor, Change change) {
    edit(actor, std::nullopt, [&](const Recording&) { return std::move(change); });
}

std::optional<StepPlace> Journal::addNext(const Entry& entry) {
    if (recording_.id != 0 && !recording_.open)
        return std::nullopt;
    const std::size_t count = recording_.stepsSoFar().size();
    StepPlace place{count};
    if (const Check* check = entry.step.soleCheck(); check && count > 0) {
        place = {count - 1, recording_.stepsSoFar().back().step.checks.size()};
        commit(entry.author, events::CheckAdded{place.step, *check, entry.leavesDialog, entry.fingerprints});
    } else {
        commit(entry.author, events::Inserted{count, entry});
    }
    return place;
}

std::optional<StepPlace> Journal::join(const Entry& entry) {
    std::unique_lock lock(mutex_);
    std::optional<StepPlace> place;
    try {
        storeWaiting();
        place = addNext(entry);
    } catch (const Refusal&) {
        if (entry.step.acts())
            waiting_.emplace_back(entry);
        throw;
    }
    lock.unlock();
    if (place)
        notify();
    return place;
}

void Journal::finish(Actor actor) {
    storeWaiting();
    if (!recording_.open)
        return;
    commit(actor, events::Stopped{});
    log_.sync();
}

void Journal::start(Actor actor) {
    {
        const std::lock_guard lock(mutex_);
        finish(actor);
        apply(recording_, log_.start(actor, opening_));
    }
    notify();
}

void Journal::clear(Actor actor) {
    {
        const std::lock_guard lock(mutex_);
        finish(actor);
        recording_ = {};
    }
    notify();
}

void Journal::stop(Actor actor) {
    {
        const std::lock_guard lock(mutex_);
        storeWaiting();
        if (recording_.id == 0)
            apply(recording_, log_.start(actor, opening_));
        finish(actor);
    }
    notify();
}

void Journal::resume(Actor actor, std::optional<std::size_t> before) {
    {
        const std::lock_guard lock(mutex_);
        storeWaiting();
        if (recording_.id == 0)
            apply(recording_, log_.start(actor, opening_));
        else if (!recording_.open || before || recording_.isRedoing)
            commit(actor, events::Resumed{opening_.host, before});
    }
    notify();
}

void Journal::adopt(Actor actor, std::int64_t id) {
    {
        const std::lock_guard lock(mutex_);
        if (id == recording_.id)
            return;
        const Recording found = fold(log_.eventsOf(id));
        if (found.id == 0)
            throw badInput("the log has no recording " + std::to_string(id) + ". See `reprise log list`.");
        if (found.host != opening_.host && isRunning(found.host))
            throw conflict("recording " + std::to_string(id) +
                           " belongs to another Reprise that is still running.");
        finish(actor);
        log_.append(actor, id, events::Resumed{opening_.host});
        Recording resumed = fold(log_.eventsOf(id));
        if (resumed.id == 0)
            throw conflict("recording " + std::to_string(id) + " has just been pruned.");
        recording_ = std::move(resumed);
    }
    notify();
}

std::vector<Event> Journal::events() const {
    const std::lock_guard lock(mutex_);
    return recording_.id == 0 ? std::vector<Event>() : log_.eventsOf(recording_.id);
}

std::vector<Event> Journal::eventsBesideSteps() const {
    const std::lock_guard lock(mutex_);
    return recording_.id == 0 ? std::vector<Event>() : log_.eventsBesideSteps(recording_.id);
}

std::optional<Journal::Abandoned> Journal::abandoned() const {
    constexpr std::size_t newest = 50;

    for (const auto& start : log_.starts(RecordingPurpose::Record, newest)) {
        const auto& started = std::get<events::Started>(start.change);
        if (started.header.app.command != opening_.header.app.command || isRunning(started.host))
            continue;
        // Folding a long recording takes a while, so one that has ended is skipped, and others are folded
        // once.
        const auto last = log_.lastOf(start.recording, mayChangeState);
        if (!last || finishes(last->change))
            continue;
        const std::lock_guard lock(othersMutex_);
        Other& other = others_[start.recording];
        if (other.lastEvent != last->seq) {
            const Recording found = fold(log_.eventsOf(start.recording));
            other = {last->seq, found.host, isUnfinished(found) ? found.entries.size() : 0};
        }
        if (other.unfinishedSteps > 0 && !isRunning(other.host))
            return Abandoned{start.recording, other.unfinishedSteps, start.time};
    }
    return std::nullopt;
}

} // namespace reprise
