#include "tests/support/live_demonstration.h"

using namespace reprise;
using namespace reprise::testing;

namespace {

/// What the fingers do on the touch screen of `fixtures/quick-cases/touch_screen.h`.
class Fingers {
public:
    Fingers& tap(Spot spot) { return add("down", {spot}).add("up", {spot}); }
    Fingers& pause(int milliseconds) {
        script_ += "pause " + std::to_string(milliseconds) + "\n";
        return *this;
    }
    /// Each finger goes straight from its start to its end.
    Fingers& slide(const std::vector<Spot>& starts, const std::vector<Spot>& ends) {
        constexpr int moves = 6;
        add("down", starts);
        for (int move = 1; move <= moves; ++move) {
            std::vector<Spot> spots;
            for (std::size_t finger = 0; finger < starts.size(); ++finger)
                spots.push_back(starts[finger].moved((ends[finger].x - starts[finger].x) * move / moves,
                                                     (ends[finger].y - starts[finger].y) * move / moves));
            add("move", spots).pause(30);
        }
        return add("up", ends);
    }

    void playIn(const LiveDemonstration& shown) const {
        shown.write("app/next.txt", script_);
        fs::rename(shown / "app/next.txt", shown / "app/fingers.txt");
    }

private:
    Fingers& add(const std::string& what, const std::vector<Spot>& spots) {
        script_ += what;
        for (const Spot spot : spots)
            script_ += " " + std::to_string(spot.x) + " " + std::to_string(spot.y);
        script_ += "\n";
        return *this;
    }

    std::string script_;
};

} // namespace

TEST_SUITE("demonstrations") {

    TEST_CASE("swipes of a page, a row and a drawer with the mouse are steps that need no position" *
              doctest::skip(!withQuick)) {
        QuickDemonstration shown("touch");
        const Spot page = shown.middleOf(R"({"id":"pages"})").moved(90, 0);
        const Spot row = shown.middleOf(R"({"id":"chores","item":"Cook"})").moved(90, 0);
        const Spot edge = shown.cornerOf(R"({"role":"window"})").moved(4, 70);
        shown.perform(Motion().drag({page, page.moved(-180, 0)}).drag({row, row.moved(-180, 0)}));
        shown.awaitEvent("done Cook\n");
        shown.perform(Motion().drag({edge, edge.moved(170, 0)}));
        shown.awaitEvent("drawer opened\n");
        shown.perform(Motion().drag({edge.moved(150, 0), edge}));
        shown.replaysTo("page 2\ndone Cook\ndrawer opened\ndrawer closed\n");
        CHECK(shown.actions() == "swipe swipe swipe swipe");
        CHECK(shown.steps() != Has("fragile"));
    }

    TEST_CASE("a person's touches are steps" * doctest::skip(!withQuick)) {
        QuickDemonstration shown("touch");
        const Spot pad = shown.middleOf(R"({"id":"pad"})");
        const Spot page = shown.middleOf(R"({"id":"pages"})").moved(90, 0);
        const Spot chart = shown.middleOf(R"({"id":"chart"})");
        Fingers()
            .tap(shown.named("Start"))
            .tap(pad)
            .tap(pad)
            .slide({page}, {page.moved(-180, 0)})
            .slide({chart.moved(-18, 0), chart.moved(18, 0)}, {chart.moved(-90, 0), chart.moved(90, 0)})
            .playIn(shown);
        shown.replaysTo("start\ntap 1\ntap 2\npage 2\nchart 3.0\n");
        CHECK(shown.actions() == "tap tap swipe pinch");
    }

    TEST_CASE("a person's touch on a widget is a click, unless the widget takes touches" *
              doctest::skip(!withQuick)) {
        LiveDemonstration shown({built("quick-cases"), "touch", "embedded"}, "Quick cases");
        Fingers().tap(shown.named("Outside")).tap(shown.middleOf(R"({"id":"fingers"})")).playIn(shown);
        shown.replaysTo("Outside\n1 fingers\n");
        CHECK(shown.actions() == "click tap");
    }

    TEST_CASE("a Tumbler and a RangeSlider are recorded by their values" * doctest::skip(!withQuick)) {
        QuickDemonstration shown("pickers");
        const Spot size = shown.middleOf(R"({"role":"spin","name":"Size"})");
        const Spot price = shown.middleOf(R"({"role":"slider"})");
        shown.perform(Motion().drag({size.moved(0, 60), size.moved(0, -90)}));
        shown.hands.see(R"("Size" = "Large")");
        shown.perform(Motion().drag({price.moved(-16, 0), price.moved(140, 0)}).click(shown.named("Order")));
        shown.replaysTo("to 100\norder Large\n");
        CHECK(shown.steps() == Has(R"("text":"Large")"));
        CHECK(shown.steps() == Has(R"("text":"20 to 100")"));
        CHECK(shown.steps() != Has("fragile"));
    }
}
