#include "formats/base/text.h"
#include "tests/support/verdicts.h"

using namespace reprise;
using namespace reprise::testing;

namespace {

const std::string entries = R"("target":{"role":"table","name":"Entries"})";
const std::string code = R"("target":{"name":"Code"})";
const std::string accountBox = R"("target":{"role":"section","name":"Account"})";

struct Checked : Sandbox, Launched {
    explicit Checked(const Words& app, Words options = {})
        : Launched(*this, app, withFresh(std::move(options))) {}

    void holds(const std::string& check) const { must("expect", "{" + check + "}"); }
    std::string breaks(const std::string& check) const {
        return failure("expect", "{" + check + R"(,"timeout":50})");
    }

    static Words withFresh(Words options) {
        options.insert(options.end(), {"--fresh", "--palette", "off"});
        return options;
    }
};

} // namespace

TEST_SUITE("checks") {

    TEST_CASE("properties are read in a readable form, and `read` lists them") {
        const Checked app(hardCase("ledger"));
        app.holds(code + R"(,"properties":{"maxLength":10,"alignment":"AlignRight","font.bold":true,
            "palette.text":"red","echoMode":"Normal","readOnly":false})");
        CHECK(app.breaks(code + R"(,"properties":{"maxLength":11})") == Has("to be '11', but it is '10'"));
        CHECK(app.breaks(code + R"(,"properties":{"palette.text":"blue"})") == Has("it is '#ff0000'"));
        CHECK(app.breaks(code + R"(,"properties":{"maxLenght":10})") == Has("near: 'maxLength'"));
        CHECK(app.breaks(code + R"(,"properties":{"palette":""})") == Has("Name a part"));
        CHECK(app.breaks(code + R"(,"properties":{})") == Has("could never fail"));
        app.holds(
            R"("target":{"name":"Entries","row":{"Item":"Rent"},"column":"Amount"},"properties":{"foreground":"#ff0000"})");
        CHECK(
            app.breaks(
                R"("target":{"name":"Entries","row":{"Item":"Wages"},"column":"Amount"},"properties":{"foreground":"#ff0000"})") ==
            Has("EXPECTATION"));

        const json::object button = app.must("read", R"({"target":{"name":"Pin"}})");
        CHECK(member(button, "class") == Has("QPushButton"));
        CHECK(member(button, "properties") == Has(R"(/dot.png")"));
        CHECK(member(button, "properties") == Has(R"("checkable":false)"));
        // Whatever `read` lists holds as a check.
        app.holds(R"("target":{"name":"Pin"},"properties":)" + member(button, "properties"));
    }

    TEST_CASE("no property gives a password away") {
        const Checked app(hardCase("ledger"));
        app.click("Pin");
        app.must("type", R"({"target":{"role":"password"},"text":"open sesame"})");
        CHECK(app.must("read", R"({"target":{"role":"password"}})").contains("properties") == false);
        const std::string dialog = member(app.must("read", R"({"window":"dialog"})"), "properties");
        CHECK(dialog == Has(R"("windowTitle":"Pin")"));
        CHECK(dialog != Has("sesame"));
        CHECK(app.breaks(R"("target":{"role":"password"},"properties":{"maxLength":1})") ==
              Has("never read"));
        CHECK(app.breaks(R"("target":{"class":"QLineEdit","name":"Pin"},"properties":{"text":"x"})") ==
              Has("never read"));
    }

    TEST_CASE("a number is read in the app's locale") {
        for (const std::string locale : {"en_US", "de_DE", "fr_FR", "de_CH", "ar_EG"}) {
            INFO(locale);
            const Checked app(hardCase("ledger"), {"--env", "LC_ALL=" + locale});
            app.holds(R"("target":{"id":"total"},"number":{"min":-1234.5,"max":-1234.5})");
            CHECK(app.breaks(R"("target":{"id":"total"},"number":{"min":0})") == Has("is -1234.5"));
            CHECK(app.breaks(R"("target":{"id":"page"},"number":{"min":0})") == Has("has several"));
            app.holds(R"x("target":{"id":"page"},"matches":"of (\\d+)","number":{"min":7})x");
            CHECK(app.breaks(R"("target":{"id":"status"},"number":{"max":1})") == Has("is no number"));
            CHECK(app.breaks(R"("target":{"id":"total"},"number":{"min":2,"max":1})") == Has("BAD_INPUT"));
        }
    }

    TEST_CASE("a minus sign is never overlooked") {
        const Checked app(hardCase("ledger"), {"--env", "LC_ALL=en_US"});
        const auto numberIn = [&](const std::string& text) {
            app.must("type", R"({"target":{"name":"Terms"},"text":")" + text + "\"}");
            return app.breaks(R"("target":{"name":"Terms"},"number":{"min":9999})");
        };
        for (const std::string text : {"-5", "Owed: −5", "– 5", "-$5", "$-5", "CHF-5.00", "5.00-", "(5.00)"})
            CHECK_MESSAGE(numberIn(text) == Has("' is -5"), text);
        for (const std::string text : {"A-5", "Items (5)", "(5)", "5.-", "+5 °C"})
            CHECK_MESSAGE(numberIn(text) == Has("' is 5"), text);
        for (const std::string text : {"Owed - 5", "5,5"})
            CHECK_MESSAGE(numberIn(text) == Has("is no number"), text);
    }

    TEST_CASE("rows have bounds, and a selection and a table are exact") {
        const Checked app(hardCase("ledger"));
        app.holds(entries +
                  R"(,"rows":{"min":1,"max":2},"selection":[],"table":[["Rent","-900"],["Wages","2500"]])");
        CHECK(app.breaks(entries + R"(,"rows":{"min":3})") == Has("at least 3 rows, but it has 2"));
        CHECK(app.breaks(entries + R"(,"rows":{"max":1})") == Has("at most 1"));
        CHECK(app.breaks(entries + R"(,"rows":{"min":0})") == Has("could never fail"));

        app.click("Book");
        app.must("click", R"({"target":{"name":"Entries","item":"Rent"}})");
        app.must("click", R"({"target":{"name":"Entries","item":"Tea"},"modifiers":["Ctrl"]})");
        app.holds(entries + R"(,"selection":["Rent","Tea"])");
        app.holds(R"("target":{"name":"Entries","column":"Amount"},"selection":["-900","-4"])");
        CHECK(app.breaks(entries + R"(,"selection":["Rent"])") == Has("but it has 'Rent, Tea'"));
        const std::string diff =
            app.breaks(entries + R"(,"table":[["Rent","-900"],["Wages","2400"],["Tea","-4"]])");
        CHECK(diff == Has(R"(- ["Wages","2400"])"));
        CHECK(diff == Has(R"(+ ["Wages","2500"])"));
        CHECK(app.breaks(entries + R"(,"table":[["Rent","-900"],["Wages","2500"]])") == Has(R"(+ ["Tea")"));
        CHECK(app.breaks(code + R"(,"table":[])") == Has("is no list, table or tree"));
    }

    TEST_CASE("a tree's table has its open rows, and a click waits until an animated branch has opened") {
        const Checked app(hardCase("ledger"));
        app.holds(R"("target":{"name":"Kinds"},"table":[["Home"]])");
        app.must("click", R"({"target":{"name":"Kinds","item":["Home","Heating"]}})");
        CHECK(app.events() == "Heating\n");
        app.holds(R"("target":{"name":"Kinds"},"table":[["Home"],["Heating"]],"selection":["Heating"])");
    }

    TEST_CASE("an outline is a snapshot without what passes, and a live call can store it") {
        const Checked app(hardCase("ledger"));
        const std::string pasted = compactJson(json::value(app.text("snapshot", "{" + accountBox + "}")));
        app.must("click", "{" + code + "}");
        app.holds(accountBox + R"(,"outline":)" + pasted);
        app.must("type", "{" + code + R"(,"text":"X focused"})");
        CHECK(app.breaks(accountBox + R"(,"outline":)" + pasted) == Has(R"(= "X focused")"));

        app.holds(accountBox + R"(,"outline":[],"update":true)");
        CHECK(
            app.recorded() ==
            Has(R"("outline":["section \"Account\"","  text \"Code\" = \"X focused\"","  button \"Pin\""])"));
        app.must("export_recorded_test", R"({"name":"stored"})");
        app.must("run_recorded_test", R"({"name":"stored"})");
    }

    TEST_CASE("a long text fails with a diff") {
        const Checked app(hardCase("ledger"));
        Words lines;
        for (int line = 1; line <= 40; ++line)
            lines.push_back("Clause " + std::to_string(line));
        app.holds(R"("target":{"name":"Terms"},"text":")" + joined(lines, "\\n") + "\"");
        lines[29] = "Clause thirty";
        const json::object result = app.call("expect", R"({"timeout":0,"target":{"name":"Terms"},"text":")" +
                                                           joined(lines, "\\n") + "\"}");
        CHECK(member(result, "details") ==
              Has(R"x("  (27 equal lines)","  Clause 28","  Clause 29","- Clause thirty","+ Clause 30")x"));
    }

    TEST_CASE("`stays` fails what holds only for a moment") {
        const Trial trial(hardCase("ledger"));
        CHECK(
            trial.test(2, clicking("Book", R"({"target":{"id":"status"},"text":"Idle","stays":100})")).code ==
            0);
        CHECK(trial
                  .test(2, clicking("Flicker",
                                    R"({"target":{"id":"status"},"text":"Idle","stays":10,"timeout":0})"))
                  .code == 4);
        const Finished lost =
            trial.test(2, clicking("Save", R"({"target":{"id":"status"},"text":"Saved","stays":5000})"));
        CHECK(lost.code == 4);
        CHECK(lost.out == Has("of 5000 ms: expected label #status to be 'Saved'"));
        CHECK(
            trial.test(2, clicking("Save", R"({"target":{"name":"Lost"},"shown":false,"stays":5000})")).out ==
            Has("it held for only"));
    }

    TEST_CASE("the output, the clipboard and an opened URL are checked, in a test and in a live call") {
        const Trial trial(hardCase("ledger"));
        const Checked app(hardCase("ledger"));
        const Words checks{
            R"("output":true,"text":"shared 2 entries")", R"("output":true,"matches":"^shared \\d")",
            R"("clipboard":true,"text":"Rent\nWages")", R"("openedUrl":true,"contains":"ledger?id=7")"};
        trial.passes(clicking("Share", "{" + joined(checks, "},{") + "}"));
        trial.passes(clicking("Call", R"({"openedUrl":true,"text":"tel:123"})"));
        for (const std::string& check : checks) {
            trial.fails(clicking("Book", "{" + check + R"(,"timeout":50})"), "EXPECTATION");
            app.holds(check + R"(,"shown":false)");
        }
        app.must("do_action", R"({"action":)" + clicking("Share", "{" + joined(checks, "},{") + "}") + "}");
        CHECK(app.breaks(R"("openedUrl":true,"shown":false)") ==
              Has("there is 'https://example.org/ledger?id=7'"));
        // Outside a private session the URL goes on to the platform, which offscreen opens nothing.
        app.holds(R"("output":true,"contains":"does not support QPlatformServices::openUrl")");

        const Launched lasting(trial, hardCase("ledger"));
        lasting.must("do_action", R"({"action":)" + clicking("Share", "{" + checks.front() + "}") + "}");
        lasting.must("session", R"({"op":"reset"})");
        CHECK(lasting.failure("expect", "{" + checks.front() + R"(,"timeout":0})") == Has("EXPECTATION"));
    }

    TEST_CASE("--update-expected rewrites what differs, and keeps the rest of the file") {
        const Sandbox box;
        const std::string opening = "{\"version\": 2, // The books\n \"steps\": [\n";
        box.write(
            "t.json",
            opening +
                R"x({"action":"remember","target":{"name":"Entries","row":2,"column":"Amount"},"name":"wages"},)x" +
                clicking("Book", "{" + entries + R"(,"table":[["Rent","-1"],["Wages","${wages}"]]})") +
                R"(,{"action":"expect",)" + accountBox + R"(,"outline":[]}]})");
        const auto run = [&](Words words) {
            words.insert(words.end(),
                         {"t.json", "--step-timeout", "300", "--", built("hard-cases"), "ledger"});
            return box.reprise(words);
        };
        CHECK(run({"test"}).code == 4);
        const Finished updating = run({"test", "--update-expected"});
        CHECK(updating.code == 0);
        CHECK(updating.out == Has("step 2: check 1 now expects what the app shows"));
        const std::string updated = box.read("t.json");
        CHECK(updated.starts_with(opening));
        CHECK(updated ==
              Has("[\"Rent\", \"-900\"],\n        [\"Wages\", \"${wages}\"],\n        [\"Tea\", \"-4\"]"));
        CHECK(updated == Has(R"("  button \"Pin\"")"));
        CHECK(run({"test"}).code == 0);
        CHECK(run({"test", "--update-expected"}).out != Has("now expects"));
        CHECK(box.read("t.json") == updated);
    }

    TEST_CASE("the trace boxes the element whose check failed") {
        const Trial trial(hardCase("ledger"));
        CHECK(trial.test(2, checksOf(R"({"target":{"id":"total"},"text":"none","timeout":0})")).code == 4);
        const std::string trace = trial.read("reprise-out/t.html");
        const std::size_t figure = trace.find("<h3>At the failure</h3><figure>");
        REQUIRE(figure != std::string::npos);
        CHECK(trace.find("<i style=\"left:", figure) < trace.find("</figure>", figure));
    }

    TEST_CASE("the same checks hold in Qt Quick" * doctest::skip(!withQuick)) {
        const Checked app({built("quick-cases"), "ledger", "alone"}, {"--env", "LC_ALL=de_DE"});
        app.holds(
            R"("target":{"id":"total"},"number":{"min":1234,"max":1235},"properties":{"color":"tomato","font.bold":true})");
        app.holds(
            R"("target":{"id":"code"},"properties":{"maximumLength":10,"horizontalAlignment":"AlignRight",
            "background.color":"#ffff00","background.border.color":"#80000000"})");
        CHECK(app.breaks(R"("target":{"id":"code"},"properties":{"background.color":"red"})") ==
              Has("it is '#ffff00'"));
        CHECK(member(app.must("read", R"({"target":{"name":"Save"}})"), "properties") ==
              Has(R"("icon.name":"document-save")"));

        CHECK(member(app.must("read", R"({"target":{"name":"Save"}})"), "properties") != Has("key ring"));
        CHECK(app.breaks(R"("target":{"name":"Save"},"properties":{"request":"x"})") == Has("never read"));
        app.must("type", R"({"target":{"id":"pin"},"text":"open sesame"})");
        for (const std::string path : {"neighbour.text", "neighbour.length", "parent.typedPin"})
            CHECK(app.breaks(R"("target":{"id":"code"},"properties":{")" + path + R"(":"x"})") ==
                  Has("never read"));

        app.must("click", R"({"target":{"id":"entries","item":"Wages"}})");
        app.holds(
            R"("target":{"id":"entries"},"selection":["Wages"],"table":[["Rent"],["Wages"]],"rows":{"max":2})");
        CHECK(app.breaks(R"("target":{"id":"entries"},"selection":["Rent"])") == Has("but it has 'Wages'"));
    }

    TEST_CASE("the search of a slow model is not taken for a freeze, and has an end") {
        const Checked app(hardCase("huge"));
        app.must("click", R"({"target":{"name":"Slow down"}})");
        CHECK(app.text("snapshot", R"({"find":"nowhere"})") == Has("could not all be searched in 10000 ms"));
        CHECK(app.text("snapshot") == Has("100000 rows"));
    }
}
