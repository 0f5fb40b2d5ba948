#include "tests/support/launched.h"

using namespace reprise;
using namespace reprise::testing;

TEST_SUITE("driving") {

    TEST_CASE("press types no character into a password field, even a revealed one, and logs none") {
        const Sandbox box;
        const Launched app(box, {built("order-desk")});
        const std::string keys = R"("keys":"q Shift+z j x")";
        app.must("menu", R"({"path":["Account","Log in"]})");
        std::string seen;
        for (const char* revealed : {"false", "true"}) {
            app.must("check",
                     R"({"target":{"name":"Show password"},"checked":)" + std::string(revealed) + "}");
            for (const std::string& arguments :
                 {R"({"target":{"role":"password"},)" + keys + "}", "{" + keys + "}"}) {
                const std::string failure = app.failure("press", arguments);
                CHECK(failure == Has("Use `type` with a 'secret'"));
                seen += failure;
            }
        }
        app.must("press", R"({"keys":"Ctrl+A Backspace Shift+Tab b o Shift+b"})");
        app.must("expect", R"({"target":{"role":"text","name":"User"},"text":"boB"})");

        box.write("uitest/t.json", R"({"version":2,"steps":[{"action":"menu","path":["Account","Log in"]},
            {"action":"press","target":{"role":"password"},)" +
                                       keys + "}]}");
        const Finished test = box.reprise({"test", "--", built("order-desk")});
        CHECK(test.out == Has("Use `type` with a 'secret'"));
        const Finished log = box.reprise({"log", "show", "2"});
        CHECK(log.out == Has("Press keys"));
        seen += test.out + log.out + compactJson(app.must("recording", R"({"op":"history"})")) +
                box.read("reprise-out/results.json") + box.read("state/log.sqlite") +
                box.read("state/log.sqlite-wal");
        CHECK(seen.find("Shift+z") == std::string::npos);
    }
}
