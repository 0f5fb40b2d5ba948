#include "tests/unit/demonstration.h"

using namespace reprise;
using namespace reprise::capture;

namespace {

struct Swiping : Demonstration {
    FakeElement row{Role::Row, "Cook"};
    FakeElement view{Role::List, "Chores"};

    /// From `start`, in moves of 20 ms, and with a rest before the release.
    Outcome sweep(Grabber grabber, const std::vector<Offset>& moves, Milliseconds rest = 0ms) {
        press(row);
        for (const Offset offset : moves)
            report(PointerDragged{offset, clock += 20ms});
        clock += rest;
        const std::optional swiped = Swiped{view.facts, {200, 100}, grabber == Grabber::SwipeView};
        return release({start.x + moves.back().x, start.y + moves.back().y},
                       {.pressed = PressedElement(), .grabber = grabber, .swiped = swiped});
    }

    void touch(const std::vector<FingerPath>& fingers, Milliseconds length) {
        const TouchBegan began{view.facts, start, clock};
        report(began);
        report(TouchEnded{.began = began, .fingers = fingers, .time = clock += length});
    }
};

} // namespace

TEST_SUITE("capture") {

    TEST_CASE_FIXTURE(Swiping, "a flick keeps its speed, and a drag that stops first only scrolls") {
        CHECK(sweep(Grabber::ScrollView, {{0, -30}, {0, -60}}, 200ms) == Outcome::Scrolling);
        CHECK(sweep(Grabber::ScrollView, {{0, -5}, {0, -35}, {0, -65}, {0, -95}}) == Outcome::Recorded);
        CHECK(steps() == stepsOf(steps::Swipe{
                             .target = view.at(10, 5), .by = Offset{0, -95}, .speed = 1500, .mouse = true}));
    }

    TEST_CASE_FIXTURE(Swiping, "only a swipe that surely goes through is recorded by its direction") {
        sweep(Grabber::SwipeView, {{-45, 0}, {-90, 5}});
        sweep(Grabber::SwipeView, {{-45, 0}, {-90, 5}}, 200ms);
        sweep(Grabber::SwipeView, {{-170, 0}, {-130, 0}, {-90, 0}}, 200ms);
        const Target point = view.at(10, 5);
        CHECK(
            steps() ==
            stepsOf(
                steps::Swipe{.target = view.target, .direction = steps::SwipeDirection::Left, .mouse = true},
                steps::Swipe{.target = point, .by = Offset{-90, 5}, .speed = 0, .mouse = true},
                steps::Swipe{
                    .target = point, .by = Offset{-90, 0}, .via = {{-170, 0}}, .speed = 0, .mouse = true}));
    }

    TEST_CASE_FIXTURE(Swiping, "a swipe of a row keeps its average speed") {
        sweep(Grabber::SwipeDelegate, {{-30, 0}, {-60, 0}}, 110ms);
        CHECK(steps() == stepsOf(steps::Swipe{
                             .target = row.at(10, 5), .by = Offset{-60, 0}, .speed = 400, .mouse = true}));
    }

    TEST_CASE_FIXTURE(Swiping, "every touch is a step or a gap") {
        const FingerPath still{{{0, 0}, 0ms}, {{3, 2}, 40ms}};
        touch({{{{0, 0}, 0ms}, {{0, -20}, 20ms}, {{0, -40}, 40ms}},
               {{{0, 20}, 0ms}, {{0, 40}, 20ms}, {{0, 60}, 40ms}}},
              40ms);
        touch({still}, 900ms);
        touch({still, still}, 40ms);
        touch({still, still, still}, 40ms);
        CHECK(steps() == stepsOf(steps::Pinch{view.at(10, 15), 1.67},
                                 steps::Tap{.target = view.at(10, 5), .hold = 900ms},
                                 steps::Gap{"Touched with two fingers, in a way that is no pinch"},
                                 steps::Gap{"Touched with 3 fingers, in a way that is no swipe"}));
    }

    TEST_CASE_FIXTURE(Swiping, "a value that settles after the person has gone on is a step of its own") {
        FakeElement hour(Role::Spin, "Hour");
        click(hour);
        leaves(hour, "03");
        click(row);
        hour.value = "07";
        report(ValueSettled{hour.facts});
        CHECK(steps() == stepsOf(steps::Type{hour.target, "03"}, steps::Click{row.target},
                                 steps::Type{hour.target, "07"}));
    }
}
