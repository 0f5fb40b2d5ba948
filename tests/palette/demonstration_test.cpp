#include "formats/base/text.h"
#include "tests/support/person.h"

using namespace reprise;
using namespace reprise::testing;

namespace {

void chooseFile(const Studio& studio, const std::string& title, const std::string& name) {
    studio.inApp.awaitFocus(title);
    studio.inApp.keys({"ctrl+a"});
    studio.inApp.type(textAt(studio.app.must("session"), "runDir") + "/" + name + "\n");
    eventually("the file is chosen", [&] { return !flagAt(studio.app.must("read_file_chooser"), "open"); });
}

} // namespace

TEST_SUITE("demonstrations") {

    TEST_CASE("Order Desk: an order, shown through the palette, passes unedited") {
        const Studio studio({built("order-desk"), "--slow-warehouse"});
        const Hands& hands = studio.inApp;
        hands.awaitFocus("Order Desk");
        hands.click(R"({"name":"Products","row":{"Product":"Stapler"},"column":"Product"})");
        hands.clickNamed("Add to cart");
        studio.accept("Label 'Total' shows '8.82'");
        hands.click(R"({"name":"Cart","role":"table","row":1,"column":"Quantity"})", quickClicks(2), 30);
        hands.type("2\n");
        hands.see("17.64");
        studio.check(R"({"role":"label","name":"Total"})", "shows '17.64'");
        hands.clickNamed("Check out");
        hands.awaitFocus("Checkout");
        hands.click(R"({"role":"combo"})");
        hands.click(R"({"role":"list","window":"popup","item":"Kyoto 文具"})");
        hands.see("= \"Kyoto");
        hands.clickNamed("Next");
        hands.click(R"({"name":"Card"})", {"1"}, 2);
        hands.clickNamed("Next");
        hands.clickNamed("Place order");
        studio.accept("shows 'Placed order A-1009'");
        hands.click(R"({"role":"tab","name":"Orders"})");
        hands.click(R"({"role":"header","name":"Total"})");
        hands.click(R"({"name":"Orders","role":"table","row":{"Order":"A-1002"},"column":"Status"})", {"3"});
        hands.menu({"Mark as", "Paid"}, true);
        studio.check(R"({"name":"Orders","role":"table","row":{"Order":"A-1002"},"column":"Status"})",
                     "shows 'Paid'");
        studio.check(R"({"role":"header","name":"Total"})", "is sorted ascending");
        hands.keys({"ctrl+s"});
        chooseFile(studio, "Save receipt", "r.txt");
        studio.check(R"({"id":"status"})", "shows 'Saved the receipt'");
        studio.finish();
        const std::string orders = R"({"role":"table","name":"Orders",)";
        studio.recorded(
            {R"({"action":"click","target":{"role":"table","name":"Products","row":{"Product":"Stapler"}}})",
             R"({"action":"click","target":{"role":"button","name":"Add to cart"},"checks":[{"target":{"role":"label","name":"Total"},"text":"8.82"}]})",
             R"({"action":"type","target":{"role":"table","name":"Cart","row":{"Product":"Stapler"},"column":"Quantity"},"text":"2","checks":[{"target":{"role":"label","name":"Total"},"text":"17.64"}]})",
             R"({"action":"click","target":{"role":"button","name":"Check out…"}})",
             R"({"action":"select","target":{"role":"combo","name":"Customer","window":"dialog"},"item":"Kyoto 文具"})",
             R"({"action":"answer","button":"Next >","window":"dialog:Checkout"})",
             R"({"action":"check","target":{"role":"radio","name":"Card","window":"dialog"},"checked":true})",
             R"({"action":"answer","button":"Next >","window":"dialog:Checkout"})",
             R"({"action":"answer","button":"Place order","window":"dialog:Checkout"})",
             R"({"action":"wait","target":{"role":"label","id":"status"},"while":["Placing the order…"],"then":"Placed order A-1009","timeout":10000,"checks":[{"target":{"role":"label","id":"status"},"text":"Placed order A-1009"}]})",
             R"({"action":"select","target":{"role":"tab","name":"Orders"}})",
             R"({"action":"click","target":)" + orders + R"("column":"Total"}})",
             R"({"action":"context_menu","target":)" + orders +
                 R"("row":{"Order":"A-1002"},"column":"Status"},"path":["Mark as","Paid"],"checks":[{"target":)" +
                 orders + R"("row":{"Order":"A-1002"},"column":"Status"},"text":"Paid"},{"target":)" +
                 orders + R"("column":"Total"},"sorted":"ascending"}]})",
             R"({"action":"press","keys":"Ctrl+S","window":"main"})",
             R"({"action":"choose_file","path":"${run.dir}/r.txt","checks":[{"target":{"role":"label","id":"status"},"text":"Saved the receipt"}]})"});
        CHECK(studio.app.file("r.txt") == Has("Status: Paid"));
        studio.replaysUnedited();
    }

    TEST_CASE("Quick Order Desk: a demonstration passes unedited, also on the Widgets one" *
              doctest::skip(!withQuick)) {
        const Studio studio({built("quick-desk")});
        const Hands& hands = studio.inApp;
        hands.awaitFocus("Order Desk");
        hands.click(R"({"role":"tree","item":"Office"})", {"1"}, 60);
        hands.click(R"({"name":"Products","row":{"Product":"Stapler"},"column":"Product"})");
        hands.clickNamed("Add to cart");
        hands.click(R"({"name":"Cart","role":"table","row":1,"column":"Quantity"})", quickClicks(2), 30);
        hands.see("= \"1\" focused");
        hands.keys({"ctrl+a"});
        hands.type("2\n");
        hands.see("17.64");
        studio.check(R"({"role":"label","name":"Total"})", "shows '17.64'");
        studio.finish();
        studio.replaysUnedited();
        CHECK(studio.reprise({"test", "--", built("order-desk")}).out == Has("1 passed"));
    }

    TEST_CASE(
        "what is shown at scale 1.5 or 2, or from right to left, passes at scale 1 from left to right") {
        for (const std::string& app : orderDesks()) {
            for (const double scale : {1.0, 1.5, 2.0}) {
                CAPTURE(app);
                CAPTURE(scale);
                // At its own size the window would reach past the screen.
                Studio studio(scale == 1 ? Words{built(app), "-reverse"}
                                         : Words{"env", "QT_SCALE_FACTOR=" + std::to_string(scale),
                                                 built(app), "-qwindowgeometry", "800x480"});
                Hands& hands = studio.inApp;
                hands.scale = scale;
                hands.awaitFocus("Order Desk");
                hands.click(R"({"name":"Products","row":{"Product":"Stapler"},"column":"Product"})");
                hands.clickNamed("Add to cart");
                hands.see("Added Stapler");
                studio.check(R"({"role":"label","name":"Total"})", "shows '8.82'");
                studio.finish();
                CHECK(studio.app.recorded() == Has(R"("row":{"Product":"Stapler"})"));
                CHECK(studio.reprise({"test", "--", built(app)}).out == Has("1 passed"));
            }
        }
    }

    TEST_CASE("PyQt6: a greeting, shown through the palette, is made again by its replay" *
              doctest::skip(!withSystemQt)) {
        const Studio studio(pythonApp("fixtures/pyqt/greeter.py"));
        studio.inApp.awaitFocus("Greeter");
        studio.inApp.click(R"({"role":"text","name":"Name"})");
        studio.inApp.type("Ann");
        studio.inApp.clickNamed("Greet");
        studio.recorded({R"({"action":"type","target":{"role":"text","name":"Name"},"text":"Ann"})",
                         R"({"action":"click","target":{"role":"button","name":"Greet"}})"});
        studio.finish();
        studio.app.must("session", R"({"op":"reset"})");
        REQUIRE(studio.app.events().empty());
        studio.app.must("run_recorded_test", R"({"name":"t"})");
        CHECK(studio.app.events() == "Hello, Ann\n");
    }

    TEST_CASE("Qt Designer: a renamed object, shown through the palette, passes unedited") {
        const Studio studio({qtTool("designer")});
        const Hands& hands = studio.inApp;
        hands.awaitFocus("New Form");
        hands.click(
            R"({"role":"tree","window":"dialog","item":["templates/forms","Dialog with Buttons Bottom"]})");
        hands.clickNamed("Create");
        hands.awaitFocus("Designer");
        hands.click(
            R"({"role":"tree","scope":["section:Object Inspector"],"item":["Dialog","buttonBox"],"column":"Object"})");
        hands.see("objectName | buttonBox");
        hands.click(R"({"role":"tree","row":{"Property":"objectName"},"column":"Value"})");
        hands.keys({"ctrl+a"});
        hands.type("actions\n");
        hands.see("actions | QDialogButtonBox");
        hands.menu({"File", "Save"});
        chooseFile(studio, "Save Form As", "form.ui");
        studio.check(
            R"({"role":"tree","scope":["section:Object Inspector"],"item":["Dialog","actions"],"column":"Class"})",
            "shows 'QDialogButtonBox'");
        studio.finish();
        CHECK(studio.app.file("form.ui") == Has("name=\"actions\""));
        CHECK(studio.read("uitest/t.json") != Has("fragile"));
        studio.replaysUnedited();
        studio.app.must("run_recorded_test", R"({"name":"t"})");
        CHECK(studio.app.file("form.ui") == Has("name=\"actions\""));
    }

    TEST_CASE("Qt Designer: a button dragged onto a form passes unedited") {
        const Studio studio({qtTool("designer")});
        const Hands& hands = studio.inApp;
        hands.awaitFocus("New Form");
        hands.click(R"({"role":"tree","window":"dialog","item":["templates/forms","Widget"]})");
        hands.clickNamed("Create");
        hands.awaitFocus("Designer");
        hands.drag(R"({"role":"list","item":"Push Button"})", R"({"role":"subwindow"})");
        hands.see("pushButton | QPushButton");
        hands.menu({"File", "Save"});
        chooseFile(studio, "Save Form As", "form.ui");
        studio.app.must("expect", R"({"file":"form.ui","contains":"class=\"QPushButton\""})");
        studio.finish();
        CHECK(studio.read("uitest/t.json") == Has(R"("action": "drag")"));
        studio.replaysUnedited();
        studio.app.must("run_recorded_test", R"({"name":"t"})");
        CHECK(studio.app.file("form.ui") == Has(R"(<widget class="QPushButton" name="pushButton">)"));
    }

    TEST_CASE("Pentobi: a changed setting is kept, and that passes unedited" * doctest::skip(!withQuick)) {
        const Studio studio(systemApp("/usr/games/pentobi"));
        const Hands& hands = studio.inApp;
        const auto openSettings = [&] {
            hands.clickNamed("Settings");
            studio.app.must("read", R"({"timeout":20000,"target":{"name":"Purple"}})");
        };
        hands.awaitFocus("Pentobi");
        openSettings();
        hands.clickNamed("Orange");
        hands.see("focused unchecked");
        hands.clickNamed("OK");
        eventually("the dialog closes", [&] { return studio.app.text("snapshot") != Has("dialog"); });
        openSettings();
        studio.check(R"({"name":"Orange"})", "unchecked");
        hands.clickNamed("Cancel");
        studio.finish();
        CHECK(studio.read("uitest/t.json") != Has("fragile"));
        studio.replaysUnedited();

        const std::string shown = studio.read("uitest/t.json");
        INFO(shown);
        studio.write("uitest/t.json", replaced(shown, R"("button": "OK")", R"("button": "Cancel")"));
        CHECK(studio.reprise({"test", "--step-timeout", "2000"}).out ==
              Has("to be unchecked, but it is checked"));
    }

    TEST_CASE("Qt Linguist: a translation, shown through the palette, passes unedited") {
        const Studio studio({qtTool("linguist")},
                            {"record", "t", "--files", inSource("fixtures/real-apps/linguist-files")});
        const Hands& hands = studio.inApp;
        hands.awaitFocus("Qt Linguist");

        hands.menu({"File", "Open"});
        chooseFile(studio, "Open Translation Files", "shop_de.ts");
        hands.awaitFocus("shop_de.ts");
        hands.click(R"({"role":"tree","row":{"Context":"Orders"},"column":"Context"})");
        hands.click(R"({"role":"tree","row":{"Source text":"Size"},"column":"Source text"})");
        hands.see("\"Source text\" = \"Size\"");
        const std::string translation = R"({"role":"text","name":"Translation to","match":"contains"})";
        const Box pane = hands.find(R"({"role":"scroll"})");
        eventually("the field is scrolled into view", [&] {
            const Box field = hands.find(translation);
            if (field.y + field.height <= pane.y + pane.height)
                return true;
            hands.clickAt(pane.x + 3, pane.y + 9, {"5"});
            eventually("it scrolls", [&] { return hands.find(translation) != field; });
            return false;
        });
        hands.click(translation);
        hands.type("Umfang");
        hands.see("= \"Umfang\"");
        hands.keys({"ctrl+s"});
        eventually("it is saved", [&] { return studio.app.file("shop_de.ts") == Has(">Umfang<"); });
        studio.check(translation, "shows 'Umfang'");
        studio.finish();
        // The delegate of the contexts is Linguist's own and may paint buttons, so that one click keeps its
        // point.
        const std::string test = studio.read("uitest/t.json");
        CHECK(test.find("fragile") == test.rfind("fragile"));
        CHECK(test == Has("\"row\": {\"Context\": \"Orders\"},\n        \"point\""));
        studio.replaysUnedited();
        studio.app.must("run_recorded_test", R"({"name":"t"})");
        CHECK(studio.app.file("shop_de.ts") ==
              Has("<source>Size</source>\n        <translation type=\"unfinished\">Umfang<"));
    }
}
