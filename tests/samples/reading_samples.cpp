#include <reprise/doctest.h>

using namespace std::chrono_literals;

UI_TEST("every read") {
    const auto products = ui.table("Products");
    CHECK(products.rows() == 9);
    CHECK(products.row({{"Product", "Stapler"}}).cell("Price").text() == "8.82");
    CHECK(products.column("Product").values().back() == "Office chair");
    CHECK(products.read()["columns"][3] == "Stock");
    CHECK(ui.button("Add to cart").is("disabled"));
    CHECK_THROWS_AS(ui.button("Add to cart").is("disabeld"), reprise::Failure);
    CHECK(!ui.table("Orders").is_shown());
    CHECK(ui.snapshot().find("dock \"Categories\"") != std::string::npos);
    ui.set_clipboard("${literal}");
    CHECK(ui.clipboard() == "${literal}");
    CHECK(ui.file_chooser()["open"] == false);
    ui.screenshot("shot.png");

    ui.perform("add-to-cart", {{"qty", 2}, {"product", "Stapler"}});
    expect(ui.label("Total")).to_have_text("17.64");
    ui.button("Check out").click();
    ui.answer("Next");
    ui.answer("Next");
    ui.dialog().section("Payment").button("Edit").click();
    expect(ui.dialog("Payment")).to_be_shown();
}

UI_TEST("misspelt words") {
    using doctest::Contains;
    using reprise::Failure;
    // Making a locator never fails, so that the line which uses it is the one reported.
    const auto misspelt = ui.find("buton", "Add to cart");
    const auto total = ui.label("Total");
    CHECK_THROWS_WITH_AS(misspelt.click(), Contains("Did you mean 'button'?"), Failure);
    CHECK_THROWS_WITH_AS(expect(misspelt).not_to_be_shown(), Contains("Did you mean 'button'?"), Failure);
    CHECK_THROWS_WITH_AS(expect(total).to_look_like("total", {.masks = {misspelt}}), Contains("'buton'"),
                         Failure);
    CHECK_THROWS_WITH_AS(total.click({"lfet"}), Contains("Did you mean 'left'?"), Failure);
    CHECK_THROWS_WITH_AS(expect(total).to_be("enabeld"), Contains("Did you mean 'enabled'?"), Failure);
    CHECK_THROWS_WITH_AS(expect(total).to_be(reprise::Texts()), Contains("'state'"), Failure);
}

UI_TEST("leaves a dialog unawares") {
    ui.menu({"Account", "Log in"});
}

UI_TEST("leaves a dialog on purpose", .ends_in_dialog = true) {
    ui.menu({"Account", "Log in"});
}

TEST_CASE("a plain fixture, and a failure") {
    const reprise::Fixture ui("Plain#total");
    expect(ui.label("Total").within(50ms)).to_have_text("1.00"); // The failing line.
}
