#include <reprise/doctest.h>

using namespace std::chrono_literals;

UI_TEST("flow: handlers and optional steps") {
    ui.on(ui.dialog("Delete order"), [&] { ui.answer("Keep"); });
    CHECK_FALSE(ui.optionally([&] {
        ui.button("Not now").within(20ms).click();
        FAIL("what follows a skipped step is left out");
    }));
    CHECK(ui.optionally([&] { ui.tab("Orders").select(); }));
    ui.table("Orders").row({{"Order", "A-1007"}}).click();
    ui.button("Delete").click();
    ui.table("Orders").row({{"Order", "A-1007"}}).click();
    expect(ui.table("Orders").column("Order")).to_have_selection({"A-1007"});
    CHECK_THROWS_WITH(ui.on(ui.dialog(), [&] { ui.snapshot(); }), doctest::Contains("may only do steps"));
    CHECK(ui.run_date("yyyy") == ui.run_date().substr(0, 4));
}

UI_TEST("flow: soft checks") {
    expect(ui.label("Total").within(0ms)).soft().to_have_text("1.00").to_have_number({.min = 2});
    MESSAGE("the test has gone on");
}

TEST_CASE("flow: a soft failure that nobody asks for") {
    const reprise::Fixture ui("Flow#forgetful");
    expect(ui.label("Total").within(0ms)).soft().to_have_text("1.00");
}
