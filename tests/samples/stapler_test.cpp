#include <reprise/doctest.h>

#include <algorithm>

// Both desks keep their stock in one file in the current folder.
UI_TEST_WITH(2, "two clerks order the last stapler", .login = {"clerk", "manager"}) {
    uis[0].plugin_call("order-desk", "set_stock", {{"product", "Stapler"}, {"count", 1}});
    for (const auto& ui : uis) {
        ui.perform("add-to-cart", {{"qty", 1}, {"product", "Stapler"}});
        ui.button("Check out").click();
        ui.answer("Next");
        ui.answer("Next");
    }

    reprise::together([&] { uis[0].answer("Place order"); }, [&] { uis[1].answer("Place order"); });

    std::vector<std::string> outcomes;
    for (const auto& ui : uis) {
        outcomes.push_back(ui.id("status").remember("^(Placed|Sold out)"));
        CHECK(ui.plugin_call("order-desk", "stock", {{"product", "Stapler"}}) == 0);
    }
    std::ranges::sort(outcomes);
    CHECK(outcomes == std::vector<std::string>{"Placed", "Sold out"});
}
