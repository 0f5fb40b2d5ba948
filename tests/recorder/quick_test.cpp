#include "tests/support/launched.h"

using namespace reprise;
using namespace reprise::testing;

namespace {

/// A page of the quick-cases app, in a window of its own or in a QQuickWidget.
struct QuickCase : Sandbox, Launched {
    QuickCase(const std::string& page, const std::string& how)
        : Launched(*this, {built("quick-cases"), page, how}) {}
};

const Words hostings{"alone", "embedded"};

} // namespace

TEST_SUITE("quick") {

    TEST_CASE("Quick Order Desk passes the files that were recorded with the Widgets one") {
        const Sandbox box;
        Words command{"test", "--jobs", "2", "--repeat", soakRuns()};
        const Words files{"place-order",
                          "rename-customer",
                          "cart/add-one",
                          "cart/add-twice",
                          "cart/edit-quantity",
                          "cart/not-enough-stock",
                          "cart/remove-line",
                          "catalogue/filter-branch",
                          "catalogue/filter-leaf",
                          "customers/add",
                          "customers/add-by-shortcut",
                          "orders/delete",
                          "orders/delete-keep",
                          "orders/mark-paid",
                          "orders/receipt",
                          "orders/search",
                          "orders/sort"};
        for (const auto& file : files)
            command.push_back(inSource("fixtures/uitest/" + file + ".json"));
        command.insert(command.end(),
                       {"--tests-dir", inSource("fixtures/uitest"), "--", built("quick-desk")});
        CHECK(box.reprise(command).out ==
              Has("\n" + std::to_string(files.size() * std::stoul(soakRuns())) + " passed, 0 failed"));
    }

    TEST_CASE("each adapter loads only in an app that uses its toolkit") {
        const Sandbox box;
        const auto librariesOf = [&](const std::string& app) {
            return box.run({"cat", "/proc/" + std::to_string(Launched(box, {built(app)}).appPid()) + "/maps"})
                .out;
        };
        const std::string quick = librariesOf("quick-desk");
        CHECK(quick == Has("libreprise-quick"));
        CHECK(quick != Has("libreprise-widgets"));
        const std::string widgets = librariesOf("order-desk");
        CHECK(widgets == Has("libreprise-widgets"));
        CHECK(widgets != Has("libQt6Quick"));
    }

    TEST_CASE("every standard control takes its step") {
        for (const auto& how : hostings) {
            CAPTURE(how);
            const QuickCase app("gallery", how);
            app.steps(R"([
                {"action":"type","target":{"name":"Name"},"text":"Zoë 文","checks":[{"target":{"name":"Name"},"text":"Zoë 文"}]},
                {"action":"type","target":{"role":"password"},"text":"hunter2"},
                {"action":"type","target":{"name":"Notes"},"text":"a\nb"},
                {"action":"type","target":{"name":"Count"},"text":"42"},
                {"action":"select","target":{"name":"Size"},"item":"Large"},
                {"action":"type","target":{"name":"Volume"},"text":"70"},
                {"action":"select","target":{"role":"tab","name":"Choices"}},
                {"action":"check","target":{"name":"Bold"},"checks":[{"target":{"name":"Bold"},"state":["checked"]}]},
                {"action":"check","target":{"name":"Inherit"}},
                {"action":"check","target":{"name":"Wifi"}},
                {"action":"check","target":{"name":"Courier","scope":["tab:Choices","section:Shipping"]}},
                {"action":"check","target":{"name":"Pin"}},
                {"action":"click","target":{"role":"button","name":"Home-made"}},
                {"action":"select","target":{"role":"tabs"},"item":"Views"},
                {"action":"select","target":{"name":"Tasks"},"item":"Shop",
                 "checks":[{"target":{"name":"Tasks"},"values":["Wash","Cook","Shop"]}]},
                {"action":"click","target":{"name":"Finish","scope":["section:Cook"]}},
                {"action":"context_menu","target":{"name":"Tasks","item":"Wash"},"path":["Greet"]},
                {"action":"menu","path":["View","Zoom","200%"]},
                {"action":"menu","path":["View","Grid"]},
                {"action":"press","keys":"Ctrl+B"}])");
            CHECK(member(app.must("menu", R"({"path":["File","Ask"]})"), "pending") == Has("Go on?"));
            CHECK(app.failure("click", R"({"timeout":0,"target":{"role":"tab","name":"Fields"}})") ==
                  Has("is behind dialog 'Ask'"));
            app.must("answer", R"({"button":"Yes"})");
            CHECK(
                app.file("state.txt") ==
                "Answer=yes\nBold=true\nBumps=1\nCount=42\nCourier=true\nDone=Cook\nGrid=true\nInherit=2\n"
                "Name=Zoë 文\nNotes=a\\nb\nPassword=hunter2\nPin=true\nSize=Large\nTab=2\nTask=2\nVolume=70\n"
                "Wifi=true\nZoom=200%\n");
            CHECK(app.events() == "Home-made\nGreeted Wash\nBumps 1\n");
            CHECK(app.recorded() != Has("hunter2"));
            CHECK(numberAt(app.must("screenshot"), "width") >= 560);
        }
    }

    TEST_CASE("a control beside a row's caption takes its step, though the list is rebuilt or huge") {
        const QuickCase app("rows", "alone");
        app.steps(R"([
            {"action":"type","target":{"name":"Basket","item":"Apples"},"text":"ripe"},
            {"action":"select","target":{"name":"Basket","item":"Pears"},"item":"box"},
            {"action":"type","target":{"name":"Seats","row":5},"text":"Ann"}])");
        CHECK(app.events() == "Apples remark ripe\nPears unit 1\nseat 5 Ann\n");
    }

    TEST_CASE("clipping, opacity, z-order and overlays decide what can be hit") {
        for (const auto& how : hostings) {
            CAPTURE(how);
            const QuickCase app("obstacles", how);
            const auto obstacle = [&](const std::string& name) {
                return app.failure("click",
                                   R"({"timeout":0,"target":{"role":"button","name":")" + name + "\"}}");
            };
            CHECK(obstacle("Hidden") == Has("is hidden by the app"));
            CHECK(obstacle("Faded") == Has("it is transparent"));
            CHECK(obstacle("Disabled") == Has("is disabled"));
            CHECK(obstacle("Covered") == Has("is covered by"));
            CHECK(obstacle("Clipped") == Has("lies outside its container"));
            CHECK(obstacle("Inside") == Has("NOT_FOUND"));
            CHECK(app.failure("expect", R"({"timeout":0,"target":{"name":"Folded"}})") == Has("is hidden"));
            CHECK(app.failure("expect", R"({"timeout":0,"target":{"name":"Line 900"},"shown":false})") ==
                  Has("but it is"));
            CHECK(app.failure("drag",
                              R"({"timeout":1000,"target":{"name":"First"},"to":{"name":"Loading"}})") ==
                  Has("nothing moved"));
            app.click("Load");
            CHECK(obstacle("Raised") == Has("is behind popup"));
            for (const char* name : {"Inside", "Raised", "edit-undo", "Print it", "starButton", "Tap me",
                                     "Button 29", "Drawer", "In drawer"})
                app.click(name);
            // In Qt 5's QQuickWidget a person's click, too, only closes the drawer.
            const bool reachesDrawer =
                how != "embedded" || !textAt(objectAt(app.must("session"), "app"), "qt").starts_with("5.");
            CHECK(app.events() == "opened\nInside\nRaised\nundo\nprint\nstar\ntapped\nButton 29\ndrawn\n" +
                                      std::string(reachesDrawer ? "In drawer\n" : ""));
        }
    }

    TEST_CASE("what is known of a scene follows each kind of change in it") {
        for (const auto& how : hostings) {
            CAPTURE(how);
            const QuickCase app("crowd", how);
            const auto changesOf = [&](const std::string& button) {
                return member(app.click(button), "changed");
            };
            const auto obstacle = [&](const std::string& name) {
                return app.failure("click", R"({"timeout":0,"target":{"name":")" + name + "\"}}");
            };
            app.click("Cell 8");
            app.click("Cell 110");
            CHECK(changesOf("Rename") == Has(R"(~ button \"Cell 8\")"));
            CHECK(obstacle("Cell 8") == Has("AMBIGUOUS"));
            CHECK(changesOf("Recaption") == Has(R"(~ text \"Town\")"));
            CHECK(changesOf("Part") == Has("~ text ["));
            CHECK(changesOf("Fade") == Has(R"(- button \"In panel\")"));
            CHECK(changesOf("Fold") == Has(R"(- button \"In frame\")"));
            app.click("Cover");
            CHECK(obstacle("Cell 110") == Has("is covered by"));
            app.click("Slide");
            CHECK(app.events() == "Cell 8\nCell 110\nslid\n");
        }
    }

    TEST_CASE("a step waits for a transition, and not for an endless animation") {
        const QuickCase app("obstacles", "alone");
        app.click("Push");
        CHECK(app.events() == "arrived\n");
        app.must("click", R"({"timeout":0,"target":{"name":"Second"}})");
        app.steps(R"([{"action":"hover","target":{"name":"Print it"},
                       "checks":[{"target":{"role":"tooltip"},"text":"Print it"}]}])");
    }

    TEST_CASE("rows that have no delegate yet are found, and the ref of a reused delegate is refused") {
        const QuickCase app("obstacles", "alone");
        const std::string first = app.ref("row \"Line 1\"");
        app.steps(R"([{"action":"click","target":{"id":"lines","item":"Line 900"},
                       "checks":[{"target":{"id":"lines"},"rows":1000}]},
                      {"action":"click","target":{"name":"Drop","scope":["section:Line 450"]}},
                      {"action":"click","target":{"id":"squares","item":"Square 40000"}}])");
        CHECK(app.failure("click", R"({"target":{"ref":")" + first + "\"}}") == Has("stale"));
        CHECK(app.events() == "Line 900\ndrop 450\nSquare 40000\n");
    }

    TEST_CASE("Quick's own file dialog is answered and cancelled") {
        const QuickCase app("obstacles", "alone");
        app.write("a.txt", "a");
        app.click("Open file");
        app.must("choose_file", R"({"path":"${run.dir}/a.txt"})");
        app.click("Open file");
        app.must("choose_file", R"({"approve":false})");
        CHECK(app.events() == "a.txt\nno file\n");
    }

    TEST_CASE("drags, drops, hover and the wheel reach Quick items") {
        for (const auto& how : hostings) {
            CAPTURE(how);
            const QuickCase app("dragging", how);
            app.write("a.txt", "a");
            app.steps(R"([{"action":"drop","target":{"id":"bin"},"path":"${run.dir}/a.txt"},
                          {"action":"drag","target":{"name":"Token"},"to":{"id":"bin"}},
                          {"action":"drag","target":{"id":"level"},"by":[400,0]},
                          {"action":"hover","target":{"name":"Message"}},
                          {"action":"click","target":{"name":"Archive"}},
                          {"action":"wheel","target":{"id":"map"},"notches":-2}])");
            CHECK(app.events() == "file a.txt\ndropped\nlevel 10\narchived\nwheel -120\nwheel -120\n");
        }
    }
}
