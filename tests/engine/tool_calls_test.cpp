#include "tests/support/launched.h"

#include <future>

using namespace reprise;
using namespace reprise::testing;

namespace {

struct DeskWithStapler : Sandbox, Launched {
    DeskWithStapler() : Launched(*this, {built("order-desk")}, {"--palette", "off", "--tools", "lean"}) {
        must("click", R"({"target":{"role":"table","name":"Products","row":{"Product":"Stapler"}}})");
    }

    std::string total() const {
        return textAt(must("read", R"({"target":{"role":"label","name":"Total"}})"), "text");
    }
};

constexpr const char* addToCart = R"("target":{"role":"button","name":"Add to cart"})";

} // namespace

TEST_SUITE("mcp") {

    TEST_CASE_FIXTURE(DeskWithStapler, "a call that is resent with its key acts once, over HTTP and stdio") {
        // The first call goes on until the file is there.
        const std::string keyed = std::string(R"({"_key":"k","action":{"action":"click",)") + addToCart +
                                  R"(,"checks":[{"file":"go.txt","text":"go","timeout":120000}]}})";
        auto first = std::async(std::launch::async, [&] { return text("do_action", keyed); });
        eventually("it has clicked", [&] { return total() == "8.82"; });
        CHECK(failure("click", std::string(R"({"_key":"busy",)") + addToCart + "}") == Has("BUSY"));
        Child resend({built("reprise"), "--port", std::to_string(port), "do_action", keyed}, environment,
                     folder);
        write("go.txt", "go");
        const std::string result = first.get();
        CHECK(result == Has(R"("n":2)"));
        CHECK(resend.wait() == 0);
        CHECK(resend.out() == result + "\n");

        const Finished relayed = reprise(
            {"mcp", "--port", std::to_string(port)},
            R"({"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"do_action","arguments":)" +
                keyed + "}}\n");
        CHECK(relayed.out == Has(compactJson(json::value(result))));
        CHECK(text("call", R"({"tool":"do_action","arguments":)" + keyed + "}") == result);
        CHECK(failure("click", std::string(R"({"_key":"k",)") + addToCart + "}") == Has("CONFLICT"));
        CHECK(total() == "8.82");

        must("click", std::string(R"({"_key":"busy",)") + addToCart + "}");
        CHECK(total() == "17.64");
    }

    TEST_CASE_FIXTURE(DeskWithStapler, "a client may write null for what it does not use") {
        CHECK(
            text(
                "act",
                R"({"_lease":null,"_key":null,"steps":[{"action":"click","say":"Add","count":null,"checks":null,
            "target":{"role":"button","name":"Add to cart","id":null,"row":null}}]})") == Has("ok n=2"));
        CHECK(total() == "8.82");
        CHECK(recorded() == Has(R"("say":"Add")"));
        must("recording", R"({"op":"edit","n":2,"rev":null,"step":{"say":null}})");
        CHECK(recorded() != Has(R"("say")"));
        CHECK(failure("click", R"({"target":null})") == Has("missing field 'target'"));
        CHECK(failure("expect", std::string("{") + addToCart + R"(,"properties":{"text":null}})") ==
              Has("BAD_INPUT"));
    }
}
