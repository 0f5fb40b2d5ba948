// Proofs of what a person has shown, where the recorder has got it wrong.
#include "tests/support/live_demonstration.h"

using namespace reprise;
using namespace reprise::testing;

namespace {

json::object stopAndProve(const LiveDemonstration& shown) {
    shown.app.must("recording", R"({"op":"stop"})");
    return shown.app.call("recording", R"({"op":"prove","budget":0})");
}

struct TallyDemonstration : LiveDemonstration {
    explicit TallyDemonstration(const Words& options = {})
        : LiveDemonstration(pythonApp("fixtures/pyqt/tally.py", options), "Tally") {}

    void awaitLabel(const std::string& id, const std::string& text) const {
        eventually("the app shows " + text,
                   [&] { return app.text("snapshot", R"({"target":{"id":")" + id + "\"}}") == Has(text); });
    }
};

struct SheetDemonstration : LiveDemonstration {
    SheetDemonstration() : LiveDemonstration(pythonApp("fixtures/pyqt/sheet.py"), "Sheet") {}

    Spot firstCell() const { return middleOf(R"({"role":"table","row":1,"column":"Name"})"); }
    void checkIsProvedWith(const std::string& saved) const {
        app.must("expect", R"({"target":{"id":"saved"},"text":")" + saved + "\"}");
        const json::object proof = stopAndProve(*this);
        const std::string recording = app.recorded();
        INFO(compactJson(proof) << recording);
        CHECK(member(proof, "proved") == "true");
        CHECK(textAt(proof, "basis") == "shown");
        CHECK_FALSE(proof.contains("healed"));
    }
};

} // namespace

