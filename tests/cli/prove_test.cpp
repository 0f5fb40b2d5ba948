#include "formats/base/text.h"
#include "tests/support/launched.h"

using namespace reprise;
using namespace reprise::testing;

namespace {

/// An agent has put a stapler into Order Desk's cart and made it two, and has checked nothing.
struct CartRecording : Sandbox {
    CartRecording() {
        app.steps(
            R"([{"action":"click","target":{"role":"table","name":"Products","row":{"Product":"Stapler"}}},
                      {"action":"click","target":{"role":"button","name":"Add to cart"}},
                      {"action":"type","target":{"role":"table","name":"Cart","row":{"Product":"Stapler"},
                                                 "column":"Quantity"},"text":"2"}])");
        app.must("export_recorded_test", R"({"name":"cart"})");
    }

    Launched app{*this, {built("order-desk")}, {"--palette", "off", "--fresh"}};
};

constexpr const char* addTwice = R"([{"action":"click","target":{"role":"button","name":"Add"}},
                                     {"action":"click","target":{"role":"button","name":"Keep"}},
                                     {"action":"click","target":{"role":"button","name":"Add"}}])";

} // namespace

TEST_SUITE("proof") {

    TEST_CASE("proposals are accepted one by one or all at once, and make every step count") {
        const CartRecording cart;
        const json::object proof = cart.app.must("recording", R"({"op":"prove"})");
        INFO(compactJson(proof));
        CHECK(member(proof, "basis") == R"("shown")");
        CHECK(member(proof, "unnoticed") == Has(R"([{"step":3,)"));
        CHECK(member(proof, "proposals") == Has("shows '17.64'"));
        CHECK(cart.app.recorded() != Has("checks"));
        CHECK(cart.reprise({"log", "list", "--all"}).out != Has(" run "));

        CHECK(cart.app.failure("recording", R"({"op":"prove","accept":[1,99]})") == Has("no proposal 99"));
        CHECK(cart.app.recorded() != Has("checks"));
        cart.app.must("recording", R"({"op":"prove","accept":[1]})");
        const std::string withOne = cart.app.recorded();
        CHECK(withOne == Has("checks"));
        CHECK(withOne != Has("17.64"));
        cart.app.must("recording", R"({"op":"prove","accept":true})");
        CHECK(cart.app.recorded() == Has("17.64"));

        const json::object again = cart.app.must("recording", R"({"op":"prove"})");
        CHECK(member(again, "unnoticed") == "[]");
        CHECK(member(again, "proposals") == "[]");
        cart.app.must("recording", R"({"op":"undo"})");
        CHECK(cart.app.recorded() == withOne);
        CHECK(cart.app.failure("recording", R"({"op":"prove","accept":[2]})") == Has("CONFLICT"));
    }

    TEST_CASE("the selection and the check mark of a row are proposed, at any depth of a tree") {
        const Sandbox box;
        const Launched app(box, hardCase("gallery"), {"--palette", "off", "--fresh"});
        app.steps(R"([{"action":"select","target":{"role":"tab","name":"Views"}},
                      {"action":"check","target":{"name":"Tasks","item":"Cook"}},
                      {"action":"click","target":{"name":"Parts","item":["Engine","Valve"],"column":"Code"}},
                      {"action":"click","target":{"name":"Parts","item":["Engine","Piston"]}},
                      {"action":"check","target":{"name":"Parts","item":["Engine","Valve"]}}])");
        const json::object proof = app.must("recording", R"({"op":"prove"})");
        const auto proposedFor = [&](std::int64_t step) {
            std::string checks;
            for (const json::value& proposal : proof.at("proposals").as_array())
                if (proposal.at("step") == step)
                    checks += compactJson(proposal.at("check"));
            return checks;
        };
        CHECK(proposedFor(2) == Has(R"("item":"Cook"},"state":["checked"])"));
        CHECK(proposedFor(4) == Has(R"("selection":["Piston"])"));
        CHECK(proposedFor(4) != Has(R"("table":)"));
        CHECK(proposedFor(5) == Has(R"("Valve"]},"state":["checked"])"));
    }

    TEST_CASE("accepted checks join a file as people save it, and catch what the steps alone do not") {
        const CartRecording cart;
        const std::string saved = "\xEF\xBB\xBF// Two staplers.\n" + cart.read("uitest/cart.json");
        cart.write("uitest/cart.json", replaced(saved, "\n", "\r\n"));
        fs::permissions(cart / "uitest/cart.json", fs::perms::owner_all);
        const Finished proved = cart.reprise({"prove", "--accept"});
        INFO(proved.out << proved.err);
        CHECK(proved.code == 0);
        CHECK(proved.out == Has("PROVED cart"));
        CHECK(proved.out != Has("compared with each other"));
        const std::string file = cart.read("uitest/cart.json");
        CHECK(file.starts_with("\xEF\xBB\xBF// Two staplers.\r\n"));
        CHECK((fs::status(cart / "uitest/cart.json").permissions() == fs::perms::owner_all));
        CHECK(replaced(file, "\r\n", "") != Has("\n"));
        CHECK(cart.reprise({"test"}).code == 0);

        cart.write("uitest/cart.json", replaced(file, R"("text": "2")", R"("text": "3")"));
        CHECK(cart.reprise({"test", "--step-timeout", "500"}).out == Has("17.64"));
    }

    TEST_CASE("a file differs where the app or the file has changed, whatever varies beside it" *
              doctest::skip(!withSystemQt)) {
        Sandbox box;
        {
            const Launched app(box, pythonApp("fixtures/pyqt/tally.py"), {"--palette", "off", "--fresh"});
            app.steps(addTwice);
            app.must("export_recorded_test", R"({"name":"t"})");
        }
        CHECK(box.reprise({"prove", "--budget", "0"}).code == 0);

        box.environment["TALLY_STEP"] = "2";
        const Finished changed = box.reprise({"prove"});
        CHECK(changed.code == 4);
        CHECK(changed.out ==
              Has("DIFFERS t (uitest/t.json)\n  step 1: Click button 'Add'\n  the demonstration had "
                  R"(label "Count 1" #count, and the replay has label "Count 2" #count)"));
        CHECK(fs::exists(box / "reprise-out/t.replayed.png"));
        const Finished asItIs = box.reprise({"prove", "--budget", "0", "--ignore-shown"});
        CHECK(asItIs.code == 0);
        CHECK(asItIs.out == Has("only compared with each other"));
        CHECK_FALSE(fs::exists(box / "reprise-out/t.replayed.png"));

        box.environment.erase("TALLY_STEP");
        json::object test = parse(box.read("uitest/t.json"));
        json::array& steps = test.at("steps").as_array();
        steps.erase(steps.begin() + 1);
        box.write("uitest/t.json", compactJson(test));
        const Finished cut = box.reprise({"prove"});
        CHECK(cut.code == 4);
        CHECK(cut.out == Has("Kept Rate 0"));
        CHECK(cut.out == Has("Step 2 came after 'Click button 'Keep''"));
    }

    TEST_CASE("a text that is made unique, and a file that is loaded and exported, are still as shown") {
        const CartRecording cart;
        cart.app.steps(R"([{"action":"menu","path":["Customers","Rename"]},
                           {"action":"type","target":{"role":"text","name":"Name"},"text":"Fjord","commit":true}])");
        cart.app.must("recording", R"({"op":"unique","n":5})");
        cart.app.must("export_recorded_test", R"({"name":"cart"})");
        cart.app.must("recording", R"({"op":"load","name":"cart"})");
        cart.app.must("export_recorded_test", R"({"name":"cart"})");
        CHECK(cart.reprise({"prove", "--budget", "0", "--json"}).out ==
              Has(R"("proved":true,"passed":true,"basis":"shown","unnoticed")"));
    }

    TEST_CASE("the tool proves a loaded test in the host's app, and runs no command of the test's") {
        const CartRecording cart;
        json::object test = parse(cart.read("uitest/cart.json"));
        test["app"] = json::object{{"command", json::array{"touch", (cart / "ran").string()}}};
        cart.app.must("recording", compactJson(json::object{{"op", "load"}, {"test", test}}));
        CHECK(member(cart.app.must("recording", R"({"op":"prove","budget":0})"), "basis") == R"("runs")");
        CHECK_FALSE(fs::exists(cart / "ran"));
    }

    TEST_CASE("a step's timer may fire in the replay, though the recording ended before it" *
              doctest::skip(!withSystemQt)) {
        const Sandbox box;
        const Launched app(box, pythonApp("fixtures/pyqt/tally.py"), {"--palette", "off", "--fresh"});
        app.click("Remind");
        const json::object proof = app.call("recording", R"({"op":"prove","budget":0})");
        INFO(compactJson(proof));
        CHECK(member(proof, "proved") == "true");
    }

    TEST_CASE("a test with no recording is compared with itself, and one that cannot run is not proved") {
        const Sandbox box;
        box.write("uitest/a.json",
                  R"({"version":2,"steps":[{"action":"select","target":{"role":"tabs"},"item":"Orders"}]})");
        const Finished plain = box.reprise({"prove", "--budget", "0", "--", built("order-desk")});
        INFO(plain.out << plain.err);
        CHECK(plain.code == 0);
        CHECK(plain.out == Has("The log has no effects of a recording of this test"));

        box.write("uitest/b.json",
                  R"({"version":2,"steps":[{"action":"click","target":{"name":"Nowhere"}}]})");
        const Finished lost =
            box.reprise({"prove", "uitest/b.json", "--step-timeout", "100", "--", built("order-desk")});
        CHECK(lost.code == 4);
        CHECK(lost.out == Has("the replay fails: "));
        const Finished noApp = box.reprise({"prove", "uitest/a.json", "--", "./missing"});
        CHECK(noApp.code == 4);
        CHECK(noApp.out == Has("UNPROVED a"));
        CHECK(box.reprise({"prove", "--accept-only", "1", "--", built("order-desk")}).code == 2);
    }
}
