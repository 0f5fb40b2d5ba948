#include "engine/app/output_log.h"
#include "engine/base/errors.h"
#include "engine/run/verdicts.h"
#include "formats/wire/fault_file.h"
#include "tests/support/sandbox.h"

using namespace reprise;
using namespace reprise::testing;

TEST_SUITE("core") {

    TEST_CASE("an error explains a failed check, and not a crash of another cause") {
        const AppError error{AppErrorKind::Critical, "no disk", {"save() at shop.cpp:7"}};
        StepResult check = failedResult(Reason::Expectation, "the total is 0");
        judgeErrors(check, {error}, true);
        CHECK(check.reason == Reason::AppError);
        CHECK(check.stack == error.stack);
        CHECK(check.details.at(0) == Has("the total is 0"));

        StepResult crash = failedResult(Reason::AppCrashed, "the app crashed");
        judgeErrors(crash, {error}, true);
        CHECK(crash.reason == Reason::AppCrashed);
        CHECK(crash.details.at(0) == Has("no disk"));

        StepResult lenient;
        judgeErrors(lenient, {error}, false);
        CHECK(lenient.passed);
        CHECK(lenient.warnings.at(0) == Has("no disk"));
    }

    TEST_CASE("version 1 does not judge what follows from discarding changes") {
        const AppEnd end{.result = failedResult(Reason::AppCrashed, "it crashed"), .discardedChanges = true};
        CHECK(!judgeEnd(end, true).passed);
        CHECK(judgeEnd(end, false).passed);
        CHECK(judgeEnd(end, false).warnings.at(0) == Has("it crashed"));
    }

    TEST_CASE("the pattern of an error allows it in another run, and no other error") {
        const Strings allow{
            allowPatternFor({AppErrorKind::Critical, "cannot open /tmp/a1/x.db (code 14) [0x7f3a]"})};
        CHECK(isAllowed(allow, "cannot open /tmp/b2/x.db (code 14) [0x55e1]"));
        CHECK(!isAllowed(allow, "cannot open /tmp/a1/x.db (code 15) [0x7f3a]"));
        CHECK(!isAllowed(allow, "cannot open /tmp/a1/orders.db (code 14) [0x7f3a]"));
        CHECK(isAllowed(
            {allowPatternFor({AppErrorKind::Critical,
                              "pid 4711 lost /tmp/tmpab_c.txt at Tue Dec 29 15:02:46 after 30 ms"})},
            "pid 12345 lost /var/tmp/tmpzz.txt at Fri Jan  1 09:00:00 after 7 ms"));
        CHECK(isAllowed({allowPatternFor({AppErrorKind::Qml, "file:///a/Main.qml:7: TypeError: x"})},
                        "file:///b/Main.qml:12: TypeError: x"));
        CHECK(!isAllowed(allow, "cannot write /tmp/a1/x.db (code 14) [0x7f3a]"));
        CHECK(isAllowed({"f(x) failed"}, "then f(x) failed"));
        CHECK(!isAllowed({}, "anything"));
        CHECK_THROWS_AS(requireAllowPattern(""), Refusal);
    }

    TEST_CASE("a fault that is half written waits for its end") {
        std::string bytes = "\x1e"
                            "c\x1f"
                            "no disk\x1f"
                            "16\n32\n\x1f\x1f"
                            "  a.py:3\n\x1d"
                            "\x1e"
                            "x\x1f"
                            "3";
        const std::vector<wire::Fault> faults = wire::takeFaults(bytes);
        REQUIRE(faults.size() == 1);
        CHECK(faults[0].text == "no disk");
        CHECK(faults[0].addresses == std::vector<std::uintptr_t>{16, 32});
        CHECK(faults[0].scriptFrames == Strings{"a.py:3"});
        bytes += "\x1f\x1f\x1f\x1d";
        CHECK(wire::takeFaults(bytes).at(0).number() == 3);
        CHECK(bytes.empty());
    }

    TEST_CASE("the output keeps the start of a long crash report, and folds repeats") {
        OutputLog report;
        report.append("==1==ERROR: AddressSanitizer: heap-use-after-free\n");
        for (int frame = 0; frame < 2000; ++frame)
            report.append("  #" + std::to_string(frame) + " in some function\n");
        CHECK(report.text() == Has("heap-use-after-free"));
        CHECK(report.text() == Has("#1999 in"));
        CHECK(report.text().size() < 10'000);

        OutputLog flood;
        flood.append("the cause\n");
        for (int line = 0; line < 5000; ++line)
            flood.append("retrying\nfailed\n");
        CHECK(flood.text() == Has("the cause\nretrying\nfailed\n"));
        CHECK(flood.text().size() < 200);
    }
}
