#include "engine/log/event_log.h"

#include "engine/base/clock.h"
#include "engine/base/scope_guard.h"
#include "engine/os/watch.h"
#include "formats/base/refusal.h"

#include <SQLiteCpp/SQLiteCpp.h>
#include <SQLiteCpp/VariadicBind.h>

#include <mutex>
#include <optional>

namespace reprise {
namespace {

constexpr int applicationId = 0x52505253; // "RPRS"
constexpr int busyTimeoutMs = 20'000;
/// Tidying up is not worth a longer wait.
constexpr int briefBusyTimeoutMs = 100;

/// Entry N takes a log from version N to N + 1. A released entry never changes.
const std::array<const char*, EventLog::version> migrations{
    R"sql(
    CREATE TABLE recordings (id INTEGER PRIMARY KEY AUTOINCREMENT, purpose TEXT NOT NULL);
    CREATE TABLE events (
        seq INTEGER PRIMARY KEY AUTOINCREMENT,
        time INTEGER NOT NULL,
        actor TEXT NOT NULL,
        recording INTEGER,
        kind TEXT NOT NULL,
        payload TEXT NOT NULL);
    CREATE INDEX events_by_recording ON events (recording, seq);
    CREATE TRIGGER events_never_change BEFORE UPDATE ON events
        BEGIN SELECT RAISE(ABORT, 'events are immutable'); END;
    CREATE TRIGGER events_are_never_replaced BEFORE INSERT ON events
        WHEN EXISTS (SELECT 1 FROM events WHERE seq = NEW.seq)
        BEGIN SELECT RAISE(ABORT, 'events are immutable'); END;
    CREATE TRIGGER events_go_only_with_their_recording BEFORE DELETE ON events
        WHEN OLD.recording IS NULL OR EXISTS (SELECT 1 FROM recordings WHERE id = OLD.recording)
        BEGIN SELECT RAISE(ABORT, 'only a whole recording can be pruned'); END;
    CREATE TRIGGER recordings_go_whole AFTER DELETE ON recordings
        BEGIN DELETE FROM events WHERE recording = OLD.id; END;
)sql",
    // Version 2 has the same tables. It adds the event `rewritten`, which an older Reprise would fold
    // wrongly.
    "",
    // Version 3 has the same tables. It adds the steps `keys` and `wait` and places in targets, which an
    // older Reprise would leave out of an export.
    "",
    // Version 4 notes which runs each results.json names. It also adds cases, handlers, optional steps and
    // the steps `restart` and `screenshot`, which an older Reprise would leave out of an export.
    R"sql(
    CREATE TABLE reported_runs (
        recording INTEGER NOT NULL,
        report TEXT NOT NULL,
        PRIMARY KEY (recording, report)) WITHOUT ROWID;
)sql",
    // Version 5 has the same tables. It adds the rewrites of a proof, which an older Reprise would take for
    // damage.
    ""};

/// The condition that a row of `recordings` is a test run which nothing needs.
constexpr const char* isSpareRun = R"sql(
    purpose = 'run'
    AND NOT EXISTS (SELECT 1 FROM reported_runs WHERE recording = recordings.id)
    AND NOT EXISTS (SELECT 1 FROM events WHERE recording = recordings.id AND kind IN ('resumed', 'exported'))
)sql";

Event eventFrom(SQLite::Statement& row) {
    const std::int64_t seq = row.getColumn(0).getInt64();
    try {
        return {seq, row.getColumn(1).getInt64(),
                enumNamed<Actor>(row.getColumn(2).getText()).value_or(Actor::Agent),
                row.getColumn(3).getInt64(),
                decodeChange(row.getColumn(4).getString(), row.getColumn(5).getString())};
    } catch (const Refusal& refusal) {
        throw SQLite::Exception("event " + std::to_string(seq) + " is damaged (" + refusal.what() + ")");
    }
}

} // namespace

struct EventLog::Store {
    fs::path file;
    Clock clock;
    std::mutex mutex;
    std::optional<SQLite::Database> database;
    std::optional<SQLite::Statement> insertion;

    template <class Work>
    auto guarded(const Work& work) {
        const std::lock_guard lock(mutex);
        try {
            return work();
        } catch (const SQLite::Exception& error) {
            throw storageError("the log " + file.string() + " cannot be used: " + error.what() +
                               ". Free some space, move the file away, or set REPRISE_STATE_DIR.");
        }
    }

