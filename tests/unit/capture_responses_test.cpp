#include "recorder/capture/reducer/reducer.h"
#include "recorder/capture/reducer/responses.h"

#include <doctest/doctest.h>

namespace reprise::capture {
namespace {

PointerPressed pressOnRole(Role role, const PointerTraits& traits = {}) {
    return {.element = {.role = role}, .traits = traits};
}

PointerPressed pressOnCheckable(Role role, const PointerTraits& traits, Part part = Part::Body) {
    return {.element = {.role = role, .checkable = true}, .part = part, .traits = traits};
}

bool isRecorded(const Gesture& gesture) {
    return reduce({}, gesture, {}).outcome == Outcome::Recorded;
}

} // namespace

TEST_SUITE("capture") {

    TEST_CASE("only a known control earns a click without its point") {
        const auto needsPoint = [](Role role, const PointerTraits& traits = {}) {
            return dependsOnPoint(pressOnRole(role, traits));
        };
        CHECK(!needsPoint(Role::Label));
        CHECK(!needsPoint(Role::Button, {.isButton = true}));
        CHECK(!needsPoint(Role::Table));
        CHECK(!needsPoint(Role::Cell));
        CHECK(needsPoint(Role::Cell, {.isCanvas = true}));
        CHECK(needsPoint(Role::Progress));
        CHECK(needsPoint(Role::Section));
        CHECK(needsPoint(Role::Widget));
        CHECK(!needsPoint(Role::Widget, {.isPaintedPart = true, .isCanvas = true}));
    }

    TEST_CASE("whether a drag counts depends on the role, and on what the toolkit can move") {
        using enum DragResponse;
        const auto response = [](Role role, const PointerTraits& traits = {}) {
            return dragResponseOf(pressOnRole(role, traits));
        };
        CHECK(response(Role::Button, {.isButton = true, .mayHaveHandlers = true}) == CancelsOutside);
        CHECK(response(Role::Text) == Drags);
        CHECK(response(Role::SubWindow) == Drags);
        CHECK(response(Role::Tab) == None);
        CHECK(response(Role::Tab, {.tabsMove = true}) == Drags);
        CHECK(response(Role::Splitter) == Drags);
        CHECK(response(Role::Widget, {.isCanvas = true}) == Drags);
        CHECK(response(Role::Cell) == DragsOutside);
        const PointerTraits delegate{.mayHaveHandlers = true, .togglesAnywhere = true};
        CHECK(response(Role::Row, delegate) == Drags);
        CHECK(dragResponseOf(pressOnCheckable(Role::Row, delegate)) == None);
        CHECK(dragResponseOf(pressOnCheckable(Role::Cell, {}, Part::CheckBox)) == DragsOutside);
    }

    TEST_CASE("a click is a toggle only if it is certain to switch the box") {
        CHECK(isPlainToggle(pressOnCheckable(Role::Cell, {}, Part::CheckBox)));
        CHECK(!isPlainToggle(pressOnCheckable(Role::Cell, {})));
        CHECK(!isPlainToggle(pressOnRole(Role::Button, {.togglesAnywhere = true})));
        CHECK(
            !isPlainToggle(pressOnCheckable(Role::CheckBox, {.togglesAnywhere = true, .isTristate = true})));
        CHECK(!isPlainToggle(pressOnCheckable(Role::Button, {.togglesAnywhere = true, .runsCommand = true})));

        PointerPressed option = pressOnCheckable(Role::Radio, {.togglesAnywhere = true});
        option.element.exclusive = true;
        CHECK(isPlainToggle(option));
        option.element.checked = true;
        CHECK(!isPlainToggle(option));
        option.element.exclusive = false;
        CHECK(isPlainToggle(option));
    }

    TEST_CASE("the wheel changes a value, goes to a handler, or only scrolls") {
        using enum WheelResponse;
        const auto response = [](const ElementFacts& element, WheelTraits traits, HeldKeys held = {}) {
            return wheelResponseOf({.pointer = {.held = held}, .element = element, .traits = traits});
        };
        CHECK(response({.role = Role::Spin}, {.stepsValue = true, .hasHandler = true}) == ChangesValue);
        CHECK(response({.role = Role::Spin}, {}) == Scrolls);
        CHECK(response({.role = Role::Spin, .readOnly = true}, {.stepsValue = true}) == Scrolls);
        CHECK(response({.role = Role::List}, {.stepsValue = true}) == Scrolls);
        CHECK(response({.role = Role::List}, {}, {.ctrl = true}) == Custom);
        CHECK(response({.role = Role::Widget}, {.hasHandler = true}) == Custom);
    }

    TEST_CASE("a drag has a destination from cell to cell, or in a drop area that has stayed in its place") {
        const Destination cell{{.role = Role::Cell}};
        const Destination row{{.role = Role::Row}};
        const auto arrives = [](Role dragged, const std::optional<Landing>& landing) {
            return destinationOf(dragged, landing).has_value();
        };
        CHECK(!arrives(Role::Cell, std::nullopt));
        CHECK(arrives(Role::Cell, Landing{.destination = cell, .inSameView = true}));
        CHECK(!arrives(Role::Cell, Landing{.destination = row}));
        CHECK(!arrives(Role::Splitter, Landing{.destination = cell}));
        CHECK(arrives(Role::Row, Landing{.destination = row, .holdsDrag = true}));
        CHECK(!arrives(Role::Row, Landing{.destination = row, .holdsDrag = true, .inSameView = true}));
    }

    TEST_CASE("a resize is a person's only if nothing else explains it") {
        WindowResized resized{.sinceWindowsChanged = Milliseconds(1000),
                              .sinceInputOrStep = Milliseconds(1000)};
        REQUIRE(isRecorded(resized));
        SUBCASE("soon after input, it counts only if the toolkit can tell that the app did not do it") {
            resized.sinceInputOrStep = Milliseconds(999);
            CHECK(!isRecorded(resized));
            resized.by = ResizedBy::WindowSystem;
            CHECK(isRecorded(resized));
        }
        SUBCASE("the app has done it") {
            resized.by = ResizedBy::App;
            CHECK(!isRecorded(resized));
        }
        SUBCASE("a window has just been shown") {
            resized.by = ResizedBy::WindowSystem;
            resized.sinceWindowsChanged = Milliseconds(999);
            CHECK(!isRecorded(resized));
        }
        SUBCASE("during input") {
            resized.duringInput = true;
            CHECK(!isRecorded(resized));
        }
        SUBCASE("during a step") {
            resized.duringStep = true;
            CHECK(!isRecorded(resized));
        }
    }

    TEST_CASE("a person has closed a window only by its own close button") {
        CHECK(isRecorded(WindowClosed{.managerHasAsked = true}));
        CHECK(!isRecorded(WindowClosed{.atRelease = true, .duringInput = true}));
        CHECK(!isRecorded(WindowClosed{.managerHasAsked = true, .duringInput = true}));
        CHECK(!isRecorded(WindowClosed{}));
    }
}

} // namespace reprise::capture
