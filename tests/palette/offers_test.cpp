#include "formats/base/text.h"
#include "tests/support/person.h"

using namespace reprise;
using namespace reprise::testing;

namespace {

const std::string totalLabel = R"({"role":"label","name":"Total"})";
const std::string statusLabel = R"({"id":"status"})";
const std::string checksQuestion = "What should be checked?";

/// Order Desk, with the ways of adding a further kind of check.
struct CheckingDesk : Studio {
    explicit CheckingDesk(const std::string& program = "order-desk", const Words& command = {"record", "t"})
        : Studio({built(program)}, command) {
        inApp.awaitFocus("Order Desk");
    }

    void addStapler() const {
        inApp.click(R"({"name":"Products","row":{"Product":"Stapler"},"column":"Product"})");
        inApp.clickNamed("Add to cart");
        inApp.see("Added Stapler");
    }

    void pick(const std::string& target) const {
        press("Check");
        inPalette.see("Click what you want to check");
        inApp.click(target);
        inPalette.see(checksQuestion);
    }

    /// Waits for the prompt to propose this, and answers it.
    void answer(const std::string& proposed, const std::string& text) const {
        inPalette.see("\"Value\" = " + compactJson(json::value(proposed)));
        inPalette.awaitFocus("Reprise");
        inPalette.type(text + "\n");
    }

    void awaitRecorded(const std::string& part) const {
        std::string steps;
        INFO(steps);
        eventually("the recording has " + part, [&] { return (steps = app.recorded()) == Has(part); });
        awaitOffersGone();
    }

    void awaitOffersGone() const {
        eventually("the offers go", [&] { return palette.text("snapshot") != Has("button \"Cancel\""); });
    }

    /// Runs the export with each check made soft and one text replaced, and gives the checks that fail.
    std::string failingChecks(const std::string& from, const std::string& to, const Words& command) const {
        json::object test = parse(replaced(read("uitest/t.json"), from, to));
        for (json::value& step : test["steps"].as_array())
            if (json::value* checks = step.as_object().if_contains("checks"))
                for (json::value& check : checks->as_array())
                    check.as_object().insert({{"soft", true}, {"timeout", 200}});
        write("twin.json", compactJson(test));
        Words arguments{"test", "twin.json", "--json", "--trace", "off", "--"};
        arguments.insert(arguments.end(), command.begin(), command.end());
        const json::object report = parse(reprise(arguments).out);
        Words numbers;
        for (const auto& failure :
             arrayAt(objectAt(arrayAt(report, "tests").at(0).as_object(), "result"), "softFailures"))
            numbers.push_back(textAt(failure.as_object(), "check"));
        return joined(numbers, " ");
    }
};

} // namespace

