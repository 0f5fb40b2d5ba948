#include "formats/base/text.h"
#include "tests/support/verdicts.h"

using namespace reprise;
using namespace reprise::testing;

namespace {

/// Qt Linguist's Find dialog, in the words of one language.
std::string findSteps(const Words& words) {
    return R"([{"action":"menu","path":[")" + words[0] + R"(",")" + words[1] + R"("]},
        {"action":"check","target":{"role":"checkbox","name":")" +
           words[2] + R"(","window":"dialog"},
         "checks":[{"target":{"id":"matchCase"},"state":["checked"]},{"target":{"id":"cancel"},"text":")" +
           words[3] + R"("}]},
        {"action":"answer","button":")" +
           words[3] + R"("}])";
}

} // namespace

TEST_SUITE("flow") {

    TEST_CASE("a test recorded in one language replays in another, by Qt Linguist's own translators") {
        const Sandbox box;
        const Words linguist{qtTool("linguist"), inSource("fixtures/real-apps/linguist-files/shop_de.ts")};
        const auto record = [&](const std::string& language, const Words& words) {
            const Launched app(box, linguist,
                               {"--fresh", "--palette", "off", "--env", "LANGUAGE=" + language});
            app.steps(findSteps(words));
            app.must("export_recorded_test", R"({"name":")" + language + "\"}");
            return box.read("uitest/" + language + ".json");
        };
        const auto replay = [&](const std::string& test, const std::string& language) {
            json::object file = parse(test);
            file["app"].as_object()["env"] = json::object{{"LANGUAGE", language}};
            box.write("t.json", compactJson(file));
            return box.reprise({"test", "t.json", "--step-timeout", "1000"});
        };
        const std::string english = record("en", {"Edit", "Find", "Match case", "Cancel"});
        const std::string german =
            record("de", {"Bearbeiten", "Suchen", "Groß-/Kleinschreibung beachten", "Abbrechen"});
        CHECK(english != Has("sourceTexts"));
        CHECK(german == Has(R"("Bearbeiten": ["Edit"])"));

        const Finished translated = replay(english, "de");
        CHECK(translated.code == 0);
        CHECK(translated.out == Has("the app runs in the language 'de'"));
        CHECK(replay(german, "en").code == 0);
        CHECK(replay(german, "fr").code == 0);
        CHECK(replay(replaced(english, R"("text": "Cancel")", R"("text": "Find Next")"), "de").out ==
              Has("EXPECTATION"));
        // In its own language a test takes no translation, so it still notices a text that is not translated.
        CHECK(replay(replaced(german, R"("text": "Abbrechen")", R"("text": "Cancel")"), "de").out ==
              Has("EXPECTATION"));
    }
}
