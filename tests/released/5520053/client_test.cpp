// Calls every function of the released client library. checks/client.bash starts two hosts for it.
#include <reprise/basics.h>
#include <reprise/doctest.h>
#include <reprise/expect.h>
#include <reprise/locator.h>
#include <reprise/reprise.h>
#include <reprise/ui.h>

#include <cstdlib>
#include <filesystem>
#include <sstream>

using namespace reprise;
using namespace std::chrono_literals;

namespace {

std::string variable(const char* name) {
    const char* value = std::getenv(name);
    return value ? value : "";
}

/// Sets a variable of the environment while it lives.
class Variable {
public:
    Variable(const char* name, const char* value) : name_(name) { setenv(name, value, 1); }
    ~Variable() { unsetenv(name_); }

private:
    const char* name_;
};

bool holds(const std::string& text, const std::string& part) {
    return text.find(part) != std::string::npos;
}

Failure failureOf(const std::function<void()>& action) {
    try {
        action();
    } catch (const Failure& failure) {
        return failure;
    }
    return {Where(), "no failure", ""};
}

} // namespace

TEST_CASE("values") {
    const Value parsed = Value::parse(R"({"list":[true,2,2.5,"é"]})");
    const Value list = parsed["list"];
    CHECK(list.size() == 4);
    CHECK(list[0].as_bool());
    CHECK(list[1].as_int() == 2);
    CHECK(list[2].as_double() == 2.5);
    CHECK(list[3].as_string() == "é");
    CHECK(parsed["other"].is_null());
    CHECK(Value() == parsed["other"]);
    CHECK(Value(2) == Value(2L));
    CHECK(Value(2LL) == Value(2UL));
    CHECK(Value(true) != Value(2.5));
    CHECK(Value("a").json() == R"("a")");
    CHECK_THROWS_AS(Value(std::string("a")).as_int(), std::runtime_error);
    std::ostringstream text;
    text << Value(2);
    CHECK(text.str() == "2");
    CHECK(Texts(std::vector<std::string>{"a", "b"}).items == Texts({"a", "b"}).items);
    CHECK(Texts(std::string("a")).items == Texts("a").items);
}

UI_TEST("finding and reading") {
    const Scope& everywhere = ui;
    expect(everywhere.find("button", "Add to cart")).to_be_shown().to_be("disabled").not_to_be("enabled");
    expect(ui.named("Total"))
        .to_have_text("0.00")
        .to_contain("0.")
        .to_match("^" + quote_pattern("0.00") + "$");
    expect(ui.main_window().section("Cart").button("Check").partly()).to_be_shown();
    expect(ui.label().with_id("status")).to_have_text("Ready");
    expect(ui.statusbar()).to_be_shown();
    expect(ui.toolbar("Main").button().nth(3)).to_have_text("All products");
    expect(ui.dock("Categories").tree()).to_have_rows(2);
    expect(ui.tabs()).to_have_values({"Shop", "Orders", "Customers"});
    for (const Locator& absent : {ui.slider(), ui.calendar(), ui.progress(), ui.widget("None"), ui.popup()})
        expect(absent).not_to_be_shown();

    const Locator products = ui.table("Products");
    CHECK(products.row({{"Product", "Stapler"}}).cell("Price").text() == "8.82");
    CHECK(products.row(2).column(1).text() == "Stapler XL");
    CHECK(products.column("Product").values().at(2) == "Hole punch");
    CHECK(products.rows() == 9);
    CHECK(products.is("enabled"));
    CHECK(products.is_shown());
    CHECK(products.read()["role"].as_string() == "table");
    CHECK(holds(products.snapshot(), "Stapler"));
    CHECK(holds(ui.snapshot(), "Order Desk"));
    CHECK(ui.id("status").remember("R(ea)dy") == "ea");
    products.screenshot("products.png");
    ui.screenshot("all.png");
    CHECK(std::filesystem::file_size("products.png") > 0);
    CHECK(std::filesystem::file_size("all.png") > 0);
}

