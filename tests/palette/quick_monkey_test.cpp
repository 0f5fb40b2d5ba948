#include "tests/palette/monkey.h"

using namespace reprise;
using namespace reprise::testing;

namespace {

class QuickMonkey : public Monkey {
public:
    using Monkey::Monkey;

    void gesture() {
        const std::string tab = currentTab();
        const int kind = below(10);
        if (kind < 2)
            hands_.click(R"({"role":"tab","name":")" + any({"Fields", "Choices", "Views"}) + "\"}");
        else if (kind < 4)
            anywhere();
        else if (tab == "0")
            inFields();
        else if (tab == "1")
            hands_.click(named(any({"Bold", "Inherit", "Wifi", "Post", "Courier", "Pin", "Home-made"})));
        else
            inList();
        settle();
    }

    void finish() const { hands_.click(R"({"role":"tab","name":"Views"})"); }

private:
    void awaitGone(const std::string& window) const {
        eventually("the " + window + " closes", [&] {
            return app_.text("snapshot", R"({"window":")" + window + "\"}") == Has("NOT_FOUND");
        });
    }

    void inFields() {
        switch (below(7)) {
        case 0:
        case 1:
            return typeInto(named(any({"Name", "Notes"})));
        case 2:
            hands_.click(R"({"role":"password"})");
            hands_.keys({"ctrl+a"});
            return hands_.type("hunter2");
        case 3:
            return hands_.click(named("Count"), quickClicks(1 + below(3)), 93);
        case 4:
        case 5:
            hands_.click(named("Size"));
            hands_.see("popup");
            if (below(3) == 0)
                hands_.keys({any({"Down", "Up"}), any({"Return", "Return", "Escape"})});
            else
                hands_.click(R"({"role":"list","window":"popup","item":")" +
                             any({"Small", "Medium", "Large"}) + "\"}");
            return awaitGone("popup");
        default:
            hands_.click(named("Volume"), {"1"}, 5 + below(90));
            return hands_.keys({any({"Right", "Left"})});
        }
    }

    void inList() {
        const std::string task = any({"Wash", "Cook", "Shop"});
        const std::string row = R"({"name":"Tasks","item":")" + task + "\"}";
        const int kind = below(3);
        if (kind == 0)
            return hands_.click(row, {"1"}, 5 + below(60));
        if (kind == 1)
            return hands_.click(R"({"name":"Finish","scope":["section:)" + task + "\"]}");
        hands_.click(row, {"3"}, 30);
        hands_.see("Greet");
        if (below(4) > 0)
            return hands_.menu({"Greet"}, true);
        hands_.keys({"Escape"});
        awaitGone("popup");
    }

    void anywhere() {
        switch (below(4)) {
        case 0:
            return hands_.menu(below(2) ? Words{"File", "Bump"} : Words{"View", "Grid"});
        case 1:
            return hands_.menu({"View", "Zoom", any({"50%", "200%"})});
        case 2:
            return hands_.keys({"ctrl+b"});
        default:
            hands_.menu({"File", "Ask"});
            hands_.see("Go on?");
            below(3) ? hands_.clickNamed(any({"Yes", "No"})) : hands_.keys({"Escape"});
            awaitGone("dialog");
        }
    }
};

} // namespace

TEST_SUITE("monkey") {
    TEST_CASE("a double click on a Quick button with a key between its halves replays to the same state" *
              doctest::skip(!withQuick)) {
        const Studio studio({built("quick-cases"), "gallery"});
        const Hands& hands = studio.inApp;
        hands.awaitFocus("Quick cases");
        hands.click(R"({"role":"tab","name":"Views"})");
        hands.see("Finish");
        hands.point(R"({"name":"Finish","scope":["section:Cook"]})");
        hands.xdotool({"click", "--delay", "1", "1", "key", "ctrl+b", "click", "--delay", "1", "1"});
        hands.click(R"({"role":"tab","name":"Fields"})");
        hands.see("tabs = \"Fields\"");
        studio.finish();
        const std::string shown = studio.app.file("state.txt");
        CHECK(shown == Has("Done=Cook"));
        studio.app.must("run_recorded_test", R"({"name":"t"})");
        CHECK(studio.app.file("state.txt") == shown);
    }

    TEST_CASE("so does the replay of one in Qt Quick" * doctest::skip(!withQuick)) {
        compareWithReplays<QuickMonkey>({built("quick-cases"), "gallery"}, "Quick cases");
    }
}
