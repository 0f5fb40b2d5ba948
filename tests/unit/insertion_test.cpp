#include "engine/record/rewrites.h"
#include "tests/unit/fake_driver.h"

using namespace reprise;
using namespace reprise::testing;

namespace {

/// A recording of the keys A, Y and Z, whose new steps join before Y.
struct InTheMiddle : FakeSession {
    InTheMiddle() {
        for (const char* key : {"A", "Y", "Z"})
            pressKey(key);
        journal.resume(Actor::Person, 1);
    }
    void pressKey(const std::string& key) { linker.join({{steps::Press{key}}}); }
    void change(const Change& change) { journal.append(Actor::Person, change); }
    /// Any other step is a star.
    std::string keys() const {
        std::string all;
        for (const Entry& entry : entries())
            all += entry.step.is<steps::Press>() ? describeStep(entry.step).substr(6) : "*";
        return all;
    }
};

} // namespace

TEST_SUITE("core") {

    TEST_CASE_FIXTURE(InTheMiddle, "steps and checks join in the middle, until the app leaves that place") {
        pressKey("B");
        CHECK(join(R"({"action":"expect","target":{"id":"total"}})").place.number() == "2.1");
        pressKey("C");
        CHECK(keys() == "ABCYZ");
        CHECK(fold(journal.events()).laterSteps == 2);
        SUBCASE("a reset") {
            change(events::AppReset());
        }
        SUBCASE("a replay") {
            change(events::Replayed());
        }
        SUBCASE("a stop") {
            journal.stop(Actor::Person);
            journal.resume(Actor::Person);
        }
        pressKey("D");
        CHECK(keys() == "ABCYZD");
    }

    TEST_CASE_FIXTURE(InTheMiddle,
                      "the place in the middle holds through edits around it, and their undoing") {
        pressKey("B");
        for (const auto& [deleted, left] : {std::pair(events::Deleted{1}, "ACYZ"),
                                            {{2}, "ABCZ"},
                                            {{1, 2}, "ACZ"},
                                            {{0, 4}, "C"},
                                            {{3}, "ABCY"}}) {
            change(deleted);
            pressKey("C");
            CHECK(keys() == left);
            change(events::Undone());
            change(events::Undone());
            pressKey("D");
            CHECK(keys() == "ABDYZ");
            change(events::Undone());
        }
    }

    TEST_CASE_FIXTURE(InTheMiddle, "a value that appears in the middle is remembered there") {
        pressKey("B");
        linker.noteNewValue({"A-1009", {.id = "status"}, "status", R"(order (A-\d+))", "Order"});
        const auto joined = join(R"({"action":"type","target":{"id":"find"},"text":"A-1009"})");
        CHECK(joined.place.number() == "4");
        CHECK(jsonOf(joined.step) == Has("${order}"));
        CHECK(entries().at(2).step.isLink());
        change(journal.read([](const Recording& recording) { return unlinked(recording, 2); }));
        pressKey("C");
        CHECK(keys() == "AB*CYZ");
    }
}
