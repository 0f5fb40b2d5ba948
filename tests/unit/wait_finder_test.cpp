#include "recorder/capture/reducer/wait_finder.h"

#include <doctest/doctest.h>

namespace reprise::capture {
namespace {

using namespace std::chrono_literals;

/// One element on a screen, and a clock that only `show` moves.
struct WatchedElement {
    void show(const Appearance& next, ChangeCause cause, Milliseconds after = 0ms) {
        clock += after;
        const std::array changes{SeenChange{ElementId{1}, role, std::exchange(now, next), next}};
        finder.noteChanges(changes, cause, clock);
    }

    std::vector<steps::Wait> waits() {
        std::vector<steps::Wait> all;
        for (const FoundWait& found : finder.takeWaits(clock))
            all.push_back(found.wait);
        return all;
    }

    WaitFinder finder;
    Role role = Role::Label;
    Appearance now{true, "ready"};
    Milliseconds clock{0};
};

} // namespace

TEST_SUITE("capture") {

    TEST_CASE_FIXTURE(WatchedElement, "a text that input has begun and time has ended is waited for, once") {
        finder.noteInput(clock);
        show({true, "thinking"}, ChangeCause::Input);
        CHECK(waits().empty());
        show({true, "moved"}, ChangeCause::Time, 2s);
        CHECK(waits() == std::vector{steps::Wait{.passing = {"thinking"}, .then = "moved"}});
        CHECK(waits().empty());
    }

    TEST_CASE_FIXTURE(WatchedElement,
                      "work on other threads is waited for only if input has begun it and it lasts") {
        const std::vector idle{steps::Wait{.until = steps::WaitGoal::Idle}};
        finder.noteInput(clock);
        finder.noteWork(true, 100ms);
        CHECK(waits().empty());
        // The person may click on while it goes on.
        finder.noteInput(2s);
        finder.noteWork(true, 5s);
        finder.noteWork(false, 6s);
        CHECK(waits() == idle);
        CHECK(waits().empty());

        finder.noteWork(true, 20s);
        finder.noteInput(21s);
        finder.noteWork(true, 21100ms);
        finder.noteWork(false, 22s);
        CHECK(waits().empty());

        finder.noteInput(30s);
        finder.noteWork(true, 30150ms);
        finder.noteWork(true, 30250ms);
        finder.noteWork(false, 30350ms);
        CHECK(waits().empty());
    }

    TEST_CASE_FIXTURE(WatchedElement, "the first text of a clock is known for one at the next tick") {
        now.text = "";
        show({true, "1 s"}, ChangeCause::Time, 1s);
        const steps::Wait wait = waits().at(0);
        finder.noteInput(clock);
        show({true, "2 s"}, ChangeCause::Input);
        CHECK_FALSE(finder.wasFirstTick(ElementId{1}, wait));
        show({true, "3 s"}, ChangeCause::Time, 1s);
        CHECK(finder.wasFirstTick(ElementId{1}, wait));
    }

    TEST_CASE_FIXTURE(WatchedElement, "a dialog that closes by itself is waited for") {
        role = Role::Dialog;
        now = {};
        finder.noteInput(clock);
        show({true, "Importing"}, ChangeCause::Input);
        show({}, ChangeCause::Time, 2s);
        CHECK(waits() == std::vector{steps::Wait{.until = steps::WaitGoal::Gone}});
    }

    TEST_CASE_FIXTURE(WatchedElement, "what changes by itself or with the pointer is never waited for") {
        finder.noteInput(clock);
        SUBCASE("a clock that ticks once") {
            now.text = "12:00";
            show({true, "12:01"}, ChangeCause::Time, 20s);
        }
        SUBCASE("a ticker") {
            for (const char* news : {"rain", "sun", "wind", "snow"})
                show({true, news}, ChangeCause::Time, 1s);
        }
        SUBCASE("a status message that expires") {
            role = Role::StatusBar;
            show({true, "Saved"}, ChangeCause::Input);
            show({true, ""}, ChangeCause::Time, 2s);
        }
        SUBCASE("the text of a button that has come with a page") {
            role = Role::Button;
            now = {};
            show({true, "Hide sidebar"}, ChangeCause::Input);
            show({true, "Show sidebar"}, ChangeCause::Time, 1s);
        }
        SUBCASE("a hint under the pointer") {
            show({true, "Opens a file"}, ChangeCause::Person, 1s);
        }
        CHECK(waits().empty());
    }
}

} // namespace reprise::capture
