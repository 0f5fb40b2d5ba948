#include "engine/log/history.h"
#include "engine/log/journal.h"
#include "engine/run/test_store.h"
#include "engine/tools/recording_edits.h"
#include "formats/base/refusal.h"
#include "formats/base/text.h"
#include "formats/files/test_file.h"
#include "formats/steps/step_json.h"
#include "tests/support/sandbox.h"

#include <SQLiteCpp/Database.h>

#include <random>

using namespace reprise;
using namespace reprise::testing;

namespace {

struct Logged : Sandbox {
    std::int64_t now = 0;
    EventLog log{folder / "log.sqlite", [this] { return ++now; }};
    Secrets secrets{folder / "users.json"};
    Journal journal{log, {RecordingPurpose::Record, "gone", folder, folder / "uitest", {.app = {{"./app"}}}}};

    void edit(const json::object& arguments, Actor actor = Actor::Agent) {
        const auto commit = [&](const StepEdit& op) {
            journal.edit(actor, seenRevision(op), [&](const Recording& recording) {
                return changeFor(op, recording, actor, secrets);
            });
        };
        std::visit(
            [&]<class Op>(const Op& op) {
                if constexpr (std::is_convertible_v<Op, StepEdit>)
                    commit(op);
                else
                    FAIL("this op is no plain edit");
            },
            recording_op::decode(arguments));
    }
    void press(const std::string& key) { journal.join({{steps::Press{key}}}); }
    Recording live() const {
        return journal.read([](const Recording& recording) { return recording; });
    }
    std::string keys() const {
        std::string all;
        for (const auto& entry : live().entries)
            all += std::get<steps::Press>(entry.step.action).keys + (entry.groups.empty() ? "" : "'");
        return all;
    }
};

class RandomEditor {
public:
    explicit RandomEditor(unsigned seed) : random_(seed) {}
    int below(std::size_t limit) { return static_cast<int>(random_() % limit); }

    std::string text() {
        static const Words pieces{"a", "\"", "\\",    "\n", "$${",  "${run.id}",
                                  "Ж", "🎉",  "// no", " ",  "</x>", std::string(70, 'w')};
        std::string result = "t";
        for (int count = below(4); count > 0; --count)
            result += pieces[below(pieces.size())];
        return result;
    }
    json::object check() { return {{"text", text()}, {"target", json::object{{"id", text()}}}}; }
    json::object step() {
        switch (below(4)) {
        case 0:
            return {{"text", text()},
                    {"target", json::object{{"name", text()}, {"role", "text"}}},
                    {"action", "type"}};
        case 1:
            return {{"action", "menu"}, {"path", json::array{text(), text()}}, {"say", text()}};
        case 2:
            return {{"action", "click"}, {"target", json::object{{"role", "button"}, {"nth", 1 + below(3)}}}};
        default:
            return {{"checks", json::array(1, check())}};
        }
    }
    json::object edit(std::size_t size) {
        const int n = 1 + below(size + 1);
        const int to = 1 + below(size + 1);
        const std::string ofCheck = std::to_string(n) + ".1";
        const std::vector<json::object> edits{
            {{"op", "insert"}, {"n", n}, {"step", step()}},
            {{"op", "insert"}, {"n", n}, {"check", check()}},
            {{"op", "edit"}, {"n", n}, {"step", step()}},
            {{"op", "edit"}, {"n", ofCheck}, {"check", check()}},
            {{"op", "delete"}, {"n", n}},
            {{"op", "delete"}, {"n", ofCheck}},
            {{"op", "move"}, {"n", n}, {"to", to}},
            {{"op", "group"}, {"n", n}, {"to", to}, {"say", below(4) ? text() : ""}},
            {{"op", "undo"}}};
        return edits[below(edits.size())];
    }

private:
    std::mt19937 random_;
};

/// The samples' expected exports are test files of that version.
std::string asVersion1(const Recording& recording) {
    TestHeader header = recording.origin.header;
    header.version = 1;
    return writeTestFile({header, recording.entries});
}

} // namespace

