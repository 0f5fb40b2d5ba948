#include "tests/unit/demonstration.h"

namespace reprise::capture {
namespace {

OpenMenu menuBehind(const std::string& entry, bool inBar = false) {
    return {MenuId{std::hash<std::string>()(entry)}, entry, Target{.name = entry}, inBar};
}

steps::Press escapes(const std::string& keys = "Esc") {
    return {.keys = keys};
}

steps::Press escapeInPopup() {
    return {.keys = "Esc", .window = "popup"};
}

} // namespace

TEST_SUITE("capture") {

    TEST_CASE_FIXTURE(Demonstration,
                      "a click is a draft at its press, and a step once no second can follow") {
        FakeElement save(Role::Button, "Save");
        save.traits.isButton = true;
        CHECK(press(save) == Outcome::Recorded);
        CHECK(draft == Step{steps::Click{save.target}});
        wait(399ms);
        release();
        wait(399ms);
        CHECK(added.empty());
        wait(1ms);
        CHECK(added == stepsOf(steps::Click{save.target}));
    }

    TEST_CASE_FIXTURE(Demonstration, "two clicks are a double click only if they are alike and quick") {
        const FakeElement row(Role::Row, "Row");
        const FakeElement other(Role::Row, "Other");
        const steps::Click once{row.target};
        click(row);
        SUBCASE("quick") {
            wait(100ms);
            click(row);
            click(row);
            CHECK(steps() == stepsOf(steps::Click{row.target, 2}, once));
        }
        SUBCASE("slow") {
            clock += 400ms;
            click(row);
            CHECK(steps() == stepsOf(once, once));
        }
        SUBCASE("at another place") {
            report(PointerPressed{{.position = farAway}, row.facts, Part::Body, row.traits});
            CHECK(steps() == stepsOf(once, once));
        }
        SUBCASE("on another element") {
            click(other);
            CHECK(steps() == stepsOf(once, steps::Click{other.target}));
        }
        SUBCASE("with another button") {
            rightClick(row);
            CHECK(steps() == stepsOf(once, steps::Click{.target = row.target, .button = MouseButton::Right}));
        }
    }

    TEST_CASE_FIXTURE(Demonstration, "a click keeps its modifiers, and its point where that matters") {
        FakeElement chart(Role::Widget, "Chart");
        chart.traits.isCanvas = true;
        click(chart, {.pointer = {Button::Middle, {.ctrl = true, .shift = true}}});
        CHECK(steps() == stepsOf(steps::Click{chart.at(10, 5), {}, MouseButton::Middle, {"Ctrl", "Shift"}}));
    }

    TEST_CASE_FIXTURE(Demonstration, "input that is no step has a reason, and costs no target") {
        FakeElement pane(Role::Section, "Pane");
        CHECK(press(pane, {.part = Part::Decoration}) == Outcome::Scrolling);
        CHECK(release() == Outcome::NothingNew);
        CHECK(turn(pane, 120, {}) == Outcome::Scrolling);
        CHECK(key(KeyKind::Modifier, "Shift") == Outcome::ModifierKey);

        CHECK(report(ChooserInput{}) == Outcome::PartOfChoice);
        CHECK(report(WindowResized{pane.facts, 300, 200}) == Outcome::AutomaticResize);
        CHECK(report(WindowClosed{pane.facts}) == Outcome::AutomaticClose);
        pane.facts.disabled = true;
        CHECK(press(pane) == Outcome::DisabledElement);
        CHECK(steps().empty());
        CHECK(pane.targetReads == 0);
    }

    TEST_CASE_FIXTURE(Demonstration, "a click on what is no known control is kept, with its point") {
        const FakeElement pane(Role::Section, "Pane");
        click(pane);
        rightClick(pane);
        CHECK(steps() == stepsOf(steps::Click{pane.at(10, 5)},
                                 steps::Click{.target = pane.at(10, 5), .button = MouseButton::Right}));
    }

    TEST_CASE_FIXTURE(Demonstration, "a tab or an inactive MDI window is selected, and a tab can be closed") {
        const FakeElement tab(Role::Tab, "Orders");
        FakeElement document(Role::SubWindow, "Draft");
        document.traits = {};
        click(tab);
        click(document);
        document.facts.selected = true;
        wait(1s);
        click(document);
        click(tab, {.part = Part::CloseButton});
        CHECK(steps() == stepsOf(steps::Select{tab.target}, steps::Select{document.target},
                                 steps::Click{document.at(10, 5)}, steps::Close{tab.target}));
    }

    TEST_CASE_FIXTURE(Demonstration, "a click on a check box is `check` only if it toggles the box") {
        FakeElement box(Role::CheckBox, "Bold");
        box.facts.checkable = true;
        box.traits = {.isButton = true, .togglesAnywhere = true};
        PointerPressed pressed;
        const auto checked = stepsOf(steps::SetChecked{box.target, true});
        SUBCASE("it toggles") {
            click(box, pressed);
            CHECK(awaitedIn(state).clicked == box.facts.id);
            report(InputHandled{.clicked = ClickedElement{.checked = true}});
            CHECK(awaitedIn(state) == Awaited());
            CHECK(steps() == checked);
        }
        SUBCASE("the app asks first") {
            click(box, pressed);
            report(InputHandled{.clicked = ClickedElement{.outOfReach = true}});
            CHECK(steps() == checked);
        }
        SUBCASE("the app puts it back") {
            click(box, pressed);
            report(InputHandled{.clicked = ClickedElement()});
            wait(30ms);
            CHECK(added == stepsOf(steps::Click{box.target}));
        }
        SUBCASE("the press misses its box and text") {
            press(box, pressed);
            release(start, {.pressed = PressedElement{.ignoredPress = true}});
            CHECK(steps() == stepsOf(steps::Click{box.at(10, 5)}));
        }
        SUBCASE("it is released outside") {
            press(box, pressed);
            release(farAway, {.pressed = PressedElement{.containsPointer = false}});
            CHECK(report(InputHandled{.clicked = ClickedElement()}) == Outcome::NoEffect);
            CHECK(steps().empty());
        }
        SUBCASE("a switch is dragged past its end") {
            press(box, pressed);
            release(farAway, {.pressed = PressedElement{.containsPointer = false}});
            report(InputHandled{.clicked = ClickedElement{.checked = true}});
            CHECK(steps() == checked);
        }
        SUBCASE("it is the checked option of a group") {
            box.facts.checked = true;
            box.facts.exclusive = true;
            click(box, pressed);
            CHECK(steps() == stepsOf(steps::Click{box.target}));
        }
        SUBCASE("a modifier is held") {
            pressed.pointer.held.ctrl = true;
            click(box, pressed);
            CHECK(steps() == stepsOf(steps::Click{.target = box.target, .modifiers = {"Ctrl"}}));
        }
    }

    TEST_CASE_FIXTURE(Demonstration, "a branch's arrow is `expand`, known by the hit or by the effect") {
        FakeElement branch(Role::Row, "Engine");
        click(branch, {.part = Part::BranchArrow});
        report(InputHandled{.clicked = ClickedElement{.expanded = true}});
        wait(1s);
        branch.facts.expanded = true;
        click(branch, {.part = Part::BranchArrow});
        report(InputHandled{.clicked = ClickedElement{.expanded = false}});
        wait(1s);
        click(branch, {.mayHitBranchArrow = true});
        report(InputHandled{.clicked = ClickedElement{.expanded = false}});
        wait(30ms);
        CHECK(added == stepsOf(steps::Expand{branch.target}, steps::Expand{branch.target, false},
                               steps::Expand{branch.target, false}));
    }

    TEST_CASE_FIXTURE(Demonstration, "a dialog's button is `answer` if its name finds it alone") {
        FakeElement yes(Role::Button, "Yes");
        yes.target.window = "dialog";
        for (const DialogButton& button : {DialogButton{"Yes"}, {"Yes", 2}, {"escape"}, {""}}) {
            press(yes);
            release(start, {.pressed = PressedElement{.dialogButton = std::optional(button)}});
            wait(1s);
        }
        const steps::Click literal{yes.target};
        CHECK(steps() == stepsOf(steps::Answer{"Yes"}, literal, literal, literal));
        CHECK(valueReads == 4);
    }

    TEST_CASE_FIXTURE(Demonstration, "a click on an element that its press removes is still a click") {
        const FakeElement label(Role::Label, "Next");
        press(label);
        release(farAway, {});
        CHECK(steps() == stepsOf(steps::Click{label.target}));
    }

    TEST_CASE_FIXTURE(Demonstration, "a hover comes before the click on what it has revealed") {
        const FakeElement archive(Role::Button, "Archive");
        const FakeElement message(Role::Label, "Message");
        click(archive, {.revealedBy = std::optional(Revealer{message.facts})});
        CHECK(steps() == stepsOf(steps::Hover{message.target}, steps::Click{archive.target}));
    }

    TEST_CASE_FIXTURE(Demonstration, "what moving with a button down means depends on the element") {
        FakeElement shape(Role::Shape, "Start");
        const PointerReleased outside{.pressed = PressedElement{.containsPointer = false}};
        const auto moved = stepsOf(steps::Drag{.target = shape.at(10, 5), .by = Offset{60, 30}});
        const auto clicked = stepsOf(steps::Click{shape.target});
        SUBCASE("it is moved") {
            press(shape);
            release(farAway);
            CHECK(steps() == moved);
        }
        SUBCASE("it is moved onto a drop area") {
            const FakeElement bin(Role::Label, "Bin");
            press(shape);
            release(farAway,
                    {.pressed = PressedElement(),
                     .landing = std::optional(Landing{.destination = {bin.facts}, .holdsDrag = true})});
            CHECK(steps() == stepsOf(steps::Drag{shape.target, bin.target}));
        }
        SUBCASE("a tremor") {
            press(shape);
            release({start.x + 1, start.y + 2});
            CHECK(steps() == clicked);
        }
        SUBCASE("within a cell") {
            shape.facts.role = Role::Cell;
            shape.traits = {};
            press(shape);
            release(farAway);
            CHECK(steps() == clicked);
        }
        SUBCASE("out of a cell") {
            shape.facts.role = Role::Cell;
            shape.traits = {};
            press(shape);
            release(farAway, outside);
            CHECK(steps() == moved);
        }
        SUBCASE("out of a text") {
            shape.facts.role = Role::Text;
            shape.facts.readOnly = true;
            press(shape);
            release(farAway, outside);
            CHECK(steps() == moved);
        }
        SUBCASE("out of a button") {
            shape.traits.isButton = true;
            press(shape);
            CHECK(release(farAway, outside) == Outcome::ReleasedOutside);
            CHECK(!draft);
            CHECK(steps().empty());
        }
        SUBCASE("a view takes it for a flick") {
            press(shape);
            CHECK(release(farAway, {.pressed = PressedElement(), .grabber = Grabber::ScrollView}) ==
                  Outcome::Scrolling);
            CHECK(steps().empty());
        }
    }

    TEST_CASE_FIXTURE(Demonstration,
                      "a drop makes a drag of the press, and files from another app are `drop`") {
        const FakeElement one(Role::Row, "One");
        const FakeElement two(Role::Row, "Two");
        const FakeElement form(Role::Widget, "Form");
        press(one);
        report(Dropped{{.held = {.ctrl = true}}, Destination{two.facts, steps::DropSide::After}, true});
        release(farAway);
        report(Dropped{{.position = farAway}, Destination{form.facts}, false, {"/a.txt"}});
        CHECK(steps() ==
              stepsOf(steps::Drag{one.target, two.target, steps::DropSide::After, {}, {}, {"Ctrl"}},
                      steps::Drop{form.at(70, 35), Strings{"/a.txt"}}));
    }

    TEST_CASE_FIXTURE(Demonstration, "what no step can express is a gap") {
        const FakeElement table(Role::Table, "People");
        FakeElement combo(Role::Combo, "Owner");
        combo.edits(table);
        press(table, {.pointer = {Button::Other}});
        report(Dropped{.destination = Destination{table.facts}});
        key(KeyKind::Other, "Volume Up");
        report(ComboItemChosen{combo.facts, "Ann", "'Ann'", 2});
        report(InputLost{"Clicked"});
        CHECK(steps() ==
              stepsOf(steps::Gap{"Pressed a mouse button that has no name"},
                      steps::Gap{"Dropped something that is neither a file nor an element of the app"},
                      steps::Gap{"Pressed Volume Up"},
                      steps::Gap{"Chose 'Ann', which combo 'Owner' lists more than once"},
                      steps::Gap{"Clicked where Reprise cannot follow"}));
    }

    TEST_CASE_FIXTURE(Demonstration, "turns of the wheel in one direction are one step, in whole notches") {
        const FakeElement map(Role::Shape, "Map");
        for (const int angle : {120, 60, 60, 120, -120})
            turn(map, angle, {.hasHandler = true});
        wait(800ms);
        turn(map, -120, {.hasHandler = true});
        turn(map, -120, {}, {.ctrl = true});
        CHECK(steps() == stepsOf(steps::Wheel{map.target, 3}, steps::Wheel{map.target, -1},
                                 steps::Wheel{map.target, -1}, steps::Wheel{map.target, -1, {}, {"Ctrl"}}));
    }

    TEST_CASE_FIXTURE(Demonstration, "a window or a column that is resized is one step, with the last size") {
        const FakeElement window(Role::Window, "Main");
        const FakeElement column(Role::Header, "Name");
        report(WindowResized{window.facts, 300, 200, ResizedBy::WindowSystem, 1s});
        report(WindowResized{window.facts, 400, 250, ResizedBy::WindowSystem, 2s});
        press(column, {.part = Part::Border, .size = {100, 20}});
        CHECK(release(start, {.pressed = PressedElement{.size = {100, 20}}}) == Outcome::NoEffect);
        press(column, {.part = Part::Border, .size = {100, 20}});
        release(farAway, {.pressed = PressedElement{.size = {160, 20}}});
        report(PopupDismissed{});
        report(WindowClosed{.window = window.facts, .managerHasAsked = true});
        CHECK(steps() == stepsOf(steps::Resize{window.target, 400, 250}, steps::Resize{column.target, 160},
                                 escapeInPopup(), steps::Close{window.target}));
    }

    TEST_CASE_FIXTURE(Demonstration, "all input to a field is one step, with the value that it leaves") {
        FakeElement town(Role::Text, "Town");
        click(town);
        leaves(town, "");
        SUBCASE("a click alone") {
            CHECK(steps() == stepsOf(steps::Click{town.target}));
        }
        SUBCASE("typing, erasing and an input method") {
            type(town, "Wie");
            CHECK(draft == Step{steps::Type{town.target, "Wie"}});
            key(KeyKind::Editing, "Backspace", Focus{town.facts});
            leaves(town, "Wi");
            wait(1h);
            report(FieldInput{town.facts});
            leaves(town, "Wié");
            CHECK(steps() == stepsOf(steps::Type{town.target, "Wié"}));
            CHECK(town.targetReads == 1);
        }
        SUBCASE("the app's own change does not count, and a key that leaves no new value stays a key") {
            type(town, "W");
            leaves(town, "filled in");
            type(town, std::nullopt);
            CHECK(steps() == stepsOf(steps::Type{town.target, "W"}, steps::Press{"x", town.target}));
        }
        SUBCASE("Enter commits, and what follows is another step") {
            type(town, "a");
            key(KeyKind::Enter, "Enter", Focus{town.facts});
            leaves(town, "");
            type(town, "b");
            key(KeyKind::Tab, "Tab", Focus{town.facts});
            CHECK(steps() == stepsOf(steps::Type{town.target, "a", {}, true}, steps::Type{town.target, "b"},
                                     steps::Press{"Tab", town.target}));
        }
    }

    TEST_CASE("which keys are part of an edit depends on the control") {
        const auto edits = [](KeyKind kind, Role role, Focus focus = {}) {
            const FakeElement control(role, "Control");
            focus.element = control.facts;
            Demonstration demonstration;
            demonstration.key(kind, "F1", focus);
            return awaitedIn(demonstration.state).editedField == control.facts.id;
        };
        CHECK(edits(KeyKind::Vertical, Role::Spin));
        CHECK(!edits(KeyKind::Vertical, Role::Text));
        CHECK(edits(KeyKind::Vertical, Role::Text, {.multiLine = true}));
        CHECK(!edits(KeyKind::Vertical, Role::Text, {.completing = true}));
        CHECK(!edits(KeyKind::Escape, Role::Text, {.completing = true}));
        CHECK(!edits(KeyKind::Escape, Role::Text));
        CHECK(edits(KeyKind::Tab, Role::Text, {.multiLine = true, .keepsTab = true}));
        CHECK(!edits(KeyKind::Tab, Role::Text, {.multiLine = true}));
        CHECK(edits(KeyKind::F4, Role::Combo));
        CHECK(edits(KeyKind::Space, Role::Combo));
        CHECK(!edits(KeyKind::Space, Role::Button));
        CHECK(!edits(KeyKind::Character, Role::Text, {.needsThisKey = true}));
    }

    TEST_CASE_FIXTURE(Demonstration, "a key names the focus if that can be named well, and else the window") {
        FakeElement list(Role::List, "Tasks");
        key(KeyKind::Vertical, "Down", Focus{list.facts});
        const steps::Press named{"Down", list.target};
        key(KeyKind::Escape, "Esc", Focus{list.facts});
        key(KeyKind::Vertical, "Up", Focus{list.facts, false});
        report(MenuKeyPressed{list.facts});
        const steps::Click menuClick{.target = list.target, .button = MouseButton::Right};
        list.target.nth = 2;
        key(KeyKind::Other, "F5", Focus{list.facts});
        report(ShortcutPressed{"Ctrl+S", std::string("dialog")});
        CHECK(steps() == stepsOf(named, steps::Press{"Esc", {}, "main"}, steps::Press{"Up", {}, "main"},
                                 menuClick, steps::Press{"F5", {}, "main"},
                                 steps::Press{"Ctrl+S", {}, "dialog"}));
    }

    TEST_CASE_FIXTURE(Demonstration,
                      "each different password gets an alias of its own, and no key is stored") {
        FakeElement field(Role::Password, "PIN code");
        for (const char* password : {"one", "two", "one"}) {
            field.value = "";
            type(field, Secret("half"));
            type(field, Secret(password));
            report(Flush{});
        }
        type(field, "");
        field.facts.readOnly = true;
        CHECK(key(KeyKind::Character, "p", Focus{field.facts}) == Outcome::PasswordKey);
        const steps::Type first{.target = field.target, .secret = "pin_code"};
        CHECK(steps() == stepsOf(first, steps::Type{.target = field.target, .secret = "pin_code_2"}, first,
                                 steps::Type{field.target, ""}));
    }

    TEST_CASE_FIXTURE(Demonstration,
                      "a slider is one step soon after its release, and the wheel edits a combo") {
        FakeElement volume(Role::Slider, "Volume");
        FakeElement size(Role::Combo, "Size");
        size.facts.onlySelects = true;
        click(volume);
        wait(400ms);
        // The app may act on a click that leaves the value as it is.
        CHECK(std::exchange(added, {}) == stepsOf(steps::Click{volume.at(10, 5)}));
        press(volume);
        leaves(volume, "3");
        release(farAway);
        leaves(volume, "9");
        wait(400ms);
        CHECK(added == stepsOf(steps::Type{volume.target, "9"}));
        turn(size, 120, {.stepsValue = true});
        leaves(size, "Large");
        key(KeyKind::Enter, "Enter", Focus{size.facts});
        CHECK(steps() == stepsOf(steps::Type{volume.target, "9"}, steps::Select{size.target, "Large"},
                                 steps::Press{"Enter", size.target}));
    }

    TEST_CASE_FIXTURE(Demonstration,
                      "the click or key that opens a cell's editor is part of editing the cell") {
        const FakeElement table(Role::Table, "Cart");
        const FakeElement cell(Role::Cell, "Quantity");
        FakeElement editor(Role::Text, "Editor");
        editor.edits(cell);
        const auto typed = stepsOf(steps::Type{cell.target, "2"});
        click(cell);
        SUBCASE("a double click") {
            click(cell);
            wait(1s, true);
            type(editor, "2");
            key(KeyKind::Enter, "Enter", Focus{editor.facts});
            CHECK(steps() == typed);
        }
        SUBCASE("a character") {
            key(KeyKind::Character, "2", Focus{table.facts},
                CurrentCell{cell.facts.id, false, true, cell.target});
            CHECK(awaitedIn(state).cell == cell.facts.id);
            editor.value = "2";
            editor.target.row = Cells{{"Quantity", "2"}};
            report(InputHandled{.cellEditor = editor.facts});
            CHECK(draft == typed.front());
            CHECK(steps() == typed);
        }
        SUBCASE("a choice in a combo") {
            report(ComboItemChosen{editor.facts, "Paid"});
            CHECK(steps() == stepsOf(steps::Select{cell.target, "Paid"}));
        }
        SUBCASE("Escape closes the editor that the draft opens") {
            type(editor, "2");
            key(KeyKind::Escape, "Esc", Focus{editor.facts});
            CHECK(steps() == stepsOf(steps::Click{cell.target}, steps::Press{"Esc", {}, "main"}));
        }
        SUBCASE("Escape in an editor that no draft opens") {
            wait(1s);
            type(editor, "2");
            CHECK(key(KeyKind::Escape, "Esc", Focus{editor.facts}) == Outcome::NoEffect);
            CHECK(steps() == stepsOf(steps::Click{cell.target}));
        }
    }

    TEST_CASE_FIXTURE(Demonstration, "a combo's list and a file dialog are one step each") {
        FakeElement size(Role::Combo, "Size");
        click(size);
        leaves(size, "");
        report(ChooserInput{});
        report(ComboItemChosen{size.facts, "Small"});
        report(FileDialogClosed{{"/a"}});
        report(FileDialogClosed{{"/a", "/b"}});
        report(FileDialogClosed{});
        CHECK(steps() == stepsOf(steps::Select{size.target, "Small"}, steps::ChooseFile{"/a"},
                                 steps::ChooseFile{Strings{"/a", "/b"}},
                                 steps::ChooseFile{.approve = false}));
    }

    TEST_CASE_FIXTURE(Demonstration, "a menu entry is one step with what has opened its menu") {
        FakeElement button(Role::Button, "More");
        const steps::Click right{.target = button.target, .button = MouseButton::Right};
        const OpenMenu popup = menuBehind("");
        const MenuEntryChosen paid{{popup, menuBehind("Mark as")}, "Paid"};
        const Strings path{"Mark as", "Paid"};
        SUBCASE("the menu bar") {
            report(MenuOpened{.fromMenuBar = true});
            CHECK(report(MenusClosed{}) == Outcome::MenuLeft);
            report(MenuOpened{.fromMenuBar = true});
            report(MenuEntryChosen{{menuBehind("File", true)}, "Save"});
            report(MenusClosed{});
            CHECK(steps() == stepsOf(steps::Menu{{"File", "Save"}}));
        }
        SUBCASE("a right click") {
            rightClick(button);
            report(MenuOpened{popup.id});
            report(paid);
            report(MenusClosed{});
            CHECK(steps() == stepsOf(steps::ContextMenu{button.target, path}));
        }
        SUBCASE("a right click, and no choice") {
            rightClick(button);
            report(MenuOpened{popup.id});
            report(MenusClosed{});
            CHECK(steps() == stepsOf(right, escapes()));
        }
        SUBCASE("a menu button") {
            button.facts.checkable = true;
            press(button, {.part = Part::CheckBox});
            report(MenuOpened{.id = popup.id, .onPress = true});
            CHECK(report(MenusClosed{}) == Outcome::MenuLeft);
            press(button);
            report(MenuOpened{.id = popup.id, .onPress = true});
            report(paid);
            CHECK(steps() == stepsOf(steps::Menu{path, button.target}));
        }
        SUBCASE("a step of its own") {
            click(button);
            report(MenuOpened{popup.id});
            report(paid);
            click(button);
            report(MenuOpened{popup.id});
            report(MenusClosed{});
            const steps::Click left{button.target};
            CHECK(steps() == stepsOf(left, steps::Menu{path}, left, escapes()));
        }
    }

    TEST_CASE_FIXTURE(Demonstration,
                      "menus that are open for a check are opened by steps, and closed again") {
        const OpenMenu view = menuBehind("View", true);
        const OpenMenu zoom = menuBehind("Zoom");
        const steps::Click openView{view.entryTarget()};
        const steps::Click openZoom{zoom.entryTarget()};
        report(MenuOpened{view.id, true});
        report(MenusInspected{{view, zoom}});
        report(MenusInspected{{view, zoom}});
        SUBCASE("an entry of the same menu") {
            report(MenuEntryChosen{{view, zoom}, "50%"});
            CHECK(steps() == stepsOf(openView, openZoom, steps::Menu{{"50%"}}));
        }
        SUBCASE("an entry of the outer menu") {
            report(MenuEntryChosen{{view}, "Grid"});
            CHECK(steps() == stepsOf(openView, openZoom, escapes(), steps::Menu{{"Grid"}}));
        }
        SUBCASE("an entry of another menu") {
            report(MenuEntryChosen{{menuBehind("File", true)}, "Save"});
            CHECK(steps() ==
                  stepsOf(openView, openZoom, escapes("Esc Esc Esc"), steps::Menu{{"File", "Save"}}));
        }
        SUBCASE("no entry") {
            report(MenusClosed{});
            CHECK(steps() == stepsOf(openView, openZoom, escapes("Esc Esc Esc")));
        }
    }
}

} // namespace reprise::capture