TEST_SUITE("palette") {

    TEST_CASE(
        "checks of a part, a pattern, a number, a property and a table pass, and fail on another cart") {
        const CheckingDesk desk;
        desk.addStapler();
        desk.pick(statusLabel);
        desk.press("Contains");
        desk.answer("Added Stapler", "Pencil");
        desk.inPalette.see("Not added: expected label");
        desk.press("Contains");
        desk.answer("Pencil", "Stapler");
        desk.awaitRecorded(R"("contains":"Stapler")");

        desk.pick(totalLabel);
        desk.press("Pattern");
        desk.answer(R"(^\d+\.\d+$)", R"(^\d\.\d+$)");
        desk.awaitRecorded(R"("matches":"^\\d\\.\\d+$")");

        desk.pick(totalLabel);
        desk.press("Number");
        desk.answer("8.82 to 8.82", "cheap");
        desk.inPalette.see("That is no range.");
        desk.answer("cheap", "8 to 9.5");
        desk.awaitRecorded(R"("number":{"min":8)");

        desk.pick(totalLabel);
        desk.press("Property");
        desk.inPalette.click(R"({"role":"list","name":"Properties","item":"text = '8.82'"})");
        desk.awaitRecorded(R"("properties":{"text":"8.82"})");

        desk.pick(R"({"role":"table","name":"Cart","row":1,"column":"Price"})");
        desk.press("Whole table");
        desk.awaitRecorded(R"("table":[["Stapler","1","8.82","8.82"]])");

        desk.finish();
        CHECK(desk.reprise({"test"}).code == 0);
        CHECK(desk.failingChecks(R"({"Product": "Stapler"})", R"({"Product": "Desk lamp"})",
                                 {built("order-desk")}) == "2.1 2.2 2.3 2.4 2.5");
    }

    TEST_CASE(
        "checks of a file, a title and a row that has gone pass, and fail when the app does otherwise") {
        Sandbox seed;
        seed.write("given/notes.txt", "There before.");
        const CheckingDesk desk("order-desk", {"record", "t", "--files", seed / "given"});
        const Hands& hands = desk.inApp;
        hands.click(R"({"role":"tab","name":"Orders"})");
        hands.click(R"({"role":"table","name":"Orders","row":{"Order":"A-1003"},"column":"Status"})");
        hands.keys({"ctrl+s"});
        hands.awaitFocus("Save receipt");
        hands.keys({"Return"});
        hands.see("Saved the receipt");
        desk.pick(statusLabel);
        desk.press("File");
        desk.inPalette.see("'receipt.txt' exists");
        CHECK(desk.palette.text("snapshot") != Has("notes.txt"));
        desk.press("'receipt.txt' shows");
        desk.awaitRecorded(R"("file":"receipt.txt","text":"Order Desk receipt\nOrder: A-1003)");

        hands.clickNamed("Delete");
        hands.awaitFocus("Delete order");
        desk.pick(R"({"role":"button","name":"Keep"})");
        desk.press("Window title");
        desk.awaitRecorded(R"("text":"Delete order")");
        hands.click(R"({"role":"button","name":"Delete","window":"dialog"})");
        hands.see("Deleted A-1003");
        desk.pick(statusLabel);
        desk.press("Is gone");
        desk.inPalette.see("Dialog 'Delete order' is not shown");
        desk.press("Row 'A-1003' in table 'Orders' is not shown");
        desk.awaitRecorded(R"("row":{"Order":"A-1003"}},"shown":false)");

        desk.finish();
        CHECK(desk.reprise({"test"}).code == 0);
        const Words buggy{"env", "ORDER_DESK_BUG=receipt-omits-total", built("buggy-desk")};
        CHECK(desk.failingChecks(R"("button": "Delete")", R"("button": "Keep")", buggy) == "4.1 6.1");
    }

    TEST_CASE("a window's title and a dialog that has gone fail when another dialog opens and stays") {
        const CheckingDesk desk;
        desk.inApp.menu({"Customers", "Rename"});
        desk.inApp.awaitFocus("Rename customer");
        desk.pick(R"({"role":"button","name":"OK"})");
        desk.press("Window title");
        desk.awaitRecorded(R"("text":"Rename customer")");
        desk.inApp.keys({"Escape"});
        desk.inApp.awaitFocus("Order Desk");
        desk.pick(statusLabel);
        desk.press("Is gone");
        desk.press("Dialog 'Rename customer' is not shown");
        desk.awaitRecorded(R"("shown":false)");

        desk.finish();
        INFO(desk.read("uitest/t.json"));
        CHECK(desk.reprise({"test"}).code == 0);
        CHECK(desk.failingChecks(R"("Esc")", R"("End")", {built("order-desk")}) == "2.1");
        CHECK(desk.failingChecks("Rename…", "New customer…", {built("order-desk")}) == "1.1");
    }

    TEST_CASE("a remembered value serves a later check, which fails when the two differ") {
        const CheckingDesk desk;
        desk.addStapler();
        desk.pick(totalLabel);
        desk.press("Remember");
        desk.answer("total", "sum");
        desk.awaitRecorded(R"({"action":"remember","target":)" + totalLabel + R"(,"name":"sum"})");
        desk.pick(R"({"role":"table","name":"Cart","row":1,"column":"Amount"})");
        desk.press("Contains");
        desk.answer("8.82", "${sum}");
        desk.awaitRecorded(R"("contains":"${sum}")");

        desk.finish();
        CHECK(desk.reprise({"test"}).code == 0);
        CHECK(desk.failingChecks("sum", "sum", {"env", "ORDER_DESK_FAULT=total", built("order-desk")}) ==
              "3.1");
    }

    TEST_CASE("Esc cancels a check, and neither reaches the app nor is recorded") {
        for (const std::string& program : orderDesks()) {
            CAPTURE(program);
            const CheckingDesk desk(program);
            desk.addStapler();
            desk.inApp.clickNamed("Check out");
            desk.inApp.see("dialog \"Checkout\"");
            desk.inApp.keys({"ctrl+alt+shift+c"});
            desk.inPalette.see("Click what you want to check");
            desk.inApp.keys({"Escape"});
            eventually("picking ends",
                       [&] { return desk.palette.text("snapshot") != Has("Click what you want"); });
            desk.pick(R"({"role":"combo"})");
            desk.inApp.keys({"Escape"});
            desk.awaitOffersGone();
            CHECK(desk.app.text("snapshot") == Has("dialog \"Checkout\""));
            CHECK(desk.app.recorded() != Has("Esc"));

            desk.inApp.keys({"Escape"});
            desk.awaitRecorded("Esc");
            eventually("the dialog closes",
                       [&] { return desk.app.text("snapshot") != Has("dialog \"Checkout\""); });
        }
    }

    TEST_CASE("the Check shortcut leaves a menu open, whichever of its keys goes down first") {
        for (const std::string& program : orderDesks()) {
            CAPTURE(program);
            const CheckingDesk desk(program);
            desk.inApp.click(R"({"role":"menu","name":"File"})");
            const std::string entry = R"({"role":"menuitem","window":"popup","name":"Confirm deletions"})";
            for (const auto& [keys, offer] :
                 {std::pair("ctrl+alt+shift+c", "is checked"), {"alt+shift+ctrl+c", "is enabled"}}) {
                desk.inApp.find(entry);
                desk.inApp.keys({keys});
                desk.inPalette.see("Click what you want to check");
                desk.inApp.click(entry);
                desk.press(offer);
                desk.awaitOffersGone();
            }
            // By itself, Alt closes a menu of Widgets as it always does.
            desk.inApp.keys({program == "order-desk" ? "alt" : "Escape"});
            eventually("the menu closes", [&] {
                return desk.app.text("snapshot", R"({"window":"popup"})") == Has("NOT_FOUND");
            });
            desk.finish();
            INFO(desk.read("uitest/t.json"));
            CHECK(desk.reprise({"test"}).code == 0);
            CHECK(desk.failingChecks(R"(["checked"])", R"(["unchecked"])", {built(program)}) == "1.1");
        }
    }

    TEST_CASE("a check in a paused replay goes onto the step that has just run") {
        const CheckingDesk desk;
        desk.addStapler();
        desk.inApp.click(R"({"role":"tab","name":"Orders"})");
        desk.press("Steps");
        desk.inPalette.see("3 rows");
        desk.press("Stepwise");
        desk.press("Replay");
        for (const char* paused : {"Paused before step 1.", "Paused before step 2."}) {
            desk.inPalette.see(paused);
            desk.press("Next");
        }
        desk.inPalette.see("Paused before step 3.");
        desk.check(totalLabel, "shows '8.82'");
        desk.inPalette.see("Added to step 2.");
        desk.press("Next");
        desk.inPalette.see("3 steps passed.");

        desk.finish();
        CHECK(desk.reprise({"test"}).code == 0);
        CHECK(desk.failingChecks("Total", "Total", {"env", "ORDER_DESK_FAULT=total", built("order-desk")}) ==
              "2.1");
    }
}