    void open() {
        // SQLite does not wait for a rival when it switches a file to WAL.
        const FolderLock opening(fs::absolute(file).parent_path());
        const bool isNew = !fs::exists(file);
        database.emplace(file.string(), SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE, busyTimeoutMs);
        if (std::error_code ignored; isNew)
            fs::permissions(file, fs::perms::owner_read | fs::perms::owner_write, ignored);
        const int found = database->execAndGet("PRAGMA user_version").getInt();
        const bool isEmpty = database->execAndGet("SELECT count(*) FROM sqlite_master").getInt() == 0;
        if (!isEmpty && database->execAndGet("PRAGMA application_id").getInt() != applicationId)
            throw storageError(file.string() +
                               " is not a Reprise log. Move it away, or set REPRISE_STATE_DIR.");
        if (found > version)
            throw storageError(
                "the log " + file.string() + " has version " + std::to_string(found) +
                ", which is newer than this Reprise. Upgrade Reprise, or set REPRISE_STATE_DIR.");
        if (isEmpty)
            database->exec("PRAGMA auto_vacuum = INCREMENTAL");
        database->exec("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA secure_delete = ON");
        // Appending touches few pages, and the system caches the rest.
        database->exec("PRAGMA cache_size = -256");
        for (int from = found; from < version; ++from) {
            SQLite::Transaction transaction(*database, SQLite::TransactionBehavior::IMMEDIATE);
            database->exec(migrations.at(from));
            database->exec("PRAGMA application_id = " + std::to_string(applicationId) +
                           "; PRAGMA user_version = " + std::to_string(from + 1));
            transaction.commit();
        }
        insertion.emplace(
            *database,
            "INSERT INTO events (time, actor, recording, kind, payload) VALUES (?, ?, nullif(?, 0), ?, ?)");
    }

    std::int64_t pragma(const std::string& name) { return database->execAndGet("PRAGMA " + name).getInt64(); }

    /// While the result lives, a log that another process has locked is soon given up on.
    ScopeGuard waitingBriefly(bool briefly = true) {
        database->setBusyTimeout(briefly ? briefBusyTimeoutMs : busyTimeoutMs);
        return ScopeGuard([this] { database->setBusyTimeout(busyTimeoutMs); });
    }

    std::vector<Event> eventsOf(std::int64_t recording, const std::string& condition) {
        SQLite::Statement query(*database, "SELECT * FROM events WHERE recording IS nullif(?, 0) AND " +
                                               condition + " ORDER BY seq");
        query.bind(1, recording);
        std::vector<Event> events;
        while (query.executeStep())
            events.push_back(eventFrom(query));
        return events;
    }

    Event insert(Actor actor, std::int64_t recording, Change&& change) {
        const std::int64_t time = clock();
        insertion->tryReset();
        SQLite::bind(*insertion, time, nameOf(actor), recording, kindOf(change));
        const std::string payload = encodePayload(change);
        insertion->bindNoCopy(5, payload);
        insertion->exec();
        return {database->getLastInsertRowid(), time, actor, recording, std::move(change)};
    }
};

EventLog::EventLog(const fs::path& file, Clock clock) : store_(new Store{file, std::move(clock)}) {
    store_->guarded([&] { store_->open(); });
}

EventLog::EventLog() : EventLog(stateFolder() / "log.sqlite", wallClock) {}

EventLog::~EventLog() = default;

void EventLog::requireWritable() {
    // Only a real write tells. This one commits the first page as it is.
    store_->guarded(
        [&] { store_->database->exec("PRAGMA application_id = " + std::to_string(applicationId)); });
}

Event EventLog::append(Actor actor, std::int64_t recording, Change&& change) {
    return store_->guarded([&] { return store_->insert(actor, recording, std::move(change)); });
}

Event EventLog::start(Actor actor, events::Started started) {
    return store_->guarded([&] {
        SQLite::Transaction transaction(*store_->database, SQLite::TransactionBehavior::IMMEDIATE);
        SQLite::Statement opening(*store_->database, "INSERT INTO recordings (purpose) VALUES (?)");
        opening.bind(1, nameOf(started.purpose));
        opening.exec();
        Event event = store_->insert(actor, store_->database->getLastInsertRowid(), std::move(started));
        transaction.commit();
        return event;
    });
}

void EventLog::sync() {
    // A checkpoint syncs the write-ahead log before it copies from it.
    store_->guarded([&] { store_->database->exec("PRAGMA wal_checkpoint(FULL)"); });
}

std::vector<Event> EventLog::eventsOf(std::int64_t recording) {
    return store_->guarded([&] { return store_->eventsOf(recording, "true"); });
}

std::vector<Event> EventLog::eventsBesideSteps(std::int64_t recording) {
    return store_->guarded(
        [&] { return store_->eventsOf(recording, "kind NOT IN ('loaded', 'step', 'replayed')"); });
}

std::optional<Event> EventLog::lastOf(std::int64_t recording,
                                      const std::function<bool(const Change&)>& passes) {
    return store_->guarded([&]() -> std::optional<Event> {
        SQLite::Statement query(*store_->database,
                                "SELECT * FROM events WHERE recording = ? ORDER BY seq DESC");
        query.bind(1, recording);
        while (query.executeStep())
            if (Event event = eventFrom(query); passes(event.change))
                return event;
        return std::nullopt;
    });
}

std::vector<Event> EventLog::starts(std::optional<RecordingPurpose> purpose, std::size_t most) {
    return store_->guarded([&] {
        SQLite::Statement query(*store_->database, R"sql(
            SELECT events.* FROM recordings
            JOIN events ON seq = (SELECT min(seq) FROM events WHERE recording = recordings.id)
            WHERE ?1 IN ('', purpose) ORDER BY recordings.id DESC)sql");
        query.bind(1, purpose ? nameOf(*purpose) : "");
        std::vector<Event> events;
        while (events.size() < most && query.executeStep())
            events.push_back(eventFrom(query));
        return events;
    });
}

