#include "engine/base/clock.h"
#include "engine/log/journal.h"
#include "engine/log/pruning.h"
#include "engine/os/process_id.h"
#include "formats/files/test_file.h"
#include "tests/support/sandbox.h"

#include <SQLiteCpp/Database.h>

#include <thread>

using namespace reprise;
using namespace reprise::testing;

namespace {

constexpr std::int64_t dayMs = 86'400'000;
constexpr std::size_t megabyte = 1 << 20;

struct AgingLog : Sandbox {
    fs::path file = fs::path(environment.at("REPRISE_STATE_DIR")) / "log.sqlite";
    std::int64_t now = wallClock() - 40 * dayMs;
    std::optional<EventLog> log;

    /// `sample` is the log of an earlier version to start from.
    explicit AgingLog(const std::string& sample = {}) {
        makePrivateFolder(file.parent_path());
        if (!sample.empty())
            SQLite::Database(file, SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE)
                .exec(readFile(inSource("fixtures/formats/" + sample)));
        log.emplace(file, [this] { return now; });
    }
    std::int64_t add(RecordingPurpose purpose = RecordingPurpose::Run, const std::string& host = "",
                     std::size_t bytes = 10) {
        const std::int64_t id = log->start(Actor::Runner, {purpose, host}).recording;
        log->append(Actor::Runner, id, events::FrameTaken{.png = std::string(bytes, 'p')});
        return id;
    }
    /// Newest first.
    std::string ids() {
        std::string all;
        for (const Event& start : log->starts(std::nullopt, SIZE_MAX))
            all += std::to_string(start.recording) + " ";
        return all;
    }
    std::uintmax_t bytesOnDisk() const { return fs::file_size(file) + fs::file_size(file.string() + "-wal"); }
};

} // namespace

TEST_SUITE("engine") {
    TEST_CASE("runs go by their number and their age, and recordings stay") {
        AgingLog aging;
        aging.add(RecordingPurpose::Record);
        aging.add();
        aging.add();
        aging.now += 10 * dayMs;
        aging.add();
        aging.add(RecordingPurpose::Record);
        pruneOldRuns(*aging.log, {.newestRuns = 3});
        CHECK(aging.ids() == "5 4 3 2 1 ");
        pruneOldRuns(*aging.log, {.newestRuns = 2});
        CHECK(aging.ids() == "5 4 3 1 ");
        aging.now += 20 * dayMs;
        pruneOldRuns(*aging.log);
        CHECK(aging.ids() == "5 4 3 1 ");
        ++aging.now;
        pruneOldRuns(*aging.log);
        CHECK(aging.ids() == "5 4 1 ");
    }

    TEST_CASE("a run stays while its process runs or a report names it, and once someone has taken it up") {
        AgingLog aging;
        aging.add(RecordingPurpose::Run, ownProcessId());
        Journal(*aging.log, {.host = "gone"}).adopt(Actor::Person, aging.add());
        aging.log->append(Actor::Person, aging.add(), events::Exported{"t.json"});
        aging.write("results.json", "{}");
        const std::vector reported{aging.add(), aging.add()};
        keepRunsOfReport(*aging.log, aging / "results.json", reported);
        aging.add();
        pruneOldRuns(*aging.log, {.newestRuns = 0});
        CHECK(aging.ids() == "5 4 3 2 1 ");
        // Another process may have chosen them before the report was written.
        aging.log->removeRuns(reported);
        CHECK(aging.ids() == "5 4 3 2 1 ");

        keepRunsOfReport(*aging.log, aging / "results.json", std::span(reported).last(1));
        pruneOldRuns(*aging.log, {.newestRuns = 0});
        CHECK(aging.ids() == "5 3 2 1 ");
        fs::remove(aging / "results.json");
        pruneOldRuns(*aging.log, {.newestRuns = 0});
        CHECK(aging.ids() == "3 2 1 ");
    }

    TEST_CASE("pruning gives the space back, also in a log of an earlier version") {
        for (const char* sample : {"", "log-v2.sql"})
            for (const bool byCommand : {false, true}) {
                INFO(sample << " " << byCommand);
                AgingLog aging(sample);
                const std::int64_t kept = aging.add(RecordingPurpose::Record);
                const std::string before = aging.ids();
                const Recording first = fold(aging.log->eventsOf(1));
                aging.add(RecordingPurpose::Run, "", 2 * megabyte);
                CHECK(aging.bytesOnDisk() > 2 * megabyte);
                if (byCommand)
                    CHECK(aging.reprise({"log", "prune", "--runs"}).out == "Pruned 1 recording.\n");
                else
                    pruneOldRuns(*aging.log, {.newestRuns = 0});
                CHECK(aging.bytesOnDisk() < megabyte / 10);
                CHECK(aging.ids() == before);
                CHECK((fold(aging.log->eventsOf(1)) == first));
                // An id is never given twice.
                CHECK(aging.add() == kept + 2);
            }
    }

    TEST_CASE("pruning leaves a locked log for later, and loses nothing that others write meanwhile") {
        AgingLog aging("log-v2.sql");
        aging.add();
        SQLite::Database rival(aging.file, SQLite::OPEN_READWRITE);
        rival.exec("BEGIN IMMEDIATE");
        pruneOldRuns(*aging.log, {.newestRuns = 0});
        rival.exec("ROLLBACK");
        CHECK(aging.ids() == "2 1 ");

        constexpr std::size_t rounds = 30;
        const auto work = [&](std::int64_t recording) {
            EventLog own(aging.file, wallClock);
            for (std::size_t round = 0; round < rounds; ++round) {
                own.start(Actor::Runner, {RecordingPurpose::Run, "", std::string(20'000, 'p')});
                own.append(Actor::Agent, recording, events::Stopped());
                pruneOldRuns(own, {.newestRuns = 0});
            }
        };
        const std::int64_t recording = aging.add(RecordingPurpose::Record);
        {
            const std::jthread one(work, recording);
            const std::jthread other(work, recording);
        }
        pruneOldRuns(*aging.log, {.newestRuns = 0});
        CHECK(aging.ids() == "3 1 ");
        CHECK(aging.log->eventsOf(recording).size() == 2 + 2 * rounds);
        CHECK(rival.execAndGet("PRAGMA integrity_check").getString() == "ok");
    }

    TEST_CASE("a suite prunes old runs, and the log keeps those of its report") {
        AgingLog aging;
        aging.add();
        aging.write("uitest/t.json",
                    R"({"version":1,"steps":[{"action":"click","target":{"name":"Plain"}}]})");
        CHECK(aging.reprise({"test", "--", built("hard-cases"), "life"}).code == 0);
        CHECK(aging.ids() == "2 ");
        pruneOldRuns(*aging.log, {.newestRuns = 0});
        CHECK(aging.ids() == "2 ");
    }

    TEST_CASE("the sample of the log's fourth version opens whole") {
        AgingLog aging("log-v4.sql");
        const Recording recording = fold(aging.log->eventsOf(1));
        CHECK(writeTestFile({recording.origin.header, recording.entries}) ==
              readFile(inSource("fixtures/formats/log-v4.expected.json")));
        CHECK((aging.log->reportFiles() == Strings{"/project/reprise-out/results.json"}));
    }
}
