#include "tests/unit/demonstration.h"

namespace reprise::capture {
namespace {

/// An editor whose caret has one place left of x = 150, and another right of that.
struct FakeEditor : FakeElement {
    FakeEditor() : FakeElement(Role::Text, "Source") {
        facts.isEditor = true;
        facts.caretAt = [](Position at) { return at.x < 150 ? first : second; };
    }

    Focus focus() const { return {.element = facts, .multiLine = true, .keepsTab = true}; }

    Target atCaret(const Caret& caret) const {
        Target placed = target;
        placed.caret = caret;
        return placed;
    }

    inline static const Caret first{"int", " main"};
    inline static const Caret second{"main", "()"};
};

} // namespace

TEST_SUITE("capture") {

    TEST_CASE_FIXTURE(Demonstration, "keys in an editor are kept as pressed, and a run of them is one step") {
        const FakeEditor editor;
        key(KeyKind::Character, "i", editor.focus());
        key(KeyKind::Character, "g", editor.focus());
        key(KeyKind::Backspace, "Backspace", editor.focus());
        wait(1h);
        key(KeyKind::Character, "f", editor.focus());
        key(KeyKind::Enter, "Enter", editor.focus());
        key(KeyKind::Tab, "Tab", editor.focus());
        key(KeyKind::Vertical, "Up", editor.focus());
        key(KeyKind::Editing, "End", editor.focus());
        CHECK(steps() ==
              stepsOf(steps::Keys{editor.target, "ig\bf\n\t"}, steps::Press{"Up End", editor.target}));
    }

    TEST_CASE_FIXTURE(Demonstration, "the key that takes a completion is a step that waits for the list") {
        const FakeEditor editor;
        Focus completing = editor.focus();
        completing.completing = true;
        key(KeyKind::Character, "r", editor.focus());
        key(KeyKind::Character, "e", completing);
        report(KeyPressed{{.kind = KeyKind::Enter, .chord = "Enter"}, completing, {}, std::string("popup")});
        CHECK(steps() == stepsOf(steps::Keys{editor.target, "re"}, steps::Press{"Enter", {}, "popup"}));
    }

    TEST_CASE_FIXTURE(Demonstration, "a click and a selection in an editor are anchored to its text") {
        const FakeEditor editor;
        click(editor);
        wait(1s);
        press(editor);
        release(farAway, {.pressed = PressedElement{.caret = std::optional(FakeEditor::second)}});
        const Target from = editor.atCaret(FakeEditor::first);
        CHECK(steps() == stepsOf(steps::Click{from}, steps::Drag{from, editor.atCaret(FakeEditor::second)}));
    }

    TEST_CASE_FIXTURE(Demonstration,
                      "keys that leave a field's text incomplete follow its last complete text") {
        FakeElement colour(Role::Text, "Colour");
        type(colour, "#abc");
        colour.facts.isIncomplete = true;
        type(colour, "#abcx");
        key(KeyKind::Editing, "Home", Focus{colour.facts});
        leaves(colour, "#abcx");
        key(KeyKind::Enter, "Enter", Focus{colour.facts});
        CHECK(steps() == stepsOf(steps::Type{colour.target, "#abc"}, steps::Press{"x Home", colour.target},
                                 steps::Press{"Enter", colour.target}));
    }

    TEST_CASE_FIXTURE(Demonstration,
                      "a long press keeps its time, and a button that repeats keeps its count") {
        const FakeElement tile(Role::Label, "Tile");
        press(tile);
        wait(900ms);
        release();
        press(tile);
        wait(2s);
        release(start, {.pressed = PressedElement{.repeats = 7}});
        CHECK(steps() == stepsOf(steps::Click{.target = tile.target, .hold = 900ms},
                                 steps::Click{.target = tile.target, .repeats = 7}));
    }

    TEST_CASE_FIXTURE(Demonstration, "a key that is down during a click is held, and not pressed") {
        const FakeElement canvas(Role::Widget, "Canvas");
        key(KeyKind::Space, "Space", Focus{canvas.facts});
        click(canvas);
        report(KeyReleased{});
        wait(1s);
        click(canvas);
        CHECK(steps() == stepsOf(steps::Click{.target = canvas.at(10, 5), .modifiers = {"Space"}},
                                 steps::Click{canvas.at(10, 5)}));
    }

    TEST_CASE_FIXTURE(Demonstration, "a drag keeps the corners of its path, even if it ends where it began") {
        const FakeElement canvas(Role::Widget, "Canvas");
        press(canvas);
        for (const Offset offset : {Offset{20, 0}, {40, 0}, {60, 0}, {60, 30}, {60, 60}, {30, 30}, {0, 0}})
            report(PointerDragged{offset, clock});
        release();
        CHECK(steps() == stepsOf(steps::Drag{.target = canvas.at(10, 5),
                                             .by = Offset{0, 0},
                                             .via = {{20, 0}, {60, 0}, {60, 60}}}));
    }

    TEST_CASE_FIXTURE(Demonstration,
                      "a choice that the combo does not then show is recorded as its two clicks") {
        FakeElement language(Role::Combo, "Language");
        language.facts.onlySelects = true;
        click(language);
        leaves(language, "");
        report(ComboItemChosen{language.facts, "German"});
        report(InputHandled{.comboItem = "Deutsch"});
        CHECK(steps() == stepsOf(steps::Click{language.target},
                                 steps::Click{{.role = Role::List, .window = "popup", .item = "German"}}));
    }
}

} // namespace reprise::capture
