#include "engine/leases/resources.h"
#include "engine/os/process_id.h"
#include "formats/base/refusal.h"
#include "formats/codec/codec.h"
#include "tests/support/sandbox.h"

#include <random>
#include <set>

using namespace reprise;
using namespace reprise::testing;
using namespace std::chrono_literals;

namespace {

constexpr std::int64_t minute = 60'000;

struct Machine : Sandbox {
    std::int64_t now = 1'700'000'000'000;
    EventLog log{folder / "log.sqlite", [this] { return now; }};

    /// A new one each time, as after a restart.
    Resources resources() {
        return {folder, log, [this] { return now; }};
    }
    ClaimStatus acquire(const std::string& name, const std::string& owner, std::int64_t ttl = usualLeaseMs) {
        return resources().acquire(name, {owner, owner, ttl}, 0ms, {});
    }
    ClaimStatus release(const std::string& name, const std::string& owner) {
        return resources().release(name, {owner, owner});
    }
    bool holds(const std::string& name, const std::string& owner) { return claimOf(name, owner).granted; }
    ClaimStatus claimOf(const std::string& name, const std::string& owner) {
        return resources().status(name, owner).claim.value_or(ClaimStatus());
    }
};

/// What the simulation has asked for and been told, kept apart from the coordinator's own ledger.
struct Observer {
    std::map<std::string, std::vector<std::string>> lines;
    std::map<std::string, std::set<std::string>> holders;

    /// The first rule that the events break, if any. `capacity` is the most there was room for.
    std::string follow(const std::vector<LeaseEvent>& events,
                       const std::map<std::string, std::size_t>& capacity) {
        for (const auto& [kind, name, owner] : events) {
            auto& line = lines[name];
            if (kind == LeaseEventKind::Queued)
                line.push_back(owner);
            if (kind == LeaseEventKind::Granted && !line.empty() && line.front() != owner)
                return owner + " jumped the line";
            if (kind == LeaseEventKind::Granted && holders[name].insert(owner).second &&
                holders[name].size() > capacity.at(name))
                return "too many holders";
            if (kind != LeaseEventKind::Queued && kind != LeaseEventKind::Extended)
                std::erase(line, owner);
            if (kind != LeaseEventKind::Queued && kind != LeaseEventKind::Extended &&
                kind != LeaseEventKind::Granted)
                holders[name].erase(owner);
        }
        return {};
    }

