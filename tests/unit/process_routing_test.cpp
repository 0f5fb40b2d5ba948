#include "engine/app/notification_mixer.h"
#include "engine/app/process_claims.h"
#include "engine/app/starting_children.h"

#include <doctest/doctest.h>

using namespace reprise;
using namespace std::chrono_literals;

namespace {

/// It shows a window, and makes this claim to any aim.
ProcessPtr processClaiming(const wire::Claim& claim) {
    auto process = std::make_shared<DrivenProcess>("", [claim](const wire::Request&, const Cancelled&) {
        AppResponse response;
        response.reading = claim;
        return response;
    });
    process->note({{"window"}, true});
    return process;
}

Step clickOnNamed(const std::string& name) {
    return {steps::Click{Target{.name = name}}};
}

} // namespace

TEST_SUITE("core") {

    TEST_CASE("processes: the best matches of all count together, oldest first") {
        const Processes all{processClaiming({2, 6}), processClaiming({3, 2}), processClaiming({1, 6})};
        const ProcessClaims claims(all, Target{.name = "OK"}, 1s, {});
        CHECK(claims.matches() == 3);
        CHECK(claims.isAmbiguous({.name = "OK"}));
        CHECK_FALSE(claims.isAmbiguous({.name = "OK", .nth = 3}));
        const ProcessClaims::Place third = claims.placeOf(Target{.name = "OK", .nth = 3});
        CHECK((third.process == all[2]));
        CHECK((third.target == Target{.name = "OK", .nth = 1}));
        CHECK((claims.placeOf(Target{.name = "OK", .nth = 2}).process == all[0]));
    }

    TEST_CASE("processes: a target gains a number only where another process has its twin") {
        const Processes all{processClaiming({1, 6}), processClaiming({}), processClaiming({1, 6})};
        const auto numberIn = [](const Processes& processes, const ProcessPtr& maker) {
            Target target{.name = "OK", .window = "window:Viewer"};
            makeUniqueAmong(processes, maker, target);
            return target.nth.value_or(0);
        };
        CHECK(numberIn(all, all[0]) == 1);
        CHECK(numberIn(all, all[2]) == 2);
        CHECK(numberIn({all[0], all[1]}, all[0]) == 0);
    }

    TEST_CASE("processes: a step that is still a draft comes before one in another process, and only once") {
        Strings recorded;
        bool isWaiting = false;
        ProcessPtr parent;
        const ProcessPtr child = processClaiming({});
        NotificationMixer mixer(
            [&] {
                return Processes{parent, child};
            },
            [&](const wire::Notification& notification) {
                if (const auto* captured = std::get_if<wire::StepCaptured>(&notification))
                    recorded.push_back(captured->step.target()->nameOrId());
            });
        parent = std::make_shared<DrivenProcess>("", [&](const wire::Request&, const Cancelled&) {
            if (!isWaiting)
                mixer.receive(parent, wire::StepCaptured{clickOnNamed("Open")});
            return AppResponse{.isExcused = isWaiting};
        });
        Step finished = clickOnNamed("Open");
        SUBCASE("its process finishes it") {}
        SUBCASE("its process waits for the child") {
            isWaiting = true;
        }
        SUBCASE("its process waits so long that the step gets a timeout") {
            isWaiting = true;
            finished.timeout = 12s;
        }
        mixer.receive(parent, wire::DraftChanged{clickOnNamed("Open")});
        mixer.receive(child, wire::StepCaptured{clickOnNamed("Next")});
        mixer.receive(child, wire::DraftChanged{clickOnNamed("Close")});
        mixer.passOn();
        mixer.processHasGone(child);
        if (isWaiting)
            mixer.receive(parent, wire::StepCaptured{finished});
        mixer.passOn();
        CHECK((recorded == Strings{"Open", "Next", "Close"}));
    }

    TEST_CASE("processes: a new one is waited for while it is busy, and only once") {
        StartingChildren starting;
        const StartingChildren::Sight busy{.others = {{.id = "compiler", .isBusy = true}}};
        CHECK(starting.areOnTheirWay(busy, 0s));
        CHECK(starting.areOnTheirWay(busy, 2s));
        CHECK_FALSE(starting.areOnTheirWay(busy, 4s));
        CHECK_FALSE(starting.areOnTheirWay(busy, 0s));
        const StartingChildren::Sight asleep{.others = {{.id = "server"}}};
        CHECK(starting.areOnTheirWay(asleep, 0s));
        CHECK_FALSE(starting.areOnTheirWay(asleep, 200ms));
        CHECK(starting.areOnTheirWay({.connected = {"viewer"}}, 5s));
    }
}
