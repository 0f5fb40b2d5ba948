#include "tests/support/black_picture.h"
#include "tests/support/web_browser.h"

#include <unistd.h>

using namespace reprise;
using namespace reprise::testing;

namespace {

struct WebCase : Sandbox, Launched {
    WebCase(const Words& app, const std::string& page, const Words& options = {})
        : Launched(*this, webBrowser(app, page, options)) {}

    /// Of a check that gets only a short time.
    std::string unmet(const std::string& check) const {
        return failure("expect", R"({"timeout":200,)" + check + "}");
    }
    /// A tool passes a check that only a test file of version 2 would fail, and warns.
    std::string warning(const std::string& check) const {
        return member(must("expect", "{" + check + "}"), "warnings");
    }
    void awaitEvents(const std::string& expected) const {
        std::string noted;
        INFO("the app had noted:\n" << noted);
        eventually("the app notes:\n" + expected, [&] { return (noted = events()) == expected; });
    }
};

const Words widgetsBrowser{"PyQt6", "widgets"};

} // namespace

TEST_SUITE("web") {

    TEST_CASE("steps and checks work on the elements of a page, also zoomed") {
        for (const Words& app : webBrowsers()) {
            INFO(app[0] << " " << app[1]);
            const WebCase shop(app, "shop.html", app == widgetsBrowser ? Words() : Words{"zoom"});
            const std::string outline = shop.text("snapshot");
            for (const char* line :
                 {R"(web page "Shop")", R"(label "Stationery")", R"(text "Customer" = "nobody")",
                  R"(password "PIN" #pin)", R"(combo "Country" = "Austria" 4 items)",
                  R"(radio "Card" checked)", R"(link "terms of sale")", R"(row "Ink | 12 | Remove")"})
                CHECK(outline == Has(line));
            CHECK(outline != Has("Out of stock"));
            shop.steps(R"([
                {"action":"type","target":{"name":"Customer"},"text":"Zoë <b>\"x\""},
                {"action":"type","target":{"role":"password","name":"PIN"},"text":"hunter2!"},
                {"action":"type","target":{"role":"spin","name":"Quantity"},"text":"4",
                 "checks":[{"target":{"id":"total"},"text":"12"}]},
                {"action":"select","target":{"role":"combo","name":"Country"},"item":"Denmark"},
                {"action":"check","target":{"name":"Express"},
                 "checks":[{"target":{"name":"Later"},"state":["disabled"]}]},
                {"action":"check","target":{"role":"checkbox","name":"Newsletter"}},
                {"action":"check","target":{"role":"radio","name":"Cash"},
                 "checks":[{"target":{"role":"radio","name":"Card"},"state":["unchecked"]}]},
                {"action":"keys","target":{"name":"Remark"},"text":"a\nb"},
                {"action":"type","target":{"name":"Tip"},"text":"7"},
                {"action":"type","target":{"name":"Delivery"},"text":"2026-03-14"},
                {"action":"click","target":{"role":"button","name":"Wrap"}},
                {"action":"select","target":{"role":"tabs"},"item":"History"},
                {"action":"click","target":{"role":"table","row":{"Product":"Ink"},"column":"Price"}},
                {"action":"click","target":{"name":"Remove","role":"button","scope":["section:Pen"]},
                 "checks":[{"target":{"role":"table","name":"Items"},"table":[["Ink","12","Remove"]]},
                           {"target":{"name":"Pen"},"shown":false}]},
                {"action":"select","target":{"role":"list","name":"Colours"},"item":"Blue"},
                {"action":"click","target":{"name":"Ask","scope":["section:Help"]}},
                {"action":"click","target":{"name":"Far down"}},
                {"action":"scroll","target":{"role":"scroll","class":"WebPage"},"to":"top"},
                {"action":"hover","target":{"name":"Account"}},
                {"action":"click","target":{"name":"Sign out"}},
                {"action":"click","target":{"name":"Order"}},
                {"action":"click","target":{"name":"Done"}}])");
            shop.awaitEvents("country Denmark\ntip 7\ndelivery 2026-03-14\nwrapped\nHistory\nprice of ink\n"
                             "removed pen\nBlue\nhelped\nfar\nsigned out\n"
                             R"(Zoë <b>"x", right pin, 4, Denmark, true, true, cash, "a\nb")"
                             "\ndone\n");
        }
    }

    TEST_CASE("no check passes on a page that is being left or has not loaded") {
        const WebCase shop(widgetsBrowser, "shop.html");
        CHECK(shop.failure("batch",
                           R"({"steps":[{"action":"click","target":{"name":"terms of sale"},"timeout":1,
            "checks":[{"target":{"name":"Payment refused"},"shown":false,"timeout":300}]}]})") ==
              Has("Payment refused"));
        shop.must("expect", R"({"target":{"name":"Payment refused"}})");
        // This step does not wait for the page to come.
        shop.must("click", R"({"target":{"name":"Reload"},"timeout":1})");
        CHECK(shop.failure("expect", R"({"target":{"name":"Payment refused"},"shown":false,"timeout":1})") ==
              Has("the web page is still loading"));
        shop.must("expect", R"({"target":{"name":"Stationery"},"shown":false})");
    }

    TEST_CASE("a page that never ends loading can be used, but nothing is absent from it") {
        const WebCase endless(widgetsBrowser, "endless.html");
        endless.must("click", R"({"target":{"name":"Early"},"timeout":20000})");
        endless.awaitEvents("early\n");
        CHECK(endless.unmet(R"("target":{"name":"Late"},"shown":false)") == Has("is still loading"));
        endless.must("expect", R"({"target":{"name":"Late","scope":["id:bar"]},"shown":false})");
    }

    TEST_CASE("the first click waits until Chromium has drawn the page") {
        for (const Words& browser : webBrowsers()) {
            INFO(browser[0] << " " << browser[1]);
            const WebCase page(browser, "textless.html");
            page.must("click", R"({"target":{"name":"Search"},"timeout":20000})");
            page.awaitEvents("clicked\n");
        }
    }

    TEST_CASE("what a page shows in an unusual way is not taken for absent") {
        const WebCase page(widgetsBrowser, "unusual.html");
        for (const std::string name : {"Pen", "Apricot", "Visible error", "Styled error"}) {
            INFO(name);
            CHECK(page.unmet(R"("shown":false,"target":{"name":")" + name + "\"}") ==
                  Has("not to be shown, but it is"));
        }
        CHECK(page.text("snapshot") == Has("#closed (cannot see into a closed component)"));
        CHECK(page.text("snapshot") != Has("#spacer (cannot"));
        CHECK(page.text("snapshot") == Has(R"(button "Save")"));
    }

    TEST_CASE("a tap right after a swipe is a click for the page") {
        const WebCase page(widgetsBrowser, "unusual.html");
        page.steps(R"([{"action":"swipe","target":{"id":"pad"},"direction":"left"},
                       {"action":"tap","target":{"name":"Save"}}])");
        page.awaitEvents("saved\n");
    }

    TEST_CASE("a page that has stopped answering is not pictured, because its password may have moved") {
        const WebCase page(widgetsBrowser, "unusual.html");
        const auto isBlack = [&] {
            page.reprise({"screenshot", R"({"target":{"role":"scroll","class":"WebPage"}})", "--port",
                          std::to_string(page.port), "--out", "page.png"});
            return isBlackPicture(page / "page.png");
        };
        CHECK(!isBlack());
        page.call("click", R"({"target":{"name":"Reveal and hang"},"timeout":3000})");
        CHECK(isBlack());
    }

    TEST_CASE("a password that a form has put into the page's address is masked") {
        const WebCase page(widgetsBrowser, "unusual.html");
        page.must("type", R"({"target":{"id":"pin"},"text":"my p@ss*wörd~","commit":true})");
        std::string view;
        eventually("the form is sent",
                   [&] { return (view = page.text("read", R"({"target":{"id":"view"}})")) == Has("?pin="); });
        CHECK(view == Has("?pin=•••\""));
    }

    TEST_CASE("a page's password is never read, even while the page reveals it") {
        const WebCase shop(widgetsBrowser, "shop.html");
        shop.must("recording", R"({"op":"start"})");
        shop.must("type", R"({"target":{"name":"PIN"},"text":"hunter2!"})");
        shop.click("Reveal");
        CHECK(shop.text("snapshot") == Has(R"(password "PIN" #pin [)"));
        CHECK(shop.text("read", R"({"target":{"id":"pin"}})") != Has("hunter2"));
        CHECK(shop.unmet(R"("target":{"id":"pin"},"contains":"h")") == Has("password"));
        CHECK(shop.failure("keys", R"({"target":{"id":"pin"},"text":"x"})") == Has("password"));
        for (const char* field : {"PIN", "Customer"}) {
            shop.reprise({"screenshot", R"({"target":{"name":")" + std::string(field) + "\"}}", "--port",
                          std::to_string(shop.port), "--out", field});
            CHECK(isBlackPicture(shop / field) == (field == std::string("PIN")));
        }
        CHECK(shop.recorded() == Has(R"("secret":)"));
        CHECK(shop.recorded() != Has("hunter2"));
    }

    TEST_CASE("what is covered, unseen or opaque in a page is told, and a dialog of the page is answered") {
        const WebCase hard(widgetsBrowser, "hard.html");
        const std::string outline = hard.text("snapshot");
        CHECK(outline == Has("#chart (cannot see into a canvas)"));
        CHECK(outline == Has(R"("Bank" (cannot see into a frame from another origin))"));
        CHECK(outline != Has("horse"));
        CHECK(hard.failure("click", R"({"target":{"name":"Covered"},"timeout":200})") ==
              Has("is covered by label #veil"));
        CHECK(hard.failure("click", R"({"target":{"name":"Pay"},"timeout":200})") ==
              Has("cannot see into a frame from another origin"));
        CHECK(hard.failure("type", R"({"target":{"name":"Short"},"text":"abcd"})") ==
              Has("did not take the text"));
        CHECK(hard.warning(R"("target":{"name":"Faded"})") == Has("is transparent"));
        CHECK(hard.warning(R"("target":{"name":"Folded"})") == Has("lies outside"));
        CHECK(hard.warning(R"("target":{"name":"Pay"},"shown":false)") == Has("cannot see into a canvas"));
        CHECK(hard.warning(R"("target":{"name":"Pay","scope":["id:plain"]},"shown":false)").empty());
        hard.steps(R"([{"action":"click","target":{"id":"chart","point":[75,10]}},
                       {"action":"click","target":{"name":"Delete"}},
                       {"action":"answer","button":"OK"}])");
        hard.awaitEvents("chart 7\nconfirmed\n");
    }

    TEST_CASE("a page that hangs or crashes fails its steps, and the app goes on") {
        const WebCase hard(widgetsBrowser, "hard.html");
        hard.click("Hang");
        CHECK(hard.unmet(R"("target":{"name":"Plain text"})") == Has("the web page does not answer"));
        CHECK(hard.unmet(R"("target":{"id":"none"},"shown":false)") == Has("the web page does not answer"));
        hard.click("Native");
        hard.click("Kill renderer");
        eventually("the crash is listed",
                   [&] { return hard.text("snapshot") == Has("has lost its render process"); });
        CHECK(hard.unmet(R"("target":{"id":"none"},"shown":false)") == Has("has lost its render process"));
        hard.click("Reload");
        hard.must("expect", R"({"target":{"name":"Plain text"}})");
        CHECK(hard.events() == Has("native\n"));
    }

    TEST_CASE("a page with JavaScript switched off is read and driven") {
        const WebCase shop(widgetsBrowser, "shop.html", {"no-script"});
        shop.steps(R"([{"action":"type","target":{"name":"Quantity"},"text":"4",
                        "checks":[{"target":{"id":"total"},"text":"3"}]},
                       {"action":"click","target":{"name":"terms of sale"},
                        "checks":[{"target":{"name":"Payment refused"}}]}])");
    }

    TEST_CASE("an app that Chromium will not run as root is told what to set" *
              doctest::skip(geteuid() != 0)) {
        const Sandbox box;
        box.write("uitest/t.json",
                  R"({"version":2,"steps":[{"checks":[{"target":{"name":"Stationery"}}]}]})");
        Words command = pythonApp("fixtures/web/browser.py", {"PyQt6", "widgets", "shop.html"});
        command.insert(command.begin(), {"test", "--", "env", "-u", "QTWEBENGINE_DISABLE_SANDBOX"});
        const Finished run = box.reprise(command);
        CHECK(run.out + run.err == Has("QTWEBENGINE_DISABLE_SANDBOX=1"));
    }
}

// Offscreen, Qt has no OpenGL.
TEST_SUITE("web-x11") {

    TEST_CASE("an OpenGL widget and an embedded window are listed as what Reprise cannot see into") {
        const Sandbox box;
        const Launched app(box, pythonApp("fixtures/web/opaque.py"));
        CHECK(app.text("snapshot") == Has("widget (cannot see into an OpenGL or 3D scene)"));
        CHECK(app.text("snapshot") == Has("widget (cannot see into an embedded window)"));
        CHECK(app.failure("click", R"({"target":{"name":"Pay"},"timeout":1})") ==
              Has("cannot see into an OpenGL"));
        CHECK(app.text("expect", R"({"target":{"name":"Pay"},"shown":false})") ==
              Has("cannot see into an embedded window"));
        CHECK(app.text("expect", R"({"target":{"name":"Pay","scope":["id:scene"]},"shown":false})") ==
              Has(R"({"passed":true,"ms")"));
        CHECK(box.run({"cat", "/proc/" + std::to_string(app.appPid()) + "/maps"}).out !=
              Has("libreprise-web"));
    }
}
