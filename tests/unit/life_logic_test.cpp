#include "engine/app/command_process.h"
#include "formats/files/project_file.h"
#include "tests/unit/fake_driver.h"

using namespace reprise;
using namespace reprise::testing;

namespace {

ProjectCommands commandsIn(const std::string& members) {
    return readProjectFile("{" + members + "}", projectFileName).value_or(ProjectConfig()).commands;
}

} // namespace

TEST_SUITE("core") {

    TEST_CASE_FIXTURE(FakeSession, "a restart fails by how the app has quit, and by how it starts") {
        const std::string restart = R"({"action":"restart"})";
        const RunOptions strict{.strictness = {true}};
        CHECK(runStep(restart, strict).result.passed);
        driver.end.exitCode = 3;
        CHECK(runStep(restart, strict).result.message == Has("exited with code 3"));
        CHECK(runStep(restart).result.warnings.size() == 1);
        driver.end = {};
        driver.relaunchResult = failedResult(Reason::AppCrashed, "the app did not start again");
        CHECK(runStep(restart).result.reason == Reason::AppCrashed);
        CHECK(driver.relaunches == 4);

        driver.fresh = false;
        CHECK_THROWS_WITH(runStep(restart), doctest::Contains("launch --fresh"));
        CHECK(driver.relaunches == 4);
    }

    TEST_CASE("a command is a line or words, alone or in a list") {
        const ProjectCommand line{"rm -f db"};
        const ProjectCommand words{Strings{"rm", "-f", "my db"}};
        CHECK(commandsIn(R"("before":"rm -f db")").before == std::vector{line});
        CHECK(commandsIn(R"("before":["rm","-f","my db"])").before == std::vector{words});
        CHECK(commandsIn(R"("before":["rm -f db","rm -f db"])").before == std::vector{line, line});
        CHECK(commandsIn(R"("after":[["rm","-f","my db"],{"command":"rm -f db"}])").after ==
              std::vector{words, line});
        CHECK(commandsIn(R"("after":[])").empty());
        CHECK_THROWS_WITH(commandsIn(R"("before":"")"), doctest::Contains("cannot be empty"));
        CHECK_THROWS_WITH(commandsIn(R"("before":7)"), doctest::Contains("reprise.json:1"));
        CHECK_THROWS_WITH(commandsIn(R"("after":"stop ${service.db.port}")"),
                          doctest::Contains("no service 'db'"));
    }

    TEST_CASE("a service is ready by its own port, a fixed port or a line") {
        const auto readyOf = [](const std::string& ready) {
            const std::string service = R"("command":"serve ${service.db.port}","ready":)" + ready;
            const ProjectCommands commands = commandsIn(R"("services":{"db":{)" + service + "}}");
            CHECK(commands == commandsIn(R"("services":[{"name":"db",)" + service + "}]"));
            return commands.services.begin()->second.ready;
        };
        for (const char* own :
             {R"("port")", R"("${service.db.port}")", R"({"port":true})", R"({"port":"${service.db.port}"})"})
            CHECK(readyOf(own) == ServiceReady());
        for (const char* fixed : {"8080", R"("8080")", R"({"port":8080})"})
            CHECK(readyOf(fixed) == ServiceReady{8080});
        for (const char* line : {R"("listening")", R"({"line":"listening"})"})
            CHECK(readyOf(line) == ServiceReady{.line = "listening"});
        CHECK_THROWS_WITH(readyOf("70000"), doctest::Contains("65535"));
        CHECK_THROWS_WITH(commandsIn(R"("services":{"db":"serve"})"),
                          doctest::Contains("is not told its port"));
    }

    TEST_CASE_FIXTURE(Sandbox, "a value in a shell line stays text, whatever quotes are around it") {
        const std::string value = "a  b'\"; $(touch hit) `touch hit` *";
        const std::string line = withShellVariables(
            R"(own=1; printf '%s\n' ${run.dir} "<${run.dir}>" '<${run.dir}>' \'${run.dir} ${own})",
            {{"run.dir", value}}, environment);
        CHECK(run({"/bin/sh", "-c", line}).out ==
              value + "\n<" + value + ">\n<" + value + ">\n'" + value + "\n1\n");
        CHECK(!fs::exists(folder / "hit"));
    }

    TEST_CASE("a clock is a day of the calendar, with or without a time") {
        for (const char* good : {"2026-03-14T09:00:00", "2026-03-14 09:00", "2028-02-29"})
            CHECK_NOTHROW(requireClockMoment(good));
        for (const char* bad : {"", "tomorrow", "2026-02-29", "2026-13-01", "2026-03-14T24:00", "1969-01-01",
                                "2026-03-14T09:00:00Z", "2026-03-14\n"})
            CHECK_THROWS_AS(requireClockMoment(bad), Refusal);
    }
}
