#include "engine/leases/turns.h"
#include "formats/base/refusal.h"
#include "formats/codec/codec.h"
#include "tests/support/sandbox.h"

#include <future>

using namespace reprise;
using namespace reprise::testing;

namespace {

struct App {
    std::atomic<std::int64_t> now = 1'000'000;
    std::string person;
    std::mutex mutex;
    std::string log;
    Turns turns{{[this] { return now.load(); }, [this] { return person; },
                 [this](const LeaseEvent& event) {
                     const std::lock_guard lock(mutex);
                     log += event.owner + " " + nameOf(event.kind) + "; ";
                 }}};

    Caller lease(const std::string& owner, std::int64_t waitMs = 0) {
        return {.actor = Actor::Agent, .lease = turns.lease({Actor::Agent}, owner, 120'000, waitMs).token};
    }
    /// Empty if it may act.
    std::string act(const Caller& caller) {
        try {
            const auto visit = turns.visit(caller);
            const auto turn = turns.take(caller, "click", false);
            return {};
        } catch (const Refusal& refusal) {
            return refusal.what();
        }
    }
    std::string events() {
        const std::lock_guard lock(mutex);
        return log;
    }
};

} // namespace

TEST_SUITE("engine") {

    TEST_CASE("an action runs for the holder, or on a free app as its own lease") {
        App app;
        CHECK(app.act({Actor::Agent}).empty());
        {
            const auto turn = app.turns.take({Actor::Agent}, "batch", false);
            CHECK(app.act({Actor::Agent}) == Has("for one call of batch"));
            CHECK_THROWS_WITH(app.lease("ann"), doctest::Contains("BUSY: leased by agent since"));
        }
        const Caller ann = app.lease("ann");
        CHECK(app.act(ann).empty());
        CHECK(app.act({Actor::Person}).empty());
        CHECK(app.act({Actor::Agent}).starts_with("BUSY: leased by ann since "));
        CHECK(app.act({.actor = Actor::Agent, .lease = "guess"}) == Has("leased by ann"));
        CHECK_THROWS_AS(app.lease("ann"), Refusal);
        CHECK(compactJson(toJsonValue(app.turns.describe())) != Has(ann.lease));
        app.turns.release(ann.lease);
        CHECK(app.act({Actor::Agent}).empty());
        CHECK(app.act(ann) == Has("it was released"));
        CHECK(app.events() == "ann granted; ann released; ");
    }

    TEST_CASE("a lease ends after its time with no call; renewing, reading and a long call keep it") {
        App app;
        const Caller ann = app.lease("ann");
        app.now += 119'000;
        app.turns.renew(ann.lease, std::nullopt);
        app.now += 119'000;
        {
            const auto read = app.turns.visit(ann);
            app.now += 500'000;
            CHECK_THROWS_AS(app.lease("bo"), Refusal);
        }
        app.now += 119'999;
        CHECK(app.turns.isLeased());
        app.now += 1;
        CHECK(!app.turns.isLeased());
        CHECK(app.act(ann) == Has("it expired"));
        eventually("the expiry is an event", [&] { return app.events() == "ann granted; ann expired; "; });
    }

    TEST_CASE("another owner takes over after 15 idle seconds, and the loser is told") {
        App app;
        const Caller ann = app.lease("ann");
        app.now += 14'999;
        CHECK_THROWS_AS(app.lease("bo"), Refusal);
        app.now += 1;
        CHECK(app.act({Actor::Agent}) == Has("leased by ann"));
        CHECK(app.act(app.lease("bo")).empty());
        CHECK(app.act(ann) == Has("bo took it over after 15 s"));
        CHECK(app.events() == "ann granted; ann taken over; bo granted; ");
    }

    TEST_CASE("waiters get the app in the order they came, and one whose time is up leaves") {
        App app;
        const Caller ann = app.lease("ann");
        const auto inLine = [&](const std::string& owner, std::int64_t waitMs) {
            auto waiter =
                std::async(std::launch::async, [&app, owner, waitMs] { return app.lease(owner, waitMs); });
            eventually("it is in line", [&] { return app.events() == Has(owner + " queued"); });
            return waiter;
        };
        auto hasty = inLine("hasty", 1000);
        auto bo = inLine("bo", 40'000);
        auto cy = inLine("cy", 40'000);
        app.now += 1000;
        CHECK_THROWS_WITH(hasty.get(), doctest::Contains("leased by ann"));
        app.turns.release(ann.lease);
        CHECK(!bo.get().lease.empty());
        CHECK(compactJson(toJsonValue(app.turns.describe())) == Has(R"("line":["cy"])"));
        app.now += 15'000;
        CHECK(app.act(cy.get()).empty());
    }

    TEST_CASE("nobody takes the lease while the person is busy or replaying") {
        App app;
        app.person = "the person is recording";
        CHECK_THROWS_WITH(app.lease("ann"), "BUSY: the person is recording");
        CHECK(app.act({Actor::Agent}).empty());
        app.person.clear();
        const auto replay = app.turns.take({Actor::Person}, "recording replay", true);
        CHECK_THROWS_WITH(app.lease("ann"), doctest::Contains("the person is replaying"));
        CHECK(app.act({Actor::Agent}) == Has("the person is replaying"));
    }
}
