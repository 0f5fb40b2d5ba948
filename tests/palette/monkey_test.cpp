#include "tests/palette/monkey.h"

using namespace reprise;
using namespace reprise::testing;

namespace {

class WidgetMonkey : public Monkey {
public:
    using Monkey::Monkey;

    void gesture() {
        const std::string tab = currentTab();
        const int kind = below(10);
        if (kind < 2)
            hands_.click(R"({"role":"tab","name":")" + any({"Fields", "Choices", "Views", "Documents"}) +
                         "\"}");
        else if (kind < 4)
            anywhere();
        else if (tab == "0")
            inFields();
        else if (tab == "1")
            inChoices();
        else if (tab == "2")
            inViews();
        else
            typeInto(R"({"role":"text","scope":["section:)" + any({"Draft", "Final"}) + "\"]}");
        settle();
    }

    void finish() const {
        hands_.click(R"({"role":"tab","name":"Search"})");
        hands_.click(R"({"name":"Search for"})");
    }

private:
    void choose(const std::string& combo, const std::string& item) {
        hands_.click(named(combo), {"1"}, 98);
        settle();
        if (below(3) == 0)
            return hands_.keys({any({"Down", "Up", "End"}), any({"Return", "Return", "Escape"})});
        hands_.click(R"({"role":"list","window":"popup","item":")" + item + "\"}");
    }

    void inFields() {
        switch (below(9)) {
        case 0:
        case 1:
            return typeInto(named(any({"Name", "Notes", "Story", "Font", "Phone"})));
        case 2:
            hands_.click(R"({"role":"password"})");
            hands_.keys({"ctrl+a"});
            return hands_.type("hunter2");
        case 3: {
            const Box spin = hands_.find(named(any({"Count", "Weight", "Start"})));
            return hands_.clickAt(spin.x + spin.width - 6, spin.y + 5, quickClicks(1 + below(3)));
        }
        case 4:
            hands_.click(named(any({"Count", "Weight"})));
            hands_.keys({"ctrl+a"});
            return hands_.type(std::to_string(below(90)) + any({"", "\n", "\t"}));
        case 5:
            hands_.click(named(any({"Due", "Start"})), {"1"}, 3);
            return hands_.keys({any({"Up", "Down"}), "Up", "Up"});
        case 6:
            return below(2) ? choose("Size", any({"Small", "Medium", "Large"}))
                            : choose("Font", any({"Serif", "Sans"}));
        case 7:
            return hands_.click(named(any({"Size", "Count", "Volume"})), {any({"4", "5"})});
        default:
            hands_.click(named("Volume"), {any({"1", "2"})}, 5 + below(90));
            return hands_.keys({any({"Right", "End", "Prior"})});
        }
    }

    void inChoices() {
        switch (below(6)) {
        case 0:
        case 1: {
            const Box box = hands_.find(named(any({"Bold", "Inherit", "Post", "Courier", "Pin"})));
            return hands_.clickAt(box.x + 8, box.y + box.height / 2);
        }
        case 2: {
            const Box box = hands_.find(named("Shipping"));
            return hands_.clickAt(box.x + 30, box.y + 8);
        }
        case 3:
            hands_.click(named("More"), {"1"}, 92);
            settle();
            return hands_.menu({"Archive"}, true);
        case 4:
            return hands_.click(named("Balance"), {"1"}, 30 + below(40));
        default: {
            const Box days = hands_.find(R"({"role":"calendar"})");
            return hands_.clickAt(days.x + days.width * (20 + below(70)) / 100,
                                  days.y + days.height * (40 + below(50)) / 100);
        }
        }
    }

    void inViews() {
        const std::string cell = R"({"name":"People","row":)" + std::to_string(1 + below(3)) +
                                 R"(,"column":)" + std::to_string(1 + below(3)) + "}";
        switch (below(8)) {
        case 0:
            return hands_.click(R"({"name":"Tasks","item":")" + any({"Wash", "Cook", "Shop"}) + "\"}", {"1"},
                                below(2) ? 2 : 40);
        case 1:
            hands_.click(cell);
            return below(2) ? hands_.keys({any({"Down", "Up", "Left"})}) : void();
        case 2:
        case 3:
            hands_.click(cell, quickClicks(1 + below(2)), 30);
            return hands_.type(std::to_string(10 + below(900)) + any({"\n", "\n", "\t", ""}));
        case 4:
            return hands_.click(R"({"role":"header","name":")" + any({"Person", "Age", "Town"}) + "\"}");
        case 5:
            hands_.click(cell, {"3"}, 90);
            settle();
            if (app_.text("snapshot", R"({"window":"popup"})") == Has("Greet") && below(4) > 0)
                return hands_.menu({"Greet"}, true);
            return hands_.keys({"Escape"});
        case 6: {
            const Box engine = hands_.find(R"({"name":"Parts","item":"Engine"})");
            return hands_.clickAt(engine.x - 10, engine.y + engine.height / 2);
        }
        default:
            if (const Box part = hands_.find(R"({"name":"Parts","item":")" +
                                             any({"Engine", "Wheel", "Piston", "Valve"}) + "\"}");
                part.height > 0)
                hands_.clickAt(part.x + (below(2) ? 9 : 50), part.y + part.height / 2);
        }
    }

    void inDialog(const std::string& entry, const std::function<void()>& answer) {
        hands_.menu({"File", entry});
        hands_.awaitFocus(entry);
        answer();
        hands_.awaitFocus("Hard cases");
    }

    void anywhere() {
        switch (below(8)) {
        case 0:
            return hands_.menu(below(2) ? Words{"File", "Bump"} : Words{"View", "Grid"});
        case 1:
            return hands_.menu({"View", "Zoom", any({"50%", "200%"})});
        case 2:
            return hands_.click(R"({"role":"button","name":"Bump"})");
        case 3:
            return hands_.keys({"ctrl+b"});
        case 4:
            return inDialog("Ask", [&] {
                below(3) ? hands_.clickNamed(any({"Yes", "No"})) : hands_.keys({"Escape"});
            });
        case 5:
            return inDialog("Label", [&] {
                hands_.type(any({"x", "note 1"}));
                below(2) ? hands_.keys({"Return"}) : hands_.clickNamed(any({"OK", "Cancel"}));
            });
        case 6:
            return inDialog("Open", [&] { below(3) ? hands_.type("a.txt\n") : hands_.clickNamed("Cancel"); });
        default:
            const std::string dock = any({"Search", "Replace"});
            hands_.click(R"({"role":"tab","name":")" + dock + "\"}");
            return typeInto(named(dock + " for"));
        }
    }
};

} // namespace

TEST_SUITE("monkey") {
    TEST_CASE("the replay of a random demonstration ends in the state that the demonstration did") {
        compareWithReplays<WidgetMonkey>(hardCase("gallery"), "Hard cases");
    }
}