UI_TEST("an order", .login = "boss") {
    expect(ui.label("User")).to_contain("manager");
    const Locator office = ui.tree().item("Office");
    office.expand();
    expect(office).to_be({"expanded", "enabled"});
    office.collapse();
    expect(office).to_be("collapsed");

    const Locator products = ui.table("Products");
    products.scroll_to("bottom");
    products.scroll_to(products.row(1));
    products.wheel(-1, Wheel{.sideways = false, .modifiers = "Ctrl"});
    products.row(1).drag_to(products.row(2), Drag{.side = "", .button = "left", .modifiers = {}});
    products.row(2).drag_by(30, 0);
    products.row(3).double_click();
    products.row(1).click(Click{.button = "left", .count = 1, .modifiers = {}});
    ui.spin("Quantity").type("2");
    ui.button("Add to cart").hover("Shift");
    ui.button("Add to cart").at(5, 5).click();
    expect(ui.label("Total")).to_have_text("17.64");

    ui.button("Check out").click();
    ui.dialog().combo("Customer").select("Fjord Trading");
    ui.date("Deliver on").type("2027-02-28");
    ui.checkbox().check();
    expect(ui.checkbox()).to_be("checked");
    ui.checkbox().uncheck();
    expect(ui.checkbox()).to_be("unchecked");
    ui.answer("Next");
    ui.radio("Card").check();
    ui.answer("Next");
    ui.answer("Place order");
    expect(ui.id("status")).to_match("order A-\\d+");
    CHECK(ui.plugin_call("order-desk", "stock", {{"product", "Stapler"}}) == Value(3));
}

UI_TEST("menus, files and the clipboard") {
    ui.main_window().resize(1000, 700);
    ui.tab("Orders").select();
    const Locator orders = ui.table("Orders");
    orders.column("Total").click();
    expect(orders.column("Total")).to_be_sorted();
    const Locator order = orders.row({{"Order", "A-1006"}});
    order.context_menu({"Mark as", "Paid"});
    expect(order.cell("Status")).to_have_text("Paid");
    order.right_click();
    expect(ui.popup().menuitem("Mark as")).to_be_shown();
    ui.press("Escape");

    const File receipt = ui.file("receipt.txt").within(20s);
    ui.menu({"File", "Save receipt"});
    CHECK(ui.file_chooser().size() > 0);
    ui.cancel_file_dialog();
    expect(receipt).not_to_exist();
    ui.press("Ctrl+S");
    ui.choose_file("receipt.txt");
    expect(receipt).to_exist().to_contain("A-1006");
    ui.press("Ctrl+S");
    ui.choose_files({"second.txt"});
    expect(ui.file("second.txt")).to_exist();

    ui.set_clipboard(ui.run_id());
    CHECK(ui.clipboard() == ui.info()["runId"].as_string());
    ui.tab("Customers").select();
    ui.press("Ctrl+N");
    const Locator name = ui.dialog("New*").field();
    name.drop_files(ui.run_dir() + "/receipt.txt");
    expect(name).to_contain("receipt.txt");
    name.press("Ctrl+A Ctrl+V");
    expect(name).to_have_text(ui.run_id());
    name.submit("Ærø ${x}");
    expect(ui.list().item("Ærø ${x}")).to_be_shown();
    ui.dock("Categories").close();
    expect(ui.dock()).not_to_be_shown();
}

UI_TEST("secrets, domain steps and recorded tests") {
    ui.menu({"Account", "Log in"});
    ui.field("User").type("clerk");
    ui.password().type_secret("boss");
    ui.password().submit_secret("clerk");
    expect(ui.label("User")).to_have_text("Logged in as clerk");
    ui.login("boss");
    expect(ui.label("User")).to_contain("manager");

    ui.require_plugin("board");
    CHECK(holds(ui.vocabulary().json(), "put-in-cart"));
    ui.perform("put-in-cart", Fields{{"qty", 1}, {"product", "Stapler"}});
    expect(ui.label("Total")).to_have_text("8.82");
    ui.reset();
    expect(ui.label("Total")).to_have_text("0.00");
    ui.run_recorded_test("cart/add-one");
    expect(ui.table("Cart")).to_have_rows(1);
    CHECK(ui.call("remember", R"({"target":{"name":"Quantity","role":"spin"},"name":"n"})")["passed"]
              .as_bool());
    CHECK(ui.value("n") == ui.spin().text());

    ui.perform("show-board");
    const Locator board = ui.window("Board");
    expect(board).to_look_like("board");
    board.button("Start").click();
    expect(board).to_look_like(
        "board", Likeness{.tolerance = 0.1, .masks = {board.button("Start"), Mask(0, 0, 4, 4)}});
}

