#include "tests/unit/demonstration.h"

using namespace reprise;
using namespace reprise::capture;

namespace {

void typeCharacters(Demonstration& shown, FakeElement& field, const std::string& characters) {
    for (const char character : characters) {
        std::string value = std::get<std::string>(field.value.value());
        if (character == '\b')
            value.pop_back();
        shown.key(character == '\b' ? KeyKind::Backspace : KeyKind::Character,
                  character == '\b' ? "Backspace" : std::string{character}, Focus{field.facts});
        shown.leaves(field, character == '\b' ? value : value + character);
    }
}

} // namespace

TEST_SUITE("capture") {

    TEST_CASE("a type step keeps its click and its keys, with stand-ins for what was erased") {
        Demonstration shown;
        FakeElement field(Role::Text, "Name");
        shown.click(field);
        typeCharacters(shown, field, "aq7\b\bb");
        shown.key(KeyKind::Enter, "Enter", Focus{field.facts});
        CHECK(shown.steps() == stepsOf(steps::Type{.target = field.target, .text = "ab", .commit = true}));
        CHECK(shown.lastLiteral == stepsOf(steps::Click{field.at(10, 5)},
                                           steps::Keys{field.target, "ax1\b\bb"},
                                           steps::Press{"Enter", field.target}));
    }

    TEST_CASE("no keys are kept of text that was typed over, or of a password") {
        Demonstration shown;
        FakeElement field(Role::Text, "Name");
        typeCharacters(shown, field, "secret");
        shown.key(KeyKind::Editing, "Ctrl+U", Focus{field.facts});
        shown.leaves(field, "");
        typeCharacters(shown, field, "cress tree");
        CHECK(shown.steps().size() == 1);
        CHECK(shown.lastLiteral.empty());

        FakeElement password(Role::Password, "Password");
        shown.type(password, Secret("x"));
        CHECK(shown.steps().size() == 2);
        CHECK(shown.lastLiteral.empty());
    }

    TEST_CASE("a check step keeps the click at its point") {
        Demonstration shown;
        FakeElement box(Role::CheckBox, "Urgent");
        box.facts.checkable = true;
        box.traits = {.isButton = true, .togglesAnywhere = true};
        shown.click(box);
        CHECK(shown.steps() == stepsOf(steps::SetChecked{box.target, true}));
        CHECK(shown.lastLiteral == stepsOf(steps::Click{box.at(10, 5)}));
    }
}