    std::string inspect(const Ledger& ledger, std::int64_t now) {
        for (const auto& [name, resource] : ledger.resources) {
            if (resource.holders.size() != holders[name].size() || resource.line.size() != lines[name].size())
                return "a change was no event";
            if (!resource.line.empty() && resource.holders.size() < resource.capacity)
                return "someone waits for a free place";
            for (const auto& holder : resource.holders)
                if (holder.until <= now && holder.calls == 0)
                    return "a lease is past its end";
        }
        return {};
    }
};

std::size_t simulate(unsigned seed, Policy policy, int operations) {
    std::mt19937 random(seed);
    const auto below = [&](unsigned limit) { return static_cast<std::int64_t>(random() % limit); };
    std::map<std::string, std::size_t> capacity{{"r0", 1}, {"r1", 1}, {"r2", 1}};
    std::set<std::string> dead;
    Ledger ledger;
    Observer observer;
    std::int64_t now = std::int64_t{1} << 40;
    std::size_t grants = 0;
    for (int count = 0; count < operations; ++count) {
        now += below(100) == 0 ? below(200'000) - 80'000 : below(1500);
        if (!policy.slides && below(200) == 0) {
            const Ledger restarted = readLedger(writeLedger(ledger));
            REQUIRE((restarted == ledger));
            ledger = restarted;
        }
        const std::string name = std::string("r").append(std::to_string(below(3)));
        const std::string owner = std::to_string(below(7));
        if (below(60) == 0 && !dead.insert(owner).second)
            dead.clear();
        Coordinator coordinator(ledger, policy, now,
                                [&](const std::string& process) { return !dead.contains(process); });
        std::string broken = observer.follow(coordinator.events(), capacity);
        const auto seen = std::ssize(coordinator.events());
        const std::int64_t kind = below(20);
        try {
            if (kind < 8)
                coordinator.acquire(name, {owner, owner, 1 + below(60'000), Words(below(2), owner)},
                                    below(4) > 0);
            else if (kind < 13)
                coordinator.release(name, owner);
            else if (kind < 15)
                policy.slides ? coordinator.touch(name, owner, 0)
                              : coordinator.extend(name, owner, 1 + below(60'000));
            else if (kind < 17)
                coordinator.leave(name, owner);
            else if (kind < 19)
                kind == 17 ? coordinator.end(name, owner) : coordinator.drop(name, owner);
            else
                coordinator.change(
                    name, [&](Resource& resource) { resource.capacity = capacity[name] = 1 + below(3); });
        } catch (const Refusal& refusal) {
            REQUIRE(refusal.reason() == Reason::Conflict);
        }
        broken +=
            observer.follow({coordinator.events().begin() + seen, coordinator.events().end()}, capacity);
        broken += observer.inspect(ledger, now);
        if (!broken.empty())
            FAIL("seed " << seed << ", operation " << count << ": " << broken);
        grants += std::ranges::count(coordinator.events(), LeaseEventKind::Granted, &LeaseEvent::kind);
    }
    return grants;
}

} // namespace

TEST_SUITE("engine") {

    TEST_CASE("a million random operations, with clock jumps and restarts, break no rule") {
        for (unsigned seed = 1; seed <= 10; ++seed)
            CHECK(simulate(seed, seed % 3 == 0 ? appPolicy : sharedPolicy, 100'000) > 10'000);
    }

    TEST_CASE(
        "a lease lasts half an hour, four at most, warns before its end, and keeps it across restarts") {
        Machine machine;
        const std::string end = machine.acquire("db", "ann").expiresAt;
        CHECK(machine.acquire("long", "ann", 99 * usualLeaseMs).remainingMs == 240 * minute);
        machine.now += 25 * minute - 1;
        CHECK(machine.acquire("db", "ann").warning.empty());
        machine.now += 1;
        CHECK(machine.claimOf("db", "ann").expiresAt == end);
        CHECK(machine.acquire("other", "ann").warning == Has("'db' ends at"));
        CHECK(machine.resources().extend("db", {"ann", "ann", 10 * minute}).remainingMs == 10 * minute);
        CHECK(machine.acquire("db", "bo").position == 1);
        machine.now += 10 * minute - 1;
        CHECK(!machine.holds("db", "bo"));
        machine.now += 1;
        CHECK(machine.holds("db", "bo"));
        CHECK_THROWS_WITH(machine.release("db", "ann"), doctest::Contains("it expired"));
        CHECK(Machine().acquire("db", "cy").granted == true);
    }

    TEST_CASE("a declared resource has several holders, and its line keeps its order") {
        Machine machine;
        machine.resources().declare("build", 2, "Before make");
        CHECK(compactJson(toJsonValue(machine.resources().list())) ==
              Has(R"("name":"build","kind":"declared","about":"Before make","capacity":2,"holders":[])"));
        for (const char* owner : {"ann", "bo", "cy", "di", "ed"})
            machine.acquire("build", owner);
        CHECK(machine.acquire("build", "cy").position == 1);
        CHECK(member(toJsonObject(machine.resources().owners()), "di") ==
              R"({"holds":[],"awaits":["build"]})");
        CHECK_THROWS_AS(machine.release("build", "cy"), Refusal);
        machine.resources().drop("build", "cy");
        machine.resources().end("build", "ann");
        CHECK(machine.holds("build", "di"));
        CHECK(machine.claimOf("build", "ann").lost == Has("the person ended it"));
        CHECK(machine.claimOf("build", "ann").lost.empty());
        CHECK(machine.acquire("build", "cy").lost == Has("took you out of the line"));
        machine.resources().leave("build", {"ed", "ed"});
        machine.release("build", "bo");
        CHECK(machine.holds("build", "cy"));
    }

    TEST_CASE("a holder that is tied to a process of another PID namespace ends by its ttl") {
        const std::string own = processId(ownPid());
        // No process here has this pid, and no namespace has the number 1.
        const std::string foreign =
            "99999999" + own.substr(own.find('@'), own.rfind('@') - own.find('@')) + "@1";
        Machine machine;
        machine.resources().acquire("db", {"ann", "ann", minute, {foreign}}, 0ms, {});
        CHECK(machine.acquire("db", "bo").position == 1);
        machine.now += minute;
        CHECK(machine.holds("db", "bo"));
        // It would have left a sign of life, and there is none.
        CHECK_FALSE(isRunning(foreign + "@locked"));
    }

    TEST_CASE("process ids in the released spelling are still judged") {
        const std::string own = processId(ownPid());
        const std::string released = own.substr(0, own.rfind('@'));
        CHECK(isRunning(released));
        CHECK(inFirstSpelling(ownProcessId()) == released);
        CHECK_FALSE(isRunning("99999999" + released.substr(released.find('@'))));
        CHECK_FALSE(isRunning("7@9@ab"));
        CHECK_FALSE(isRunning("7@9@ab@1"));
    }

    TEST_CASE("a wait that would close a cycle is refused, and one that can end is not") {
        Machine machine;
        machine.acquire("a", "ann");
        machine.acquire("b", "bo");
        machine.acquire("c", "cy");
        machine.acquire("b", "ann");
        machine.acquire("c", "bo");
        CHECK_THROWS_WITH(machine.acquire("a", "cy"),
                          doctest::Contains("cy waits for 'a', held by ann; ann waits for 'b', held by bo; "
                                            "bo waits for 'c', held by cy"));
        CHECK(machine.resources().status("a", {}).resource.line.empty());
        machine.resources().declare("a", 2, {});
        machine.acquire("a", "di");
        CHECK(machine.acquire("a", "cy").position == 1);
    }

    TEST_CASE(
        "the released sample of the lease store opens whole, and a newer or damaged one is left alone") {
        const std::string sample = readFile(inSource("fixtures/formats/leases-v1.json"));
        CHECK(writeLedger(readLedger(sample)) == sample);
        Machine machine;
        for (const std::string content : {R"({"version":2})", "[1", "[]"}) {
            machine.write("leases/leases.json", content);
            CHECK_THROWS_WITH(machine.acquire("a", "ann"), doctest::Contains("cannot be used"));
            CHECK(machine.read("leases/leases.json") == content);
        }
    }
}