UI_TEST("failures", .out_dir = "failures", .ends_in_dialog = true) {
    const Failure wrong =
        failureOf([&] { expect(ui.id("status").within(0ms), Where("a.cpp", 7)).to_have_text("No"); });
    CHECK(wrong.reason == "EXPECTATION");
    CHECK(wrong.where.line == 7);
    CHECK(holds(wrong.what(), std::string(wrong.where.file) + ":7: " + wrong.report));
    CHECK(holds(wrong.picture, "failures/"));
    CHECK(std::filesystem::exists(wrong.picture));
    CHECK(std::filesystem::exists(wrong.outline));
    CHECK(failureOf([&] { ui.within(0ms).button("None").menu("Entry"); }).reason == "NOT_FOUND");
    CHECK(holds(failureOf([&] { ui.fail("as ordered"); }).report, "as ordered"));

    ui.press("Ctrl+N");
    CHECK_THROWS_AS(ui.expect_no_stray_dialog(), Failure);
    ui.dismiss();
    ui.expect_no_stray_dialog();
    ui.press("Ctrl+N");
}

UI_TEST_WITH(2, "two apps", .login = {"boss", "boss"}) {
    CHECK(uis.size() == 2);
    together([&] { uis[0].tab("Orders").select(); }, [&] { uis[1].tab("Customers").select(); });
    expect(uis[0].tabs()).to_have_text("Orders");
    expect(uis[1].tabs()).to_have_text("Customers");
    together({[&] { uis[0].reset(); }, [&] { uis[1].reset(); }});
    for (const Ui& ui : uis)
        expect(ui.tabs()).to_have_text("Shop");
}

TEST_CASE("a fixture, on a named host or on an app of its own") {
    const std::string agents = variable("REPRISE_AGENTS");
    const Settings named{.agents = {agents.substr(0, agents.find(','))}, .wait = 0ms};
    const Fixture held("Released#held", named);
    CHECK(held.info()["lease"]["owner"] == Value("Released#held"));
    CHECK(failureOf([&] { const Fixtures late("Released#late", 1, named); }).reason == "BUSY");

    defaults().env = {{"GREETING", "hello"}};
    const Fixture own("Released#own", {.app = {"order-desk"},
                                       .plugins = {variable("BOARD_PLUGIN")},
                                       .launch_options = {"--files", "data"}});
    defaults().env.clear();
    CHECK(own.plugin_call("board", "variable", {{"name", "GREETING"}}) == Value("hello"));
    expect(own.file("given.txt")).to_contain("given");
}

TEST_CASE("the variables of the environment") {
    const Settings own{.app = {"order-desk"}, .plugins = {variable("BOARD_PLUGIN")}};
    {
        const Variable wait("REPRISE_WAIT_MS", "soon");
        CHECK(failureOf([&] { const Fixture ui("Released#wait", own); }).reason == "BAD_INPUT");
    }
    const Variable headed("REPRISE_HEADED", "1");
    const Variable update("REPRISE_UPDATE_PICTURES", "1");
    const Fixture ui("Released#variables", own);
    ui.perform("on-platform", {{"name", "xcb"}});
    ui.perform("show-board");
    expect(ui.window("Board")).to_look_like("stored");
    CHECK(std::filesystem::exists("uitest/pictures/stored.png"));
}

TEST_CASE("a host that is gone") {
    const Settings gone{.agents = {variable("GONE_AGENT")}, .wait = 0ms};
    CHECK(failureOf([&] { const Fixture ui("Released#gone", gone); }).reason == "NO_HOST");
}
