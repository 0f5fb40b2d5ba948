#include "tests/support/launched.h"

using namespace reprise;
using namespace reprise::testing;

namespace {

void requireState(const Launched& app, const Words& lines) {
    const std::string state = "\n" + app.file("state.txt");
    for (const auto& line : lines)
        CHECK(state == Has("\n" + line + "\n"));
}

} // namespace

TEST_SUITE("driving") {

    TEST_CASE("fields of every kind take their values") {
        const Case app("gallery");
        app.steps(R"([{"action":"type","target":{"name":"Name"},"text":"old"},
        {"action":"type","target":{"name":"Name"},"text":"Ærø café Жук 文具 🎉👩‍👩‍👧"},
        {"action":"type","target":{"name":"Phone"},"text":"555123"},
        {"action":"type","target":{"name":"Notes"},"text":"one\n\ttwo"},
        {"action":"type","target":{"name":"Story"},"text":"<b>x</b>"},
        {"action":"type","target":{"role":"spin","name":"Count"},"text":"42"},
        {"action":"type","target":{"name":"Weight"},"text":"2.5"},
        {"action":"type","target":{"role":"date","name":"Due"},"text":"2027-12-31"},
        {"action":"type","target":{"name":"Start"},"text":"17:45"},
        {"action":"select","target":{"name":"Size"},"item":"Large"},
        {"action":"select","target":{"name":"Font"},"item":"Sans"},
        {"action":"type","target":{"name":"Font"},"text":"Mono"},
        {"action":"type","target":{"role":"slider"},"text":"777"},
        {"checks":[{"target":{"name":"Name"},"text":"Ærø café Жук 文具 🎉👩‍👩‍👧"},{"target":{"name":"Size"},"rows":3}]}])");
        requireState(app, {"Name=Ærø café Жук 文具 🎉👩‍👩‍👧", "Phone=(555) 123",
                           "Notes=one\\n\ttwo", "Story=<b>x</b>", "Count=42", "Weight=2.5", "Due=31.12.2027",
                           "Start=17:45", "Size=Large", "Font=Mono", "Volume=777"});
        CHECK(app.failure("type", R"({"target":{"name":"Count"},"text":"9999"})") ==
              Has("did not take the text"));
        CHECK(app.failure("type", R"({"target":{"name":"Due"},"text":"soon"})") ==
              Has("Write it as dd.MM.yyyy"));
        app.must("type", R"({"target":{"name":"Name"},"text":""})");
        requireState(app, {"Name="});
    }

    TEST_CASE("buttons, boxes, docks, toolbars and menus") {
        const Case app("gallery");
        app.steps(R"([{"action":"select","target":{"role":"tab","name":"Choices"}},
        {"action":"check","target":{"name":"Bold"}}, {"action":"check","target":{"name":"Bold"}},
        {"action":"check","target":{"name":"Inherit"}},
        {"action":"check","target":{"role":"radio","name":"Courier"}},
        {"action":"check","target":{"role":"section","name":"Shipping"},"checked":false},
        {"action":"check","target":{"name":"Pin"}},
        {"action":"menu","target":{"name":"More"},"path":["Archive"]},
        {"action":"type","target":{"name":"Balance"},"text":"12"},
        {"action":"select","target":{"role":"calendar"},"item":"2026-07-04"},
        {"action":"click","target":{"name":"Bump","scope":["section:Tools"]}},
        {"action":"menu","path":["File","Bump"]}, {"action":"menu","path":["View","Grid"]},
        {"action":"select","target":{"role":"tab"},"item":"Search"},
        {"action":"type","target":{"role":"text","scope":["section:Search"]},"text":"needle"},
        {"action":"hover","target":{"name":"Pin"}},
        {"checks":[{"target":{"name":"Post"},"state":["disabled","!checked"]},{"target":{"name":"Replace for"},"shown":false}]}])");
        requireState(app,
                     {"Bold=true", "Inherit=2", "Courier=true", "Shipping=false", "Pin=true", "More=Archive",
                      "Balance=12", "Day=2026-07-04", "Bumps=2", "Grid=true", "Search=needle"});
        CHECK(app.text("snapshot", R"({"find":"200"})") == Has(R"(["View","Zoom","200%"])"));
        CHECK(app.failure("menu", R"({"path":["View","Zom"],"timeout":0})") == Has("near: 'Zoom'"));
        CHECK(app.failure("expect", R"({"target":{"id":"status"},"state":["!checked"],"timeout":0})") ==
              Has("has no such state"));
    }

    TEST_CASE("lists, tables, trees, headers and cell editors") {
        const Case app("gallery");
        app.steps(R"([{"action":"select","target":{"role":"tab","name":"Views"}},
        {"action":"check","target":{"name":"Tasks","item":"Cook"}},
        {"action":"select","target":{"name":"Tasks"},"item":"Shop"},
        {"action":"type","target":{"name":"People","row":{"Person":"Cy"},"column":"Age"},"text":"100"},
        {"action":"type","target":{"name":"People","row":{"Person":"Bo"},"column":"Town"},"text":"Hull"},
        {"action":"click","target":{"role":"header","name":"Age"}},
        {"action":"context_menu","target":{"name":"People","row":{"Age":"36"}},"path":["Greet"]},
        {"action":"check","target":{"name":"Parts","item":["Engine","Valve"]}},
        {"checks":[{"target":{"name":"People","column":"Age"},"sorted":"ascending","rows":3},
                   {"target":{"name":"People","row":{"Person":"Zed"}},"shown":false},
                   {"target":{"name":"Parts","item":["Engine","Piston"],"column":"Code"},"text":"E1"}]}])");
        requireState(app, {"Tasks=Wash;+Cook;*Shop", "People=*Ada,36,Leeds;Bo,52,Hull;Cy,100,Bath",
                           "Greeted=Ada", "Parts=Engine,E(Piston,E1;+Valve,E2);Wheel,W"});
        app.must("expand", R"({"target":{"name":"Parts","item":"Engine"},"expanded":false})");
        requireState(app, {"Parts=Engine,E;Wheel,W"});
        CHECK(
            app.failure("expect",
                        R"({"target":{"name":"People","column":"Town"},"sorted":"ascending","timeout":0})") ==
            Has("it lists 'Leeds, Hull, Bath'"));
        CHECK(
            app.failure("expect",
                        R"({"target":{"name":"People","row":{"Persn":"Zed"}},"shown":false,"timeout":0})") ==
            Has("has no column 'Persn'"));
        CHECK(app.failure("click", R"({"target":{"name":"People","row":{"Person":"Adam"}},"timeout":0})") ==
              Has("near: 'Ada'"));
    }

    TEST_CASE("the clipboard") {
        const Case app("gallery");
        app.steps(
            R"([{"action":"set_clipboard","text":"pasted"},{"action":"press","keys":"Ctrl+V","target":{"name":"Name"}}])");
        CHECK(textAt(app.must("read_clipboard"), "text") == "pasted");
        requireState(app, {"Name=pasted"});
    }

    TEST_CASE("MDI windows and file dialogs") {
        const Case app("gallery");
        app.write("in box/a.txt", "x");
        app.steps(R"([{"action":"select","target":{"role":"tab","name":"Documents"}},
        {"action":"type","text":"typed","target":{"name":"Body","scope":["section:Draft"]}},
        {"action":"select","target":{"role":"mdi"},"item":"Final"},
        {"action":"close","target":{"role":"subwindow","name":"Draft"}},
        {"action":"menu","path":["File","Open"]}])");
        CHECK(textAt(app.must("read_file_chooser"), "mode") == "open");
        CHECK(app.failure("choose_file", R"({"path":"missing.txt","timeout":0})") == Has("does not exist"));
        const json::object chosen =
            app.must("choose_file", R"({"path":")" + (app / "in box/a.txt").string() + "\"}");
        CHECK(member(chosen, "recorded") == Has("\"${run.dir}/in box/a.txt\""));
        requireState(app, {"Draft=typed", "Document=Final", "Draft open=false", "Opened=a.txt"});
        app.steps(R"([{"action":"menu","path":["File","Open"]},{"action":"choose_file","approve":false}])");
        requireState(app, {"Opened="});
    }

    TEST_CASE("shortcuts, mnemonics and the Tab order work on every kind of screen") {
        const Case app("gallery");
        app.steps(
            R"([{"action":"type","target":{"name":"Story"},"text":"x"},{"action":"press","keys":"Tab 7 Shift+Tab Shift+Tab n"},
        {"action":"expect","target":{"name":"Notes"},"state":["focused"]},
        {"action":"menu","path":["File","Label"]},{"action":"press","keys":"h i Enter"},{"action":"press","keys":"Ctrl+B"},
        {"action":"select","target":{"role":"tab","name":"Choices"}},{"action":"press","keys":"Alt+B"}])");
        requireState(app, {"Count=7", "Notes=n", "Label=hi", "Bumps=1", "Bold=true"});
    }

    TEST_CASE("a password is typed, and is then in no reply, event, export or picture") {
        const Sandbox box;
        const Launched app(box, {built("order-desk")});
        const std::string password = R"({"role":"password","name":"Password"})";
        std::string seen = compactJson(app.steps(R"([{"action":"menu","path":["Account","Log in"]},
        {"action":"type","target":{"name":"User"},"text":"manager"},
        {"action":"type","target":{"name":"Password"},"text":"paperclap"},
        {"action":"check","target":{"name":"Show password"}}])"));
        app.must("screenshot", R"({"path":"one.png","target":)" + password + "}");
        seen +=
            app.text("type", R"({"target":{"name":"Password"},"text":"paperclip","say":"Enter paperclip"})");
        app.must("screenshot", R"({"path":"two.png","target":)" + password + "}");
        CHECK((box.read("one.png") == box.read("two.png")));
        seen += app.text("snapshot") + app.text("snapshot", R"({"find":"paper"})") +
                app.text("read", "{\"target\":" + password + "}");
        seen += app.text("type", R"({"target":{"name":"Pasword"},"text":"paperclip","timeout":0})");
        CHECK(app.failure("expect", R"({"target":{"name":"Password"},"text":"x"})") ==
              Has("never read or checked"));
        CHECK(app.failure("type", R"({"target":{"name":"User"},"secret":"password"})") ==
              Has("only into a password field"));
        app.steps(
            R"([{"action":"answer","button":"Log in"},{"action":"expect","target":{"name":"User"},"text":"Logged in as manager"}])");
        CHECK(member(app.must("export_recorded_test", R"({"name":"login"})"), "secretsToSet") ==
              R"(["REPRISE_SECRET_PASSWORD","REPRISE_SECRET_PASSWORD_2"])");
        seen += app.recorded() + app.text("recording", R"({"op":"history"})") +
                box.read("uitest/login.json") + box.read("state/log.sqlite") +
                box.read("state/log.sqlite-wal");
        CHECK(seen.find("papercl") == std::string::npos);

        CHECK(box.reprise({"test"}).out == Has("Set REPRISE_SECRET_PASSWORD"));
        box.write(".reprise/users.json", R"({"password":"wrong","password_2":{"password":"paperclip"}})");
        CHECK(box.reprise({"test"}).code == 0);
    }
}
