#include "tests/support/live_demonstration.h"
#include "tests/support/web_browser.h"

using namespace reprise;
using namespace reprise::testing;

namespace {

std::string targetOfPage(const std::string& role, const std::string& name) {
    return R"({"role":")" + role + R"(","name":")" + name + "\"}";
}

} // namespace

TEST_SUITE("web-x11") {

    TEST_CASE("a person fills in a page's form and goes on to the next page") {
        // Only a soak has the time for every browser.
        std::vector<Words> browsers = webBrowsers();
        if (soakRuns() == "1" && browsers.size() > 2)
            browsers = {browsers.front(), browsers.back()};
        for (const Words& app : browsers) {
            INFO(app[0] << " " << app[1]);
            LiveDemonstration shown(webBrowser(app, "shop.html"), "Browser");
            const auto of = [&](const std::string& role, const std::string& name) {
                return shown.middleOf(targetOfPage(role, name));
            };
            // The hand does not wait for the page, so the password follows the Tab at once.
            shown.perform(Motion()
                              .click(of("text", "Customer"))
                              .key("ctrl+a")
                              .type("Ada\thunter3")
                              .key("BackSpace")
                              .type("2!")
                              .click(of("spin", "Quantity"))
                              .key("ctrl+a")
                              .type("4")
                              .click(of("checkbox", "Express"))
                              .click(of("checkbox", "Newsletter"))
                              .click(of("radio", "Cash"))
                              .click(of("text", "Remark"))
                              .type("a\nb")
                              .click(of("slider", "Tip"))
                              .click(of("button", "Wrap"))
                              .click(of("tab", "History"))
                              .click(of("button", "Ask"))
                              .click(shown.middleOf(R"({"role":"button","name":"Remove","nth":2})")));
            shown.awaitEvent("removed ink");
            const Spot country = of("combo", "Country");
            shown.perform(Motion().click(country));
            eventually("the list opens", [&] {
                return shown.app.text("read", R"({"target":{"role":"combo"}})") == Has("expanded");
            });
            shown.perform(Motion().react().click(country.moved(0, 50)));
            shown.awaitEvent("country");
            shown.perform(Motion().to(of("label", "Account")));
            shown.perform(Motion().click(of("button", "Sign out")).click(of("button", "Order")));
            shown.awaitEvent("right pin");
            shown.perform(Motion().click(of("button", "Done")));
            shown.awaitEvent("done");
            shown.perform(Motion().click(of("button", "Native")));

            shown.environment["REPRISE_SECRET_PIN"] = "hunter2!";
            const std::string events =
                "tip 5\nwrapped\nHistory\nhelped\nremoved ink\ncountry Chile\nsigned out\n"
                R"(Ada, right pin, 4, Chile, true, true, cash, "a\nb")"
                "\ndone\nnative\n";
            shown.replaysTo(events);
            const std::string steps = shown.steps();
            INFO(steps);
            for (const char* part :
                 {R"({"role":"text","name":"Customer"},"text":"Ada")", R"("secret":"pin")",
                  R"("check","target":{"role":"checkbox","name":"Newsletter"})", R"("item":"Chile")",
                  R"("scope":["section:Ink"])", R"("hover","target":{"role":"label","name":"Account"})"})
                CHECK(steps == Has(part));
            for (const char* part : {"hunter", "point", "nth"})
                CHECK(steps != Has(part));
            for (unsigned long run = 1; run < std::stoul(soakRuns()); ++run) {
                fs::remove(shown / "app/events.txt");
                CHECK(shown.reprise({"test"}).code == 0);
                CHECK(shown.events() == events);
            }
        }
    }

    TEST_CASE("a person clicks into a busy page that has no focus yet, and types at once") {
        for (const Words& app : webBrowsers()) {
            INFO(app[0] << " " << app[1]);
            LiveDemonstration shown(webBrowser(app, "busy.html"), "Browser");
            shown.awaitEvent("drawn");
            shown.perform(Motion().click(shown.named("Search")).type("ink").key("Return"));
            shown.replaysTo("drawn\nink\n");
            CHECK(shown.steps() == Has(R"({"role":"text","name":"Search"},"text":"ink")"));
            CHECK(shown.steps() != Has("point"));
        }
    }

    TEST_CASE("a canvas is clicked by its point, and keys for another origin's frame are never logged") {
        LiveDemonstration shown(webBrowser({"PyQt6", "widgets"}, "hard.html"), "Browser");
        shown.perform(Motion().click(shown.cornerOf(R"({"id":"chart"})").moved(75, 10)));
        shown.replaysTo("chart 7\n");
        CHECK(shown.steps() == Has(R"("id":"chart","point":[75,10])"));

        shown.app.must("recording", R"({"op":"start"})");
        shown.perform(Motion()
                          .click(shown.named("Bank"))
                          .type("zq")
                          .click(shown.named("Stored"))
                          .type("zq")
                          .click(shown.named("Short"))
                          .type("ok"));
        shown.hands.see(R"("Short" = "ok")");
        shown.app.must("recording", R"({"op":"stop"})");
        CHECK(shown.app.recorded() == Has(R"("text":"ok")"));
        CHECK(shown.app.recorded() == Has("Typed where Reprise cannot follow"));
        CHECK(shown.app.recorded() == Has("Changed password 'Stored'"));
        CHECK(shown.app.recorded() != Has("zq"));
    }
}