TEST_SUITE("engine") {

    TEST_CASE("for random edits the stored log folds to the live recording, and export is a fixed point") {
        for (unsigned seed = 1; seed <= 100; ++seed) {
            CAPTURE(seed);
            Logged logged;
            RandomEditor editor(seed);
            std::vector<std::vector<Entry>> revisions{{}};
            std::vector<std::vector<Entry>> undoable;
            for (int turn = 0; turn < 60; ++turn) {
                const Recording before = logged.live();
                const int kind = turn == 59 ? 0 : editor.below(10);
                const json::object edit = editor.edit(before.entries.size());
                const int past = editor.below(revisions.size());
                try {
                    if (kind < 3)
                        logged.journal.join(
                            {parseAs<Step>(editor.step()), Actor::Person, {}, editor.below(5) == 0});
                    else if (kind == 3)
                        logged.journal.append(Actor::Person, events::Restored{past, revisions[past]});
                    else
                        logged.edit(edit);
                } catch (const Refusal&) {
                    REQUIRE((logged.live() == before));
                    continue;
                }
                revisions.push_back(logged.live().entries);
                if (kind > 3 && edit.at("op") == "undo") {
                    REQUIRE((revisions.back() == undoable.back()));
                    undoable.pop_back();
                } else {
                    undoable.push_back(before.entries);
                }
            }
            const Recording live = logged.live();
            EventLog reopened(logged / "log.sqlite", [] { return 0; });
            const auto stored = reopened.eventsOf(live.id);
            REQUIRE((fold(stored) == live));
            for (std::size_t rev = 0; rev < revisions.size(); ++rev)
                REQUIRE((fold(stored, static_cast<std::int64_t>(rev)).entries == revisions[rev]));

            const std::string file = exportRecording(live, logged / "uitest", "t", {}).file;
            const std::string first = readFile(file);
            logged.journal.start(Actor::Agent);
            logged.journal.append(Actor::Agent, loadTestFile(file, Actor::Agent));
            REQUIRE(logged.live().entries.size() == live.entries.size());
            REQUIRE(readFile(exportRecording(logged.live(), logged / "uitest", "t", {}).file) == first);
        }
    }

    TEST_CASE("edits move, group and undo as they say") {
        Logged logged;
        for (const char* key : {"A", "B", "C", "D"})
            logged.press(key);
        logged.edit(parse(R"({"op":"group","n":2,"to":3,"say":"Middle"})"));
        CHECK(logged.keys() == "AB'C'D");
        logged.edit(parse(R"({"op":"move","n":1,"to":2})"));
        CHECK(logged.keys() == "B'A'C'D");
        logged.edit(parse(R"({"op":"move","n":3,"to":4})"));
        CHECK(logged.keys() == "B'A'DC");
        logged.edit(parse(R"({"op":"delete","n":1,"to":3})"));
        CHECK(logged.keys() == "C");
        logged.edit(parse(R"({"op":"undo"})"));
        CHECK(logged.keys() == "B'A'DC");
        CHECK(logged.live().rev == 9);
    }

    TEST_CASE("an edit with a stale rev is refused with who changed what") {
        Logged logged;
        logged.press("A");
        logged.press("B");
        logged.edit(parse(R"({"op":"delete","n":2,"rev":2})"), Actor::Person);
        CHECK_THROWS_WITH(logged.edit(parse(R"({"op":"delete","n":1,"rev":2})")),
                          doctest::Contains("the person deleted step 2: Press B"));
        CHECK(logged.keys() == "A");
    }

    TEST_CASE("the database refuses to change an event, and prunes only whole recordings") {
        Logged logged;
        logged.press("A");
        logged.journal.start(Actor::Agent);
        logged.press("B");
        SQLite::Database database(logged / "log.sqlite", SQLite::OPEN_READWRITE);
        CHECK_THROWS_WITH(database.exec("UPDATE events SET actor = 'x'"), doctest::Contains("immutable"));
        CHECK_THROWS_WITH(database.exec("REPLACE INTO events VALUES (1, 0, 'x', 1, 'x', '{}')"),
                          doctest::Contains("immutable"));
        CHECK_THROWS_WITH(database.exec("DELETE FROM events WHERE seq = 2"),
                          doctest::Contains("whole recording"));
        logged.log.prune(Actor::Person, 1);
        CHECK(logged.log.eventsOf(1).empty());
        CHECK((fold(logged.log.eventsOf(2)) == logged.live()));
    }

    TEST_CASE("a damaged or newer log is reported and left as it is") {
        const Sandbox box;
        const auto open = [&](const char* name) { return EventLog(box / name, [] { return 0; }); };
        box.write("damaged", std::string(5000, 'x'));
        CHECK_THROWS_WITH(open("damaged"), doctest::Contains("cannot be used"));
        CHECK(box.read("damaged") == std::string(5000, 'x'));
        open("newer");
        SQLite::Database(box / "newer", SQLite::OPEN_READWRITE).exec("PRAGMA user_version = 99");
        const std::string before = box.read("newer");
        CHECK_THROWS_WITH(open("newer"), doctest::Contains("version 99"));
        CHECK((box.read("newer") == before));
    }

    TEST_CASE("the released sample of the log still opens whole") {
        const Sandbox box;
        SQLite::Database(box / "log.sqlite", SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE)
            .exec(readFile(inSource("fixtures/formats/log-v1.sql")));
        EventLog log(box / "log.sqlite", [] { return 0; });
        const auto events = log.eventsOf(1);
        std::string kinds;
        for (const auto& event : listHistory(events))
            kinds += event.kind + " ";
        CHECK(kinds == "started loaded resumed step check edited moved grouped deleted undone restored "
                       "unrecorded replayed replay exported stopped ");
        const Recording recording = fold(events);
        CHECK(asVersion1(recording) == readFile(inSource("fixtures/formats/log-v1.expected.json")));
    }

    TEST_CASE("the sample of the log's second version still opens whole") {
        const Sandbox box;
        SQLite::Database(box / "log.sqlite", SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE)
            .exec(readFile(inSource("fixtures/formats/log-v2.sql")));
        const Recording recording = fold(EventLog(box / "log.sqlite", [] { return 0; }).eventsOf(1));
        CHECK(asVersion1(recording) == readFile(inSource("fixtures/formats/log-v2.expected.json")));
    }

    TEST_CASE("the sample of the log's third version opens whole") {
        const Sandbox box;
        SQLite::Database(box / "log.sqlite", SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE)
            .exec(readFile(inSource("fixtures/formats/log-v3.sql")));
        const Recording recording = fold(EventLog(box / "log.sqlite", [] { return 0; }).eventsOf(1));
        CHECK(writeTestFile({recording.origin.header, recording.entries}) ==
              readFile(inSource("fixtures/formats/log-v3.expected.json")));
        CHECK(recording.entries.at(0).effects.size() == 2);
    }

    TEST_CASE("undoing a load leaves the recording the file that it had exported") {
        Logged logged;
        logged.press("A");
        const auto exported = exportRecording(logged.live(), logged / "uitest", "own", {});
        logged.journal.append(Actor::Agent, exported);
        logged.journal.append(Actor::Agent, loadTestFile(exported.file, Actor::Agent));
        logged.journal.append(Actor::Agent, events::Undone());
        logged.journal.resume(Actor::Agent);
        logged.press("B");
        exportRecording(logged.live(), logged / "uitest", "own", {});
        CHECK(logged.read("uitest/own.json") == Has("\"B\""));
    }

    TEST_CASE("an export stays in the tests folder and replaces only its own, unchanged file") {
        Logged logged;
        logged.press("A");
        const auto save = [&](const std::string& name) {
            logged.journal.append(Actor::Agent, exportRecording(logged.live(), logged / "uitest", name, {}));
        };
        logged.write("uitest/other.json", "mine");
        fs::create_directory_symlink(logged / "home", logged / "uitest/out");
        for (const char* name : {"other", "../up", "/tmp/absolute", "out/through-link", "", ".hidden"})
            CHECK_THROWS_AS(save(name), Refusal);
        CHECK(logged.read("uitest/other.json") == "mine");
        CHECK(fs::is_empty(logged / "home"));
        save("sub/own");
        CHECK(logged.read("uitest/sub/own.json") == Has("\"../../app\""));
        logged.press("B");
        save("sub/own");
        CHECK(logged.read("uitest/sub/own.json") == Has("\"B\""));
        logged.write("uitest/sub/own.json", "edited by hand");
        CHECK_THROWS_WITH(save("sub/own"), doctest::Contains("was changed"));
        CHECK(logged.read("uitest/sub/own.json") == "edited by hand");
        CHECK(std::distance(fs::directory_iterator(logged / "uitest/sub"), {}) == 1);
    }
}
