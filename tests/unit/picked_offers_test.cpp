#include "engine/record/picked_offers.h"
#include "formats/base/pattern.h"
#include "tests/unit/fake_driver.h"

using namespace reprise;
using namespace reprise::testing;

namespace {

struct Offering : FakeSession {
    /// What the palette gets for a label with this text, of which the probe offers the text, a number and a
    /// property.
    wire::ElementPicked pickLabel(const std::string& text) const {
        const Target label{.role = Role::Label, .id = "status"};
        Parameters properties;
        properties["text"] = text;
        return offers.completed({.what = "label '" + text + "'",
                                 .target = label,
                                 .checks = {{.check = {.target = label, .text = text}},
                                            {.check = {.target = label, .number = Bounds<double>{4711, 4711}},
                                             .group = wire::OfferGroup::Number},
                                            {.check = {.target = label, .properties = properties},
                                             .group = wire::OfferGroup::Property}},
                                 .text = wire::PickedText{label, text}},
                                work.folder);
    }

    Sandbox work;
    PickedOffers offers{secrets};
};

} // namespace

TEST_SUITE("core") {

    TEST_CASE("a pattern that is made from a text takes other numbers, and no other words") {
        const Pattern pattern("^" + patternLike("Order A-1009 (2 items) for $8.82") + "$");
        CHECK(pattern.find("Order A-77 (12 items) for $104.50"));
        CHECK_FALSE(pattern.find("Order B-1009 (2 items) for $8.82"));
        CHECK_FALSE(pattern.find("Order A-1009 (2 items) for $8,82"));
        CHECK(expandText(patternLike("${run.dir}/7"), {{"run.dir", "/w1"}}, TextUse::Pattern) ==
              Pattern::quote("/w1/") + "\\d+");
    }

    TEST_CASE_FIXTURE(
        Offering, "a value that the app has made up is offered to be remembered, and so is the whole text") {
        const std::string offered = compactJson(toJsonValue(pickLabel("Placed order A-1009")));
        CHECK(offered == Has(R"x(\\d+)","group":"remember","rememberAs":"status")x"));
        CHECK(offered == Has(R"("id":"status"},"group":"remember")"));
    }

    TEST_CASE_FIXTURE(Offering, "no offer shows a password, a part of it or its number") {
        work.write("login.log", "tried pin4711\n");
        offers.noteWorkingFolder(work.folder);
        fs::last_write_time(work / "login.log", fs::file_time_type::clock::now());
        CHECK(compactJson(toJsonValue(pickLabel("Code pin4711"))) == Has("tried pin4711"));

        secrets.noteTyped("code", Secret("pin4711"));
        const std::string offered = compactJson(toJsonValue(pickLabel("Code pin4711")));
        CHECK(offered == Has("Code ${secret_code}"));
        CHECK(offered == Has("tried ${secret_code}"));
        CHECK(offered != Has("pin"));
        CHECK(offered != Has("4711"));
    }

    TEST_CASE_FIXTURE(Offering,
                      "only files that are new, not hidden and no links are offered, and only text is read") {
        work.write("seeded.txt", "old");
        offers.noteWorkingFolder(work.folder);
        work.write("out/picture.png", std::string("PNG\0data", 8));
        work.write(".lock", "1");
        fs::create_symlink(work / ".lock", work / "link.txt");
        for (const char* name : {"out/picture.png", ".lock"})
            fs::last_write_time(work / name, fs::file_time_type::clock::now());
        Strings files;
        for (const wire::CheckOffer& offer : pickLabel("Saved").checks)
            if (offer.group == wire::OfferGroup::File)
                files.push_back(compactJson(toJsonValue(offer.check)));
        CHECK(joined(files, " ") == R"({"file":"out/picture.png"})");
    }
}
