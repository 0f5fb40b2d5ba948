#include "engine/tools/keyed_calls.h"
#include "tests/support/sandbox.h"

#include <future>

using namespace reprise;
using namespace reprise::testing;

namespace {

struct KeyedActs {
    KeyedCalls calls{{.keys = 3, .bytes = 100}};
    std::atomic<int> acts = 0;

    std::string send(const std::string& key, const std::function<Reply()>& act,
                     const KeyedCalls::Call& call = {"click"}, const Cancelled& cancelled = {}) {
        try {
            return compactJson(calls
                                   .once(key, call, cancelled,
                                         [&] {
                                             ++acts;
                                             return act();
                                         })
                                   .data);
        } catch (const std::exception& error) {
            return error.what();
        }
    }
    static std::function<Reply()> giving(const std::string& reply) {
        return [reply] { return Reply{parseJson(reply)}; };
    }

    /// Gives what a resend gets that has waited for the first call, which then ends as `ending` does.
    std::string resendDuring(const std::function<Reply()>& ending) {
        std::atomic<bool> isWaiting = false;
        std::future<std::string> resend;
        send("k", [&] {
            resend = std::async(std::launch::async, [&] {
                return send("k", giving("2"), {"click"}, [&] {
                    isWaiting = true;
                    return false;
                });
            });
            eventually("the resend waits", [&] { return isWaiting.load(); });
            return ending();
        });
        return resend.get();
    }
};

} // namespace

TEST_SUITE("core") {

    TEST_CASE_FIXTURE(KeyedActs, "a key gives its first result again, whatever the order of the arguments") {
        const std::string failure = R"({"passed":false,"reason":"NOT_FOUND"})";
        CHECK(send("k", giving(failure), {"click", parseJson(R"({"a":1,"b":2})")}) == failure);
        CHECK(send("k", giving("2"), {"click", parseJson(R"({"b":2,"a":1})")}) == failure);
        CHECK(acts == 1);
        CHECK(send("other", giving("2")) == "2");
    }

    TEST_CASE_FIXTURE(KeyedActs, "a key of another call is refused, and so is a long one") {
        send("k", giving("1"));
        CHECK(send("k", giving("2"), {"hover"}) == Has("belongs to another call, of click"));
        CHECK(send("k", giving("2"), {"click", 1}) == Has("belongs to another call"));
        CHECK(send(std::string(201, 'k'), giving("2")) == Has("may have 200 bytes"));
        CHECK(acts == 1);
    }

    TEST_CASE_FIXTURE(KeyedActs, "a resend waits for the first call, and gets its result") {
        CHECK(resendDuring(giving("1")) == "1");
        CHECK(acts == 1);
    }

    TEST_CASE_FIXTURE(KeyedActs, "a resend acts if the first call is refused") {
        CHECK(resendDuring([]() -> Reply { throw busy("not now"); }) == "2");
    }

    TEST_CASE_FIXTURE(KeyedActs, "a call that broke down may have acted, so it is not run again") {
        CHECK(resendDuring([]() -> Reply { throw std::runtime_error("broken"); }) == "broken");
        CHECK(acts == 1);
    }

    TEST_CASE_FIXTURE(KeyedActs, "a resend that gives up leaves the first call its key") {
        send("k", [&] {
            CHECK(send("k", giving("2"), {"click"}, [] { return true; }) == "the caller gave up");
            return Reply{1};
        });
        CHECK(send("k", giving("3")) == "1");
    }

    TEST_CASE("a cancelled call leaves its key free only if it is known not to have acted") {
        const auto actsAgain = [](const std::string& tool, const std::string& reply) {
            KeyedActs keyed;
            keyed.send("k", KeyedActs::giving(reply), {tool});
            return keyed.send("k", KeyedActs::giving("2"), {tool}) == "2";
        };
        const std::string cancelled = R"({"passed":false,"reason":"CANCELLED"})";
        CHECK(actsAgain("click", cancelled));
        CHECK(actsAgain("do_action", cancelled));
        CHECK(actsAgain("batch", R"({"results":[)" + cancelled + "]}"));
        CHECK(!actsAgain("click", R"({"passed":false,"reason":"CANCELLED","delivered":true})"));
        CHECK(!actsAgain("batch", R"({"results":[{"passed":true},)" + cancelled + "]}"));
        CHECK(!actsAgain("run_recorded_test", cancelled));
    }

    TEST_CASE_FIXTURE(KeyedActs, "old results are dropped before their keys, and old keys at last") {
        const std::string large = '"' + std::string(60, 'x') + '"';
        send("a", giving(large));
        send("b", giving(large));
        CHECK(send("a", giving("0")) == Has("no longer kept"));
        CHECK(send("b", giving("0")) == large);
        for (const char* key : {"c", "d", "e"})
            send(key, giving("1"));
        CHECK(send("c", giving("0")) == "1");
        CHECK(acts == 5);
        CHECK(send("b", giving("0")) == "0");
    }
}
