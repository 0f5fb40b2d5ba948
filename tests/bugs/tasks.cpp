#include "tests/bugs/tasks.h"

namespace reprise::testing {

void Clerk::pause() const {
    // This is the pace of a person, and no wait for the app.
    hands_.xdotool({"sleep", "0.5"});
}

void Clerk::click(const std::string& target, const Words& how, int across) const {
    hands_.click(target, how, across);
    pause();
}

void Clerk::press(const std::string& button) const {
    click(R"({"role":"button","name":")" + button + "\"}");
}

void Clerk::press(const std::string& button, const std::string& nextWindow) const {
    press(button);
    turnTo(nextWindow);
}

void Clerk::menu(const Words& path, bool open) const {
    hands_.menu(path, open);
    pause();
}

void Clerk::type(const std::string& text) const {
    hands_.keys({"ctrl+a"});
    hands_.type(text);
    pause();
}

void Clerk::typeInto(const std::string& target, const std::string& text) const {
    hands_.click(target, {"1"}, 30);
    type(text);
}

void Clerk::see(const std::string& text) const {
    hands_.see(text);
}

void Clerk::openTab(const std::string& name) const {
    click(R"({"role":"tab","name":")" + name + "\"}");
}

void Clerk::chooseProduct(const std::string& product) const {
    click(R"({"name":"Products","column":"Product","row":{"Product":")" + product + "\"}}");
}

void Clerk::addToCart(const std::string& product, const std::string& quantity) const {
    chooseProduct(product);
    if (!quantity.empty())
        typeInto(R"({"role":"spin","name":"Quantity"})", quantity);
    press("Add to cart");
}

void Clerk::chooseOrder(const std::string& number, const Words& how) const {
    click(R"({"role":"table","name":"Orders","column":"Customer","row":{"Order":")" + number + "\"}}", how);
}

namespace {

std::string cartCell(const std::string& product, const std::string& column) {
    return R"({"role":"table","name":"Cart","row":{"Product":")" + product + R"("},"column":")" + column +
           "\"}";
}

void fillTheCart(const Clerk& clerk) {
    clerk.addToCart("Copy paper", "2");
    clerk.addToCart("Notebook");
    clerk.addToCart("Copy paper");
    clerk.click(cartCell("Notebook", "Product"));
    clerk.press("Remove");
    clerk.see("19.96");
}

void askForTooMany(const Clerk& clerk) {
    clerk.addToCart("Stapler", "3");
    clerk.press("Add to cart", "Not enough stock");
    clerk.press("OK", "Order Desk");
    clerk.click(cartCell("Stapler", "Quantity"), quickClicks(2), 30);
    clerk.type("9\n");
    clerk.see("44.10");
    clerk.press("Remove");
}

void browseTheCategories(const Clerk& clerk) {
    clerk.click(R"({"role":"tree","item":"Office"})");
    clerk.click(R"({"role":"tree","item":"Furniture"})");
    clerk.addToCart("Desk lamp", "3");
    clerk.see("128.70");
    clerk.press("All products");
}

void orderByExpress(const Clerk& clerk) {
    clerk.addToCart("Fountain pen");
    clerk.press("Check out", "Checkout");
    clerk.click(R"({"role":"combo"})");
    clerk.click(R"({"role":"list","window":"popup","item":"Lisboa Papel"})");
    clerk.click(R"({"name":"Express","match":"contains"})", {"1"}, 2);
    clerk.press("Next");
    clerk.click(R"({"name":"Card"})", {"1"}, 2);
    clerk.press("Next");
    clerk.press("Place order", "Order Desk");
    clerk.see("Placed order A-1009");
    clerk.openTab("Orders");
}

void orderTwice(const Clerk& clerk) {
    for (const char* product : {"Hole punch", "Notebook"}) {
        clerk.addToCart(product);
        clerk.press("Check out", "Checkout");
        clerk.press("Next");
        clerk.press("Next");
        clerk.press("Place order", "Order Desk");
        clerk.see("Placed order");
    }
}

