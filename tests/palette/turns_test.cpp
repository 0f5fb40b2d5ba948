#include "tests/support/person.h"

#include <future>

using namespace reprise;
using namespace reprise::testing;

namespace {

constexpr const char* lease = R"({"op":"lease","owner":"ann"})";
constexpr const char* waitsForFile = R"({"version":1,"steps":[{"checks":[{"file":"go","timeout":60000}]}]})";

bool isPaletteShown(const Studio& studio) {
    return studio.run({"xwininfo", "-name", "Reprise"}).out == Has("IsViewable");
}

} // namespace

TEST_SUITE("palette") {

    TEST_CASE("while the person records, picks or answers, nobody takes the app") {
        const Studio studio(hardCase("life"), {"launch"});
        studio.press("Check");
        studio.inPalette.see("Click what you want to check");
        CHECK(studio.app.failure("session", lease) == Has("BUSY: the person is picking"));
        studio.press("Check");
        studio.inPalette.see("Press Record");
        studio.app.must("inspect", R"({"op":"ask","question":"Ready?","timeout":0})");
        CHECK(studio.app.failure("session", lease) == Has("BUSY: the person is answering"));
        studio.press("Decline");
        eventually("the question goes", [&] { return studio.palette.text("snapshot") != Has("Ready?"); });
        CHECK(flagAt(studio.app.must("inspect", R"({"op":"ask","question":"Ready?","timeout":0})"),
                     "declined"));
        studio.press("Record");
        studio.inPalette.see("button \"Recording\"");
        const std::string recording = "the person is recording. That ends when they press Done";
        CHECK(studio.app.failure("session", lease) == Has(recording));
        CHECK(studio.app.failure("session", R"({"op":"reset"})") == Has(recording));
        CHECK(studio.app.failure("run_recorded_test", std::string("{\"test\":") + waitsForFile + "}") ==
              Has(recording));
        auto waiter = std::async(std::launch::async, [&] {
            return studio.app.call("session", R"({"op":"lease","owner":"ann","waitMs":30000})");
        });
        studio.press("Done");
        CHECK(waiter.get().contains("token"));
    }

    TEST_CASE("the palette leaves while a lease is held, and returns on release or expiry") {
        const Studio studio(hardCase("life"), {"launch"});
        const std::string token = textAt(studio.app.must("session", lease), "token");
        eventually("it leaves", [&] { return !isPaletteShown(studio); });
        studio.app.must("session", R"({"op":"release","token":")" + token + "\"}");
        eventually("it returns", [&] { return isPaletteShown(studio); });
        const std::string brief = textAt(studio.app.must("session", lease), "token");
        eventually("it leaves again", [&] { return !isPaletteShown(studio); });
        studio.app.must("session", R"({"op":"renew","ttlMs":1,"token":")" + brief + "\"}");
        eventually("it returns by itself", [&] { return isPaletteShown(studio); });
    }

    TEST_CASE("while the agent replays or runs a test the palette stays and waits, and while the person does "
              "the agent waits") {
        const Studio studio(hardCase("life"), {"launch"});
        studio.write("uitest/slow.json", waitsForFile);
        studio.app.must("recording", R"({"op":"load","name":"slow"})");
        studio.press("Steps");
        for (const auto& call :
             Environment{{"recording", R"({"op":"replay"})"}, {"run_recorded_test", R"({"name":"slow"})"}}) {
            auto running =
                std::async(std::launch::async, [&] { return studio.app.call(call.first, call.second); });
            studio.inPalette.see("The agent is replaying");
            for (const char* button : {"Record", "Done", "Undo", "Replay"})
                CHECK(member(studio.palette.must("read", R"({"target":{"role":"button","name":")" +
                                                             std::string(button) + "\"}}"),
                             "state") == Has("disabled"));
            CHECK(studio.app.failure("session", R"({"op":"reset"})") == Has("BUSY"));
            CHECK(studio.app.failure("recording", R"({"op":"undo"})") == Has("BUSY"));
            studio.write("go", "");
            CHECK(flagAt(running.get(), "passed"));
            fs::remove(studio / "go");
            studio.inPalette.see("button \"Done\" #done [");
        }
        studio.press("Replay");
        studio.inPalette.see("Replaying step 1");
        CHECK(studio.app.failure("click", R"({"target":{"name":"Plain"}})") ==
              Has("BUSY: the person is replaying"));
        CHECK(studio.app.failure("session", lease) == Has("BUSY: the person is replaying"));
        CHECK(member(studio.app.must("session"), "lease") == "null");
        CHECK(studio.app.text("snapshot") == Has("Plain"));
        studio.press("Stop");
        studio.inPalette.see("Stopped.");
        studio.app.click("Plain");
        CHECK(studio.app.events() == "Plain\n");
    }

    TEST_CASE("the person declares a resource, ends a lease and shortens a line in the palette") {
        const Studio studio(hardCase("life"), {"launch"});
        for (const std::string owner : {"ann", "bo", "cy"})
            studio.app.must("resource",
                            R"({"op":"acquire","name":"a-db","waitMs":0,"owner":")" + owner + "\"}");
        studio.press("Steps");
        studio.press("Resources");
        studio.inPalette.see("a-db · held, 2 waiting");
        studio.inPalette.click(R"({"role":"list","item":"bo"})");
        studio.press("Take out of line");
        studio.inPalette.see("a-db · held, 1 waiting");
        studio.inPalette.click(R"({"role":"list","item":"ann"})");
        studio.press("End lease");
        studio.inPalette.see("a-db · held\"");
        CHECK(
            flagAt(studio.app.must("resource", R"({"op":"status","name":"a-db","owner":"cy"})"), "granted"));
        studio.press("Declare");
        for (const auto& [question, answer] : {std::pair("Name the resource", "a-build\n"),
                                               {"When should", "Before make\n"},
                                               {"How many", "2\n"}}) {
            studio.inPalette.see(question);
            studio.inPalette.awaitFocus("Reprise");
            studio.inPalette.type(answer);
        }
        studio.inPalette.see("a-build · 0 of 2 held");
        CHECK(studio.reprise({"resources"}).out == Has("a-build (0 of 2 held): Before make"));
    }
}
