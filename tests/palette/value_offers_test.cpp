#include "tests/support/person.h"

using namespace reprise;
using namespace reprise::testing;

TEST_SUITE("palette") {

    TEST_CASE("a quantity that its cell cuts down replays, and the total is checked by its caption") {
        for (const std::string& program : orderDesks()) {
            CAPTURE(program);
            const Studio studio({built(program)});
            const Hands& hands = studio.inApp;
            hands.awaitFocus("Order Desk");
            hands.click(R"({"name":"Products","row":{"Product":"Stapler"},"column":"Product"})");
            hands.clickNamed("Add to cart");
            hands.click(R"({"name":"Cart","role":"table","row":1,"column":"Quantity"})", quickClicks(2), 30);
            hands.see("= \"1\" focused");
            hands.keys({"ctrl+a"});
            hands.type("9\n");
            hands.see("44.10");
            studio.check(R"({"role":"label","name":"Total"})", "Label 'Total' shows '44.10'");
            studio.finish();
            INFO(studio.read("uitest/t.json"));
            CHECK(studio.reprise({"test"}).out == Has("1 passed"));
        }
    }
}
