#include "engine/log/journal.h"

#include "engine/log/history.h"
#include "engine/system/process_id.h"
#include "formats/refusal.h"
#include "formats/text.h"

namespace reprise {
namespace {

Refusal staleRevision(std::span<const Event> events, std::int64_t given, std::int64_t current) {
    std::vector<std::string> since;
    for (const auto& item : listHistory(events)) {
        const json::object& event = item.as_object();
        if (flagAt(event, "edit") && numberAt(event, "rev") > std::max(given, current - 5))
            since.push_back("the " + textAt(event, "actor") + " " + textAt(event, "what"));
    }
    return conflict("rev " + std::to_string(given) + " is stale: the recording is at rev " +
                    std::to_string(current) + ". " +
                    (since.empty() ? "" : "Since then " + joined(since, "; ") + ". ") +
                    "List the steps and try again.");
}

bool finishes(const Change& change) {
    return std::holds_alternative<events::Stopped>(change) ||
           std::holds_alternative<events::Exported>(change) || std::holds_alternative<events::Loaded>(change);
}

bool mayChangeState(const Change& change) {
    return !std::holds_alternative<events::Noted>(change) &&
           !std::holds_alternative<events::Replayed>(change);
}

} // namespace

Journal::Journal(EventLog& log, events::Started opening, std::function<void()> onChange)
    : log_(log), opening_(std::move(opening)), onChange_(std::move(onChange)) {}

void Journal::commit(const std::string& actor, const Change& change) {
    requireApplicable(recording_, change);
    if (recording_.id == 0 && changesSteps(change))
        apply(recording_, log_.start(actor, opening_));
    apply(recording_, log_.append(actor, recording_.id, change));
}

void Journal::notify() const {
    if (onChange_)
        onChange_();
}

std::int64_t Journal::edit(const std::string& actor, std::optional<std::int64_t> rev, const Decide& decide) {
    std::unique_lock lock(mutex_);
    if (rev && *rev != recording_.rev)
        throw staleRevision(recording_.id == 0 ? std::vector<Event>() : log_.eventsOf(recording_.id), *rev,
                            recording_.rev);
    commit(actor, decide(recording_));
    const std::int64_t now = recording_.rev;
    lock.unlock();
    notify();
    return now;
}

void Journal::append(const std::string& actor, const Change& change) {
    edit(actor, std::nullopt, [&](const Recording&) { return change; });
}

std::optional<std::string> Journal::join(const Entry& entry) {
    std::unique_lock lock(mutex_);
    if (recording_.id != 0 && !recording_.open)
        return std::nullopt;
    const std::size_t count = recording_.entries.size();
    const auto& checks = arrayAt(entry.step, "checks");
    std::string number = std::to_string(count + 1);
    if (count > 0 && entry.step.size() == 1 && checks.size() == 1) {
        commit(entry.author, events::CheckAdded{count - 1, checks.front().as_object(), entry.leavesDialog,
                                                entry.fingerprints});
        number = std::to_string(count) + "." +
                 std::to_string(arrayAt(recording_.entries.back().step, "checks").size());
    } else {
        commit(entry.author, events::Inserted{count, entry});
    }
    lock.unlock();
    notify();
    return number;
}

void Journal::finish(const std::string& actor) {
    if (!recording_.open)
        return;
    commit(actor, events::Stopped{});
    log_.sync();
}

void Journal::start(const std::string& actor) {
    {
        const std::lock_guard lock(mutex_);
        finish(actor);
        apply(recording_, log_.start(actor, opening_));
    }
    notify();
}

void Journal::clear(const std::string& actor) {
    {
        const std::lock_guard lock(mutex_);
        finish(actor);
        recording_ = {};
    }
    notify();
}

void Journal::stop(const std::string& actor) {
    {
        const std::lock_guard lock(mutex_);
        if (recording_.id == 0)
            apply(recording_, log_.start(actor, opening_));
        finish(actor);
    }
    notify();
}

void Journal::resume(const std::string& actor) {
    {
        const std::lock_guard lock(mutex_);
        if (recording_.id == 0)
            apply(recording_, log_.start(actor, opening_));
        else if (!recording_.open)
            commit(actor, events::Resumed{opening_.host});
    }
    notify();
}

void Journal::adopt(const std::string& actor, std::int64_t id) {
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
        recording_ = fold(log_.eventsOf(id));
    }
    notify();
}

std::vector<Event> Journal::events() const {
    const std::lock_guard lock(mutex_);
    return recording_.id == 0 ? std::vector<Event>() : log_.eventsOf(recording_.id);
}

std::optional<Journal::Abandoned> Journal::abandoned() const {
    constexpr std::size_t newest = 50;
    const auto program = [](const TestHeader& header) { return textsAt(objectAt(header, "app"), "command"); };
    for (const auto& start : log_.starts("record", newest)) {
        const auto& started = std::get<events::Started>(start.change);
        if (program(started.header) != program(opening_.header) || isRunning(started.host))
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
