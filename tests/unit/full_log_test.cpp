#include "engine/host/session.h"
#include "tests/unit/fake_driver.h"

#include <SQLiteCpp/Database.h>

#include <csignal>
#include <sys/resource.h>

using namespace reprise;
using namespace reprise::testing;

namespace {

/// While it lives no file of this process can be written, as on a full disk.
class NoRoom {
public:
    NoRoom() : handler_(std::signal(SIGXFSZ, SIG_IGN)) {
        getrlimit(RLIMIT_FSIZE, &before_);
        const rlimit none{0, before_.rlim_max};
        setrlimit(RLIMIT_FSIZE, &none);
    }
    ~NoRoom() {
        setrlimit(RLIMIT_FSIZE, &before_);
        std::signal(SIGXFSZ, handler_);
    }
    NoRoom(const NoRoom&) = delete;
    NoRoom& operator=(const NoRoom&) = delete;

private:
    void (*handler_)(int);
    rlimit before_{};
};

struct SessionWithLog : Sandbox {
    FakeDriver driver{folder};
    EventLog log{folder / "log.sqlite", [] { return 0; }};
    Session session{driver, log, {folder, folder / "uitest", folder / "failures"}};

    /// The reply, or the message of a refusal.
    std::string call(const std::string& tool, const std::string& arguments) const {
        try {
            return compactJson(session.toolbox().call({Actor::Agent}, tool, parseJson(arguments)).data);
        } catch (const Refusal& refusal) {
            return std::string("refused: ") + refusal.what();
        }
    }
    std::string press(const std::string& key) const { return call("press", R"({"keys":")" + key + "\"}"); }
    std::string exportTest() const { return call("export_recorded_test", R"({"name":"t"})"); }
    std::string exportedKeys() const {
        exportTest();
        const json::object test = parse(read("uitest/t.json"));
        std::string keys;
        for (const auto& step : test.at("steps").as_array())
            keys += textAt(step.as_object(), "keys");
        return keys;
    }
    void sql(const std::string& statement) const {
        SQLite::Database((folder / "log.sqlite").string(), SQLite::OPEN_READWRITE).exec(statement);
    }
    /// The log still takes a write, so it fails only once the input has gone out.
    void refuseEvents() const {
        sql("CREATE TRIGGER no_room BEFORE INSERT ON events BEGIN SELECT RAISE(ABORT, 'full'); END");
    }
    void takeEvents() const { sql("DROP TRIGGER no_room"); }
};

} // namespace

TEST_SUITE("core") {

    TEST_CASE_FIXTURE(SessionWithLog, "no step, batch or replay acts while the log cannot be written") {
        press("A");
        Strings replies;
        {
            const NoRoom full;
            replies = {press("B"), call("batch", R"({"steps":[{"action":"press","keys":"C"}]})"),
                       call("recording", R"({"op":"replay","reset":false})")};
        }
        for (const auto& reply : replies)
            CHECK(reply == Has("Free some space"));
        CHECK(driver.steps.size() == 1);
        press("D");
        CHECK(exportedKeys() == "AD");
    }

    TEST_CASE_FIXTURE(SessionWithLog,
                      "a step that the log fails to take says so, and joins before any later one") {
        press("A");
        refuseEvents();
        const std::string reply = press("B");
        CHECK(reply == Has(R"("reason":"STORAGE")"));
        CHECK(reply == Has(R"("delivered":true)"));
        CHECK(press("C") == Has("refused: "));
        CHECK(driver.steps.size() == 2);
        takeEvents();
        press("D");
        CHECK(exportedKeys() == "ABD");
    }

    TEST_CASE_FIXTURE(SessionWithLog,
                      "the person's gestures wait for a log that fails, and join before an export") {
        press("A");
        refuseEvents();
        session.onNotification(wire::StepCaptured{{steps::Press{"B"}}});
        session.onNotification(wire::StepCaptured{{steps::Press{"C"}}});
        session.flush();
        CHECK(exportTest() == Has("refused: "));
        takeEvents();
        CHECK(exportedKeys() == "ABC");
    }

    TEST_CASE_FIXTURE(SessionWithLog, "a replay stops at the step that the log fails to take") {
        press("A");
        press("B");
        refuseEvents();
        CHECK(call("recording", R"({"op":"replay","reset":false})") == Has(R"("delivered":true)"));
        CHECK(driver.steps.size() == 3);
        takeEvents();
    }

    TEST_CASE_FIXTURE(SessionWithLog,
                      "input is logged when a later check throws, and the export warns of it") {
        write("there", "");
        driver.onStep = [](const wire::RunStep& request) {
            if (!request.step.acts())
                throw std::runtime_error("broken");
            return AppResponse{{.delivered = true}};
        };
        CHECK(
            call(
                "do_action",
                R"({"action":{"action":"press","keys":"A","checks":[{"file":"there"},{"target":{"id":"a"}}]}})") ==
            Has(R"("delivered":true)"));
        press("B");
        CHECK(exportTest() ==
              Has("lacks 1 step that failed after input had reached the app. The last was: Press A"));
        call("recording", R"({"op":"redo","from":1,"keep":true})");
        CHECK(exportTest() == Has("lacks 1 step"));
        call("recording", R"({"op":"redo","from":2})");
        CHECK(exportTest() == Has(R"("steps":1)"));
        CHECK(exportTest() != Has("lacks"));
    }

    TEST_CASE_FIXTURE(SessionWithLog, "a gesture that no test can hold leaves a gap") {
        session.onNotification(wire::StepCaptured{{steps::Type{{.id = "a"}}}});
        session.flush();
        CHECK(exportTest() == Has("Step 1 could not be recorded"));
    }

    TEST_CASE_FIXTURE(SessionWithLog, "a remembered value is exact in the reply, and masked in the log") {
        write(".reprise/users.json", R"({"pin":"1234"})");
        call("type", R"({"target":{"role":"password"},"secret":"pin"})");
        const std::string remember = R"({"action":{"action":"remember","target":{"id":"a"},"name":"x"})";
        std::string shown = "A-12345";
        driver.onStep = [&](const wire::RunStep&) { return AppResponse{{.result = {.value = shown}}}; };
        CHECK(call("do_action", remember + "}") == Has(R"("value":"A-12345")"));
        call("click", R"({"target":{"id":"orders","item":"A-12345"}})");
        shown = "PIN 1234";
        CHECK(call("do_action", remember + "}") == Has(R"("value":"PIN •••")"));
        CHECK(call("do_action", remember + R"(,"exactValue":true})") == Has(R"("value":"PIN 1234")"));
        exportTest();
        CHECK(read("uitest/t.json") == Has("${x}"));
        CHECK(read("uitest/t.json").find("A-1234") == std::string::npos);

        driver.onOtherRequest = [](const wire::Operation&) {
            return AppResponse{{.reading = wire::Picture()}};
        };
        CHECK(call("screenshot", R"({"path":"${x}.png"})") == Has("${x} holds a secret"));
    }
}
