#include "formats/base/text.h"
#include "tests/support/launched.h"

#include <csignal>
#include <list>

using namespace reprise;
using namespace reprise::testing;

namespace {

Words sample(const std::string& name) {
    return {built("client-samples"), "--test-case=" + name};
}

/// Order Desks that are already up, named in REPRISE_AGENTS.
struct Desks : Sandbox {
    explicit Desks(int count) {
        write(".reprise/users.json", R"({"clerk":"rubberband","manager":"paperclip"})");
        run({"mkfifo", "go"});
        Words agents;
        for (int number = 0; number < count; ++number) {
            apps.emplace_back(*this, Words{built("order-desk"), "--stock", folder / "stock.db"},
                              Words{"--plugin", "order-desk-plugin.so"});
            agents.push_back("localhost:" + std::to_string(apps.back().port));
        }
        environment["REPRISE_AGENTS"] = joined(agents, ",");
    }
    json::object lease() const { return objectAt(apps.front().must("session"), "lease"); }

    std::list<Launched> apps;
};

} // namespace

TEST_SUITE("client") {
    TEST_CASE("two clerks order the last stapler at once, and exactly one gets it") {
        const Desks desks(2);
        int passed = 0;
        for (int round = 0; round < std::stoi(soakRuns()); ++round) {
            const Finished run = desks.run(sample("two clerks*"));
            CHECK(run.out == Has(" 1 passed | 0 failed"));
            passed += run.code == 0 ? 1 : 0;
        }
        MESSAGE(passed << " of " << soakRuns() << " passed");
    }

    TEST_CASE("with no host named, a test launches the project's app, and leaves nothing behind") {
        Sandbox box;
        box.environment["REPRISE_PORT"] = "0";
        box.environment["QT_SCALE_FACTOR"] = "2";
        box.write("reprise.json", R"({"app":{"command":["order-desk"],"plugins":["order-desk-plugin.so"]}})");
        CHECK(box.run(sample("every read")).out == Has(" 1 passed | 0 failed"));
        CHECK(box.run(sample("misspelt words")).out == Has("6 passed | 0 failed"));
        CHECK(box.read("shot.png").starts_with("\x89PNG"));
        CHECK(widthOfPng(box.read("shot.png")) > 1568);
        CHECK(fs::is_empty(box / "tmp"));
    }

    TEST_CASE("a failure points at the test's own line, with picture and outline") {
        const Desks desks(2);
        const std::string source = readFile(inSource("tests/samples/reading_samples.cpp"));
        const auto line = 1 + std::ranges::count(source.substr(0, source.find("// The failing line")), '\n');
        const Finished run = desks.run(sample("a plain fixture*"));
        CHECK(run.code == 1);
        for (const std::string& part :
             Words{"reading_samples.cpp:" + std::to_string(line), "actual: \"0.00\"", ".png", ".outline.txt"})
            CHECK(run.out == Has(part));
        CHECK(std::distance(fs::directory_iterator(desks / "reprise-out"), {}) == 2);

        const std::string both = desks.run(sample("both fail")).out;
        for (const std::string part : {"2 of 2 actions failed", "no button 'Left'", "no button 'Right'"})
            CHECK(both == Has(part));
    }

    TEST_CASE("a C++ test has handlers, optional steps and soft checks") {
        const Desks desks(1);
        const Finished handled = desks.run(sample("flow: handlers*"));
        CHECK(handled.out == Has(" 1 passed | 0 failed"));
        CHECK(handled.err == Has("handler 1, for dialog"));

        const Finished soft = desks.run(sample("flow: soft checks"));
        CHECK(soft.code == 1);
        for (const std::string part :
             {"the test has gone on", "2 soft checks failed", "'1.00'", "at least 2"})
            CHECK(soft.out == Has(part));
        const Finished forgotten = desks.run(sample("flow: a soft failure that*"));
        CHECK(forgotten.code == 4);
        CHECK(forgotten.err == Has("expect_no_soft_failure"));
    }

    TEST_CASE("a dialog that is open at the end fails a test that did not expect it") {
        const Desks desks(1);
        const Finished unawares = desks.run(sample("leaves a dialog unawares"));
        CHECK(unawares.code == 1);
        CHECK(unawares.out == Has("an unexpected dialog is open"));
        CHECK(desks.run(sample("leaves a dialog on purpose")).out == Has(" 1 passed | 0 failed"));
    }

    TEST_CASE("each test is reset first, and its lease is released whatever happens") {
        const Desks desks(1);
        for (const auto& [name, code] :
             {std::pair("is quick", 0), {"is quick", 0}, {"throws", 1}, {"exits", 9}}) {
            CHECK(desks.run(sample(name)).code == code);
            CHECK(desks.lease().empty());
            CHECK(desks.reprise({"log", "leases"}).out == Has("Leases#" + std::string(name) + "  released"));
        }
    }

    TEST_CASE("a test that blocks keeps its lease, and one that is killed frees the app after 15 s") {
        Desks desks(1);
        Child blocked(sample("blocks"), desks.environment, desks.folder);
        eventually("it blocks", [&] { return fs::exists(desks / "blocked"); });
        eventually("it has been idle", [&] { return numberAt(desks.lease(), "idleMs") > 2000; });
        eventually("its heartbeat comes", [&] { return numberAt(desks.lease(), "idleMs", 9999) < 2000; });

        desks.environment["REPRISE_WAIT_MS"] = "100";
        CHECK(desks.run(sample("is quick")).out == Has("leased by Leases#blocks since"));

        kill(blocked.pid(), SIGKILL);
        CHECK(textAt(desks.lease(), "owner") == "Leases#blocks");
        CHECK(numberAt(desks.lease(), "ttlMs") == 15'000);
        desks.environment.erase("REPRISE_WAIT_MS");
        CHECK(desks.run(sample("is quick")).code == 0);
        CHECK(desks.reprise({"log", "leases"}).out == Has("Leases#blocks  expired"));
    }

    TEST_CASE("threads and processes that each want two of three apps all get their turn") {
        Desks desks(3);
        Child rival(sample("pairs*"), desks.environment, desks.folder);
        CHECK(desks.run(sample("pairs*")).out == Has("assertions: 12 | 12 passed"));
        CHECK(rival.wait() == 0);

        desks.environment["REPRISE_AGENTS"] = std::to_string(desks.apps.front().port);
        CHECK(desks.run(sample("both fail")).out == Has("the test needs 2 apps, and 1 can be reached"));
    }
}
