#include "formats/base/text.h"
#include "tests/support/launched.h"

using namespace reprise;
using namespace reprise::testing;

namespace {

struct Desk : Launched {
    explicit Desk(const Sandbox& box, const Words& options = {"--plugin", "order-desk-plugin.so"})
        : Launched(box, {built("order-desk")}, options) {}
    void shows(const std::string& name, const std::string& text) const {
        must("expect",
             R"({"timeout":0,"target":{"role":"label","name":")" + name + R"("},"text":")" + text + "\"}");
    }
};

std::string doing(const std::string& step, const std::string& params = "{}") {
    return R"({"action":{"action":"do","step":")" + step + R"(","params":)" + params + "}}";
}

Words faulty(const std::string& fault) {
    return {"--plugin", "faulty-plugin.so", "--plugin", "order-desk-plugin.so", "--env", "FAULT=" + fault};
}

constexpr const char* twoStaplers = R"({"qty":2,"product":"Stapler"})";

} // namespace

TEST_SUITE("plugins") {
    TEST_CASE("a plugin offers steps, hooks, parts, a busy signal and a reset") {
        const Sandbox box;
        const Desk app(box);
        CHECK(app.text("vocabulary") ==
              Has(R"("sentence":"Add {qty} × {product} to the cart","params":{"qty":"integer")"));
        CHECK(member(app.must("do_action", doing("add-to-cart", twoStaplers)), "recorded") ==
              Has("Add 2 × Stapler to the cart"));
        app.shows("Total", "17.64");
        CHECK(app.failure("do_action", doing("add-to-cart", R"({"qty":"two","product":"Stapler"})")) ==
              Has("needs a whole number for 'qty'"));
        CHECK(app.failure("do_action", doing("add-to-kart")) == Has("Did you mean 'add-to-cart'?"));
        CHECK(app.failure("do_action", doing("add-to-cart", R"({"qty":1,"product":"Yacht"})")) ==
              Has("no product 'Yacht'"));

        app.steps(R"([{"action":"click","target":{"name":"Check out"}},{"action":"answer","button":"Next"},
            {"action":"answer","button":"Next"},{"action":"answer","button":"Place order"},
            {"checks":[{"target":{"id":"status"},"text":"Placed order A-1009","timeout":0}]},
            {"action":"menu","path":["Reports","Stock"]},
            {"action":"click","target":{"role":"button","name":"Stapler"},"checks":[{"target":{"id":"detail"},"text":"Stapler: 3 in stock"}]}])");
        app.must("export_recorded_test", R"({"name":"t"})");
        CHECK(box.read("uitest/t.json") == Has(R"("requires": ["order-desk"])"));
        CHECK(box.reprise({"test"}).code == 0);

        const std::string stock = R"({"plugin":"order-desk","method":"stock","args":{"product":"Stapler"}})";
        CHECK(member(app.must("plugin_call", stock), "result") == "3");
        CHECK(app.failure("plugin_call", replaced(stock, "\"stock\"", "\"deleteLater\"")) ==
              Has("declares no hook"));
        app.must("session", R"({"op":"reset"})");
        CHECK(member(app.must("plugin_call", stock), "result") == "5");

        const Desk bare(box, {});
        CHECK(bare.failure("plugin_call", stock) == Has("UNSUPPORTED"));
        CHECK(bare.failure("run_recorded_test", R"({"name":"t"})") ==
              Has("UNSUPPORTED: the test requires a plugin"));
    }

    TEST_CASE("a plugin that does not load, is too new or throws is reported, and the rest works") {
        const Sandbox box;
        Words options = faulty("setup");
        options.insert(options.end(), {"--plugin", "future-plugin.so", "--plugin", "missing.so"});
        const Desk app(box, options);
        for (const std::string error :
             {"setting up failed: out of order", "plugin API version 99", "No such file"})
            CHECK(member(app.must("session"), "plugins") == Has(error));
        app.must("do_action", doing("add-to-cart", twoStaplers));

        const Desk shaky(box, faulty("busy parts reset"));
        shaky.click("All products");
        CHECK(member(shaky.must("session"), "plugins") == Has("out of order"));
        CHECK(shaky.failure("session", R"({"op":"reset"})") == Has("the reset failed"));
        CHECK(shaky.failure("plugin_call", R"({"plugin":"faulty","method":"throw_int"})") ==
              Has("no std::exception"));
        CHECK(member(shaky.must("do_action", doing("ask")), "pending") == Has("Go on?"));
        shaky.must("answer", R"({"button":"Yes"})");

        CHECK(Desk(box, faulty("stuck"))
                  .failure("click", R"({"target":{"name":"All products"},"timeout":50})") ==
              Has("busy with 'counting sheep'"));
    }

    TEST_CASE("recorded steps become a domain step, which may not use itself") {
        const Sandbox box;
        const Desk app(box, {"--fresh"});
        app.steps(R"([{"action":"click","target":{"name":"Products","row":{"Product":"Stapler"}}},
            {"action":"type","target":{"role":"spin"},"text":"2"},{"action":"click","target":{"name":"Add to cart"}}])");
        app.must("recording",
                 R"({"op":"define","n":1,"to":3,"name":"buy","say":"Buy {qty=2} × {product=Stapler}"})");
        CHECK(app.recorded() ==
              R"({"action":"do","step":"buy","params":{"qty":2,"product":"Stapler"},"say":"Buy 2 × Stapler"})"
              "\n");
        app.must("recording", R"({"op":"replay"})");
        app.must("do_action", doing("buy", R"({"qty":4,"product":"Notebook"})"));
        app.shows("Total", "28.64");
        CHECK(
            app.failure(
                "batch",
                R"({"steps":[{"action":"do","step":"buy","params":{"qty":1,"product":"Yacht"},"timeout":0}]})") ==
            Has("has no row"));

        for (const auto& [name, other] : {std::pair("ping", "pong"), {"pong", "ping"}})
            box.write(
                "uitest/steps/" + std::string(name) + ".json",
                R"({"version":1,"sentence":"x","steps":[{"action":"click","target":{"name":"Add to cart"}},{"action":"do","step":")" +
                    std::string(other) + "\"}]}");
        CHECK(app.failure("do_action", doing("ping")) == Has("cannot use itself: ping uses pong uses ping"));
        app.shows("Total", "28.64");
        box.write("uitest/steps/broken.json",
                  R"({"version":1,"sentence":"{what}","steps":[{"action":"press","keys":"A"}]})");
        CHECK(member(app.must("vocabulary"), "problems") == Has("broken.json:1"));
    }

    TEST_CASE("a login goes by alias, through a plugin or a domain step, and its password gets nowhere") {
        Sandbox box;
        box.write(".reprise/users.json", R"({"boss":{"user":"manager","password":"paperclip"}})");
        box.environment["REPRISE_SECRET_CLERK"] = "rubberband";
        const Desk app(box);
        std::string seen = app.text("session", R"({"op":"login","alias":"boss"})");
        app.shows("User", "Logged in as manager");
        CHECK(box.read(".reprise/.gitignore") == "*\n");
        const std::string unknown = app.failure("session", R"({"op":"login","alias":"bos"})");
        CHECK(unknown == Has("Known aliases: boss, clerk"));
        app.must("export_test", R"({"name":"t"})");

        const Desk telltale(box, faulty("login"));
        const std::string told = telltale.failure("session", R"({"op":"login","alias":"boss"})");
        CHECK(told == Has("manager cannot use •••"));

        const Desk bare(box, {});
        CHECK(bare.failure("session", R"({"op":"login","alias":"clerk"})") == Has("UNSUPPORTED"));
        box.write(
            "uitest/steps/login.json",
            R"({"version":1,"sentence":"Log in as {user}","params":{"user":"text","alias":"text"},"steps":[
            {"action":"menu","path":["Account","Log in"]},{"action":"type","target":{"role":"text","name":"User"},"text":"${user}"},
            {"action":"type","target":{"role":"password"},"secret":"${alias}","commit":true}]})");
        seen += bare.text("session", R"({"op":"login","alias":"clerk"})");
        bare.shows("User", "Logged in as clerk");

        seen += unknown + told + telltale.text("session") + box.read("uitest/t.cpp") +
                box.read("state/log.sqlite") + box.read("state/log.sqlite-wal");
        CHECK(seen.find("paperclip") == std::string::npos);
        CHECK(seen.find("rubberband") == std::string::npos);
    }

    TEST_CASE("a cell whose editor is a password field takes a secret, and no logged parameter") {
        const Case app("password-cell");
        const std::string cell = R"({"name":"Accounts","row":1,"column":1})";
        app.must("type", R"({"target":)" + cell + R"(,"text":"swordfish"})");
        CHECK(app.recorded() == Has(R"("secret":"password")"));
        app.must("recording", R"({"op":"replay","reset":false})");
        CHECK(app.events() == "Password=swordfish\nPassword=swordfish\n");

        app.write("uitest/steps/fill.json", R"({"version":1,"sentence":"Fill","params":{"x":"text"},"steps":[
            {"action":"type","text":"${x}","target":)" +
                                                cell + "}]}");
        CHECK(
            app.failure("do_action", R"({"action":{"action":"do","step":"fill","params":{"x":"trout"}}})") ==
            Has("cannot fill a password field"));
        CHECK(app.events().find("trout") == std::string::npos);
        CHECK(app.text("recording", R"({"op":"history"})").find("trout") == std::string::npos);
    }

    TEST_CASE("a secret stays masked where the app shows it escaped, or on one line") {
        Sandbox box;
        box.environment["REPRISE_SECRET_ODD"] = "tree\"top  härbor";
        const Desk app(box, {});
        app.steps(R"([{"action":"menu","path":["Account","Log in"]},
                      {"action":"type","target":{"role":"password"},"secret":"odd"}])");
        for (const std::string shown : {R"(tree"top  härbor)", R"(tree\"top  härbor)",
                                        R"(tree\"top  h\u00e4rbor)", R"(tree"top härbor)"}) {
            CAPTURE(shown);
            app.must("set_clipboard", compactJson(json::object{{"text", "<" + shown + ">"}}));
            CHECK(textAt(app.must("read_clipboard"), "text") == "<•••>");
        }
    }
}