void markAnOrderPaid(const Clerk& clerk) {
    clerk.openTab("Orders");
    clerk.click(R"({"role":"header","name":"Total"})");
    clerk.typeInto(R"({"role":"text","name":"Search orders"})", "open");
    clerk.chooseOrder("A-1007", {"3"});
    clerk.menu({"Mark as", "Paid"}, true);
}

void deleteOrders(const Clerk& clerk) {
    clerk.openTab("Orders");
    clerk.chooseOrder("A-1002");
    clerk.press("Delete", "Delete order");
    clerk.press("Keep", "Order Desk");
    clerk.chooseOrder("A-1004");
    clerk.press("Delete", "Delete order");
    clerk.press("Delete", "Order Desk");
    clerk.menu({"File", "Confirm deletions"});
    clerk.chooseOrder("A-1006");
    clerk.press("Delete");
    clerk.see("Deleted A-1006");
}

void saveAReceipt(const Clerk& clerk) {
    clerk.openTab("Orders");
    clerk.chooseOrder("A-1003");
    clerk.menu({"File", "Save receipt"});
    clerk.turnTo("Save receipt");
    clerk.type("a-1003.txt\n");
    clerk.see("Saved the receipt");
}

void keepTheCustomers(const Clerk& clerk) {
    clerk.openTab("Customers");
    for (const char* name : {" ", "Oslo Kontor"}) {
        clerk.menu({"Customers", "New customer"});
        clerk.turnTo("New customer");
        clerk.type(name);
        clerk.press("OK", "Order Desk");
    }
    clerk.click(R"({"role":"list","name":"Customers","item":"Fjord Trading"})");
    clerk.menu({"Customers", "Rename"});
    clerk.turnTo("Rename customer");
    clerk.type("Fjord Supplies");
    clerk.press("OK", "Order Desk");
    clerk.openTab("Orders");
}

void logIn(const Clerk& clerk) {
    const std::string user = R"({"role":"text","name":"User"})";
    clerk.menu({"Account", "Log in"});
    clerk.turnTo("Log in");
    clerk.typeInto(user, "clark");
    clerk.typeInto(R"({"role":"password"})", clerksPassword);
    clerk.press("Log in");
    clerk.typeInto(user, "clerk");
    clerk.press("Log in", "Order Desk");
    clerk.see("Logged in as clerk");
}

void readTheStockReport(const Clerk& clerk) {
    clerk.menu({"Reports", "Stock"});
    clerk.turnTo("Stock");
    clerk.click(R"({"name":"Stock chart"})");
    clerk.see("Notebook: 48 in stock");
    clerk.press("Close", "Order Desk");
}

} // namespace

const std::vector<DeskTask>& deskTasks() {
    static const std::vector<DeskTask> tasks{
        {"fill-the-cart",
         {"total-skips-last-line", "total-stale-after-remove", "second-add-replaces",
          "remove-takes-first-line"},
         fillTheCart},
        {"ask-for-too-many",
         {"stock-check-ignores-cart", "edited-quantity-unlimited", "checkout-stays-enabled"},
         askForTooMany},
        {"browse-the-categories",
         {"branch-omits-last-category", "add-ignores-filter", "amount-cut-off"},
         browseTheCategories},
        {"order-by-express",
         {"express-not-in-review", "express-not-booked", "order-for-first-customer", "day-and-month-swapped",
          "cart-kept-after-order", "stock-stale-after-order"},
         orderByExpress},
        {"order-twice", {"order-number-reused"}, orderTwice},
        {"mark-an-order-paid",
         {"totals-sorted-as-text", "search-minds-case", "status-on-unsorted-row"},
         markAnOrderPaid},
        {"delete-orders",
         {"keep-deletes", "delete-unasked", "deleted-message-names-next", "setting-not-saved"},
         deleteOrders},
        {"save-a-receipt", {"receipt-omits-total"}, saveAReceipt},
        {"keep-the-customers",
         {"blank-name-accepted", "rename-skips-orders", "rename-by-prefix"},
         keepTheCustomers},
        {"log-in", {"login-ignores-user"}, logIn},
        {"read-the-stock-report", {"report-shows-price"}, readTheStockReport}};
    return tasks;
}

} // namespace reprise::testing