TEST_SUITE("proof-gestures") {

    TEST_CASE("a dropped click is caught at the step before it, with both pictures" *
              doctest::skip(!withSystemQt)) {
        const TallyDemonstration shown;
        const Spot add = shown.named("Add");
        const Box pages = shown.hands.find(R"({"id":"pages"})");
        const Spot scrollBar{pages.x + pages.width - 8, pages.y + pages.height - 25};
        shown.perform(Motion()
                          .click(add)
                          .think()
                          .click(shown.named("Keep"))
                          .think()
                          .click(scrollBar)
                          .think()
                          .click(add)
                          .think());
        shown.awaitLabel("page", "Later page");
        shown.awaitLabel("count", "Count 2");

        const json::object proof = stopAndProve(shown);
        const std::string recording = shown.app.recorded();
        INFO(compactJson(proof) << recording);
        CHECK(member(proof, "proved") == "false");
        CHECK(member(proof, "count") == "3");
        CHECK(member(proof, "step") == "2");
        for (const auto& [side, line] : {std::pair("shown", "Later page"), {"replayed", "First page"}}) {
            const json::object& seen = proof.at(side).as_object();
            CHECK(member(seen, "lines") == R"(["label \")" + std::string(line) + R"(\" #page"])");
            CHECK(readFile(textAt(seen, "picture")).starts_with("\x89PNG"));
        }
        CHECK(shown.browse("file://" + textAt(proof, "page")) == Has("Step 2 differs"));
        // The app of the demonstration is as the person left it.
        shown.awaitLabel("count", "Count 2");
    }

    TEST_CASE("a fault that the next step hides is caught beside a clock, or an animation that never ends" *
              doctest::skip(!withSystemQt)) {
        Words options;
        SUBCASE("the clock alone") {}
        SUBCASE("the animation too") {
            options = {"--pulse"};
        }
        TallyDemonstration shown(options);
        const auto clickBriskly = [&](const std::string& button, const std::string& id,
                                      const std::string& text) {
            shown.perform(Motion().react().click(shown.named(button)));
            shown.awaitLabel(id, text);
        };
        clickBriskly("Keep", "kept", "Kept Rate 0");
        clickBriskly("Add", "count", "Count 1");
        clickBriskly("Reset", "count", "Count 0");
        shown.app.must("export_recorded_test", R"({"name":"t"})");

        shown.environment["TALLY_STEP"] = "2";
        const Finished proof = shown.reprise({"prove", "--budget", "0"});
        CHECK(proof.code == 4);
        CHECK(proof.out == Has("step 2: Click button 'Add'"));
    }

    TEST_CASE("a type that should have been keys is healed, and undo takes that back" *
              doctest::skip(!withSystemQt)) {
        const TallyDemonstration shown;
        shown.perform(Motion()
                          .click(shown.named("Add"))
                          .think()
                          .click(shown.named("Greeting"))
                          .type(" Aq")
                          .key("BackSpace")
                          .type("nna")
                          .think()
                          .click(shown.named("Keep"))
                          .think());
        shown.awaitLabel("kept", "Kept Rate 0");
        shown.awaitLabel("edits", "Edits 7");
        shown.app.must("export_recorded_test", R"({"name":"t"})");
        const std::string meant = shown.app.recorded();
        REQUIRE(meant == Has(R"("text":"Dear Anna")"));

        const json::object proof = stopAndProve(shown);
        INFO(compactJson(proof));
        CHECK(member(proof, "proved") == "true");
        CHECK(member(proof, "healed") == Has(R"([{"step":2,"was":"Type 'Dear Anna')"));
        // The erased letter is not the one that was typed.
        CHECK(shown.app.recorded() == Has(R"("text":" Ax\bnna")"));
        shown.app.must("recording", R"({"op":"undo"})");
        CHECK(shown.app.recorded() == meant);

        shown.write("uitest/t.json", "// Greets Anna.\n" + shown.read("uitest/t.json"));
        const Finished healed = shown.reprise({"prove", "--budget", "0"});
        CHECK(healed.out == Has("HEALED t"));
        CHECK(healed.code == 0);
        CHECK(shown.read("uitest/t.json").starts_with("// Greets Anna.\n"));
        CHECK(shown.read("uitest/t.json") == Has(R"(" Ax\bnna")"));
        const Finished again = shown.reprise({"prove", "--budget", "0", "--json"});
        CHECK(again.out == Has(R"("proved":true,"passed":true,"basis":"shown","unnoticed")"));
    }

    TEST_CASE("a cell that is committed by the next click is proved as it was recorded") {
        const LiveDemonstration shown({built("order-desk")}, "Order Desk");
        const auto cell = [&](const std::string& table, const std::string& column) {
            return shown.middleOf(R"({"role":"table","name":")" + table + R"(","row":1,"column":")" + column +
                                  "\"}");
        };
        shown.perform(
            Motion().click(cell("Products", "Product")).think().click(shown.named("Add to cart")).think());
        shown.perform(Motion()
                          .click(cell("Cart", "Quantity"), 2)
                          .think()
                          .key("ctrl+a")
                          .type("3")
                          .think()
                          .click(cell("Products", "Price"))
                          .think());
        shown.app.must("expect", R"({"target":{"role":"label","name":"Total"},"text":"26.46"})");

        const json::object proof = stopAndProve(shown);
        const std::string recording = shown.app.recorded();
        INFO(compactJson(proof) << recording);
        CHECK(member(proof, "proved") == "true");
        CHECK_FALSE(proof.contains("healed"));
        // The person left step 3 with its editor open.
        CHECK(member(proof, "notes") ==
              R"(["The effects of step 3 were compared only together with those of a later step, which may )"
              R"(have undone them. A check would make sure of them."])");
    }

    TEST_CASE("typing into an empty row does not name the row by the first character" *
              doctest::skip(!withSystemQt)) {
        const SheetDemonstration shown;
        shown.perform(Motion()
                          .click(shown.firstCell())
                          .think()
                          .type("Ann")
                          .key("Tab")
                          .think()
                          .type("Oslo")
                          .key("Return")
                          .think()
                          .click(shown.named("Save"))
                          .think());
        shown.app.must("expect", R"({"target":{"id":"saved"},"text":"Saved Ann,Oslo"})");
        shown.app.must("export_recorded_test", R"({"name":"t"})");
        const std::string recording = shown.app.recorded();
        INFO(recording);
        CHECK(shown.reprise({"test"}).code == 0);
        // The person's Tab has opened the next editor, which the Tab after a `type` step does not.
        const Finished proof = shown.reprise({"prove", "--budget", "0"});
        CHECK(proof.out == Has("HEALED t"));
        CHECK(shown.reprise({"test"}).code == 0);
    }

    TEST_CASE("text that Escape takes out of a cell is not missed in the replay" *
              doctest::skip(!withSystemQt)) {
        const SheetDemonstration shown;
        shown.perform(Motion()
                          .click(shown.firstCell())
                          .think()
                          .key("F2")
                          .type("Ann")
                          .think()
                          .key("Escape")
                          .think()
                          .click(shown.named("Save"))
                          .think());
        shown.checkIsProvedWith("Saved ,");
    }

    TEST_CASE("a note that was fading as the person went on is not missed in the replay" *
              doctest::skip(!withSystemQt)) {
        const SheetDemonstration shown;
        const Spot save = shown.named("Save");
        shown.perform(Motion().click(shown.named("Greet")).think().click(save).think());
        shown.app.must("expect", R"({"target":{"id":"note"},"text":""})");
        shown.checkIsProvedWith("Saved ,");
    }

    TEST_CASE("a note that was fading as the recording ended is not missed in the replay" *
              doctest::skip(!withSystemQt)) {
        const SheetDemonstration shown;
        const Spot save = shown.named("Save");
        shown.perform(Motion().click(shown.named("Greet")).think().click(save).react());
        const json::object proof = stopAndProve(shown);
        const std::string recording = shown.app.recorded();
        INFO(compactJson(proof) << recording);
        CHECK(member(proof, "proved") == "true");
    }

    TEST_CASE("a note that an earlier step's timer was about to clear is not missed in the replay" *
              doctest::skip(!withSystemQt)) {
        const SheetDemonstration shown;
        const Spot save = shown.named("Save");
        const Spot cell = shown.firstCell();
        shown.perform(Motion().click(shown.named("Hint")).click(save).react().click(cell).think());
        shown.app.must("expect", R"({"target":{"id":"note"},"text":""})");
        shown.checkIsProvedWith("Saved ,");
    }

    TEST_CASE("a test that comes right only when it is slowed down lacks a wait" *
              doctest::skip(!withSystemQt)) {
        const TallyDemonstration shown;
        shown.perform(Motion().click(shown.named("Fetch")));
        shown.awaitLabel("rate", "Rate 7");
        shown.perform(Motion().think().click(shown.named("Keep")).think());
        shown.awaitLabel("kept", "Kept Rate 7");

        const json::object proof = stopAndProve(shown);
        const std::string recording = shown.app.recorded();
        INFO(compactJson(proof) << recording);
        CHECK(member(proof, "proved") == "false");
        CHECK(member(proof, "details") == Has("Add a check or a wait after step 1"));
        shown.app.must("recording",
                       R"({"op":"insert","n":1,"check":{"target":{"id":"rate"},"text":"Rate 7"}})");
        CHECK(member(shown.app.call("recording", R"({"op":"prove","budget":0})"), "proved") == "true");
    }
}