void EventLog::prune(Actor actor, std::int64_t recording) {
    store_->guarded([&] {
        SQLite::Transaction transaction(*store_->database, SQLite::TransactionBehavior::IMMEDIATE);
        SQLite::Statement removal(*store_->database, "DELETE FROM recordings WHERE id = ?");
        removal.bind(1, recording);
        if (removal.exec() > 0)
            store_->insert(actor, 0, events::Pruned{recording});
        transaction.commit();
    });
}

std::vector<EventLog::OldRun> EventLog::oldRuns(const Retention& retention) {
    return store_->guarded([&] {
        SQLite::Statement query(*store_->database, std::string(R"sql(
            SELECT id, json_extract(payload, '$.host') FROM recordings
            JOIN events AS start ON seq = (SELECT min(seq) FROM events WHERE recording = recordings.id)
            WHERE (time < ?1 OR id <= (SELECT id FROM recordings WHERE purpose = 'run'
                                       ORDER BY id DESC LIMIT 1 OFFSET ?2))
            AND json_valid(payload) AND )sql") + isSpareRun +
                                                       "ORDER BY id");
        const std::int64_t longestMs = std::chrono::milliseconds(retention.longest).count();
        SQLite::bind(query, store_->clock() - longestMs, retention.newestRuns);
        std::vector<OldRun> runs;
        while (query.executeStep())
            runs.push_back({query.getColumn(0).getInt64(), query.getColumn(1).getString()});
        return runs;
    });
}

void EventLog::removeRuns(std::span<const std::int64_t> runs) {
    store_->guarded([&] {
        const ScopeGuard briefly = store_->waitingBriefly();
        SQLite::Transaction transaction(*store_->database, SQLite::TransactionBehavior::IMMEDIATE);
        SQLite::Statement removal(*store_->database,
                                  std::string("DELETE FROM recordings WHERE id = ? AND") + isSpareRun);
        for (const std::int64_t run : runs) {
            removal.reset();
            removal.bind(1, run);
            removal.exec();
        }
        transaction.commit();
    });
}

void EventLog::setRunsOfReport(const std::string& file, std::span<const std::int64_t> runs) {
    store_->guarded([&] {
        SQLite::Transaction transaction(*store_->database, SQLite::TransactionBehavior::IMMEDIATE);
        SQLite::Statement removal(*store_->database, "DELETE FROM reported_runs WHERE report = ?");
        removal.bind(1, file);
        removal.exec();
        SQLite::Statement addition(*store_->database, "INSERT OR IGNORE INTO reported_runs VALUES (?, ?)");
        for (const std::int64_t run : runs) {
            addition.reset();
            SQLite::bind(addition, run, file);
            addition.exec();
        }
        transaction.commit();
    });
}

std::vector<std::string> EventLog::reportFiles() {
    return store_->guarded([&] {
        SQLite::Statement query(*store_->database, "SELECT DISTINCT report FROM reported_runs");
        std::vector<std::string> files;
        while (query.executeStep())
            files.push_back(query.getColumn(0).getString());
        return files;
    });
}

void EventLog::compact(Effort effort) {
    // Each of these takes a fraction of a second, during which no other process can write.
    constexpr std::int64_t mostBytesToMove = std::int64_t{32} << 20;
    constexpr std::int64_t mostBytesToRewrite = std::int64_t{64} << 20;
    constexpr std::int64_t incrementalVacuum = 2;
    store_->guarded([&] {
        const bool isBrief = effort == Effort::Brief;
        const ScopeGuard briefly = store_->waitingBriefly(isBrief);
        const std::int64_t pageBytes = store_->pragma("page_size");
        const std::int64_t freePages = store_->pragma("freelist_count");
        const std::int64_t usedBytes = (store_->pragma("page_count") - freePages) * pageBytes;
        if (freePages == 0)
            return;
        // A log from before version 4 cannot shrink until it has been rewritten once. That is also the
        // quicker way for one that is mostly empty.
        const bool canShrink = store_->pragma("auto_vacuum") == incrementalVacuum;
        const bool wantsRewrite = !canShrink || freePages * pageBytes > std::max(usedBytes, mostBytesToMove);
        if (wantsRewrite && (!isBrief || usedBytes <= mostBytesToRewrite))
            store_->database->exec("PRAGMA auto_vacuum = INCREMENTAL; VACUUM");
        else
            store_->database->exec("PRAGMA incremental_vacuum(" +
                                   std::to_string(isBrief ? mostBytesToMove / pageBytes : freePages) + ")");
        // This keeps writers out while it waits for readers. If it gives up, a later checkpoint does the
        // work.
        const ScopeGuard checkpointBriefly = store_->waitingBriefly();
        store_->database->exec("PRAGMA wal_checkpoint(TRUNCATE)");
    });
}

} // namespace reprise
