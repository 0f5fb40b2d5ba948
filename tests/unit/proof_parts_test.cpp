#include "engine/prove/file_edits.h"
#include "engine/prove/proposals.h"
#include "engine/prove/varying_text.h"
#include "formats/base/pattern.h"
#include "formats/base/text.h"
#include "formats/files/test_file.h"
#include "tests/support/sandbox.h"

#include <SQLiteCpp/SQLiteCpp.h>

using namespace reprise;

namespace {

/// A step for each letter. If they were shown, each has changed a line with its letter, but for Q, which
/// was too quick to be seen.
StepsToProve letterSteps(const std::string& letters, bool wereShown) {
    StepsToProve all;
    for (const char letter : letters) {
        all.push_back({{{steps::Press{{letter}}}}});
        if (wereShown && letter != 'Q')
            all.back().shown = ShownScreen{.changed = {{"", {letter}}}};
    }
    return all;
}

/// For each step of the file, the letters whose effects it is compared with.
std::string alignedEffects(const std::string& file, const std::string& recording) {
    StepsToProve all = letterSteps(file, false);
    addShownScreens(all, letterSteps(recording, true));
    Strings effects;
    for (const StepToProve& step : all) {
        effects.emplace_back(step.shown ? "" : "-");
        for (const ScreenLine& line : step.shown.value_or(ShownScreen()).changed)
            effects.back() += line.text;
    }
    return joined(effects, " ");
}

} // namespace

TEST_SUITE("core") {

    TEST_CASE("an edited file is compared with the steps that it came from") {
        CHECK(alignedEffects("ABC", "ABC") == "A B C");
        CHECK(alignedEffects("AC", "ABC") == "A BC");
        CHECK(alignedEffects("BC", "ABC") == "AB C");
        CHECK(alignedEffects("AB", "ABC") == "A BC");
        CHECK(alignedEffects("AXBC", "ABC") == "A - B C");
        CHECK(alignedEffects("AXYC", "ABC") == "A - B C");
        CHECK(alignedEffects("AQC", "ABQC") == "A - BC");
        CHECK(alignedEffects("X", "A") == "A");
        CHECK(alignedEffects("WXYZ", "ABCD") == "- - - -");
    }

    TEST_CASE("keys that a file has as a type step are its literal form, unless it enters another value") {
        const ScreenLine field{"text", R"(text "To" = "Dear Anna")"};
        const Step keys{steps::Keys{.text = " Anna"}};
        const StepsToProve logged{{{keys}, ShownScreen{{field}, {field}}}};
        for (const std::string text : {"Dear Anna", "Dear Bob"}) {
            StepsToProve file{{{{steps::Type{.text = text}}}}};
            addShownScreens(file, logged);
            CHECK((file[0].entry.literal == std::vector{keys}) == (text == "Dear Anna"));
        }
    }

    TEST_CASE("the sample of the log's fifth version opens whole") {
        const testing::Sandbox box;
        SQLite::Database(box / "log.sqlite", SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE)
            .exec(readFile(testing::inSource("fixtures/formats/log-v5.sql")));
        EventLog log(box / "log.sqlite", [] { return 0; });
        const std::vector<Event> events = log.eventsOf(1);
        const Recording recording = fold(events);
        CHECK(writeTestFile({recording.origin.header, recording.entries}) ==
              readFile(testing::inSource("fixtures/formats/log-v5.expected.json")));
        CHECK(fold(events, 2).entries.at(1).literal.size() == 2);
        const ShownScreen last = stepsOfRecording(events, log).at(2).shown.value();
        CHECK(last.changed.contains({"window / label #edits", R"(label "Edits 5" #edits)"}));
        CHECK(last.png.starts_with("iVBOR"));
    }

    TEST_CASE("rows that may be scrolled away differ only in their state") {
        const ScreenLine pen{"row", R"(row "Pen")"};
        const ScreenLine selectedPen{"row", R"(row "Pen" selected)"};
        const ScreenLine ink{"row", R"(row "Ink")"};
        const ScreenLine more{"row", ScreenLine::moreRows};
        CHECK_FALSE(agreeAbout(pen, {pen}, {ink}));
        CHECK(agreeAbout(pen, {pen, more}, {ink, more}));
        CHECK_FALSE(agreeAbout(pen, {pen, more}, {selectedPen, more}));

        const ScreenLine deskPen{"row", R"(row "Pen" in "Desk")"};
        CHECK(agreeAbout(deskPen, {deskPen, more}, {{"row", R"(row "Pen" in "Bag")"}, more}));
        CHECK_FALSE(agreeAbout(deskPen, {deskPen, more}, {{"row", R"(row "Pen" selected in "Desk")"}, more}));
    }

    TEST_CASE("times and dates are told from amounts and versions") {
        for (const char* moment : {"9:05", "09:05:59.120", "9:05 PM", "2026-03-14", "14.03.2026", "3/14/26",
                                   "14 March 2026", "Samstag, 14. März 2026", "March 14, 2026",
                                   "Sat Mar 14 09:05:00 2026", "Friday", "1 Jan", "20270101"})
            CHECK(withoutTimesAndDates(std::string("(") + moment + ")") == "(‹time›)");
        for (const char* other :
             {"17.64", "Qt 6.4.2", "A-1009", "192.168.10.10", "1:2", "3 of 12", "2030.50", "Monitor"})
            CHECK_FALSE(hasTimeOrDate(other));
    }

    TEST_CASE("a number that varies excuses only itself") {
        const Strings seen{"Order #12,total=17.64", "Order #98,total=17.64"};
        CHECK(mayBeVariantOf("Order #5,total=17.64", seen));
        CHECK_FALSE(mayBeVariantOf("Order #5,total=0.00", seen));
        CHECK_FALSE(mayBeVariantOf("Error 5", seen));
        CHECK(mayBeVariantOf(
            R"("Process 37 has"… (210 characters))",
            {R"("Process 137 ha"… (211 characters))", R"("Process 152 ha"… (211 characters))"}));
        CHECK(mayBeVariantOf("Save often", {"Try the keys", "Drag a file here"}));
    }

    TEST_CASE("a proposal keeps what lasts of a text and of a table") {
        const Pattern saved(
            patternOfBoth("Saved 3 (of 4) as a1 at 10:15", "Saved 3 (of 4) as b2 at 10:15").value());
        CHECK(saved.find("Saved 3 (of 4) as c3 at 9:00 AM"));
        CHECK_FALSE(saved.find("Saved 2 (of 4) as c3 at 9:00"));
        CHECK_FALSE(patternOfBoth("10:15", "10:15"));
        const Pattern padded(patternOfBoth("Saved as a1", "Saved as ").value());
        CHECK(padded.find("Saved as a1"));
        CHECK(padded.find("Saved as "));

        const auto table = [](const std::string& id) {
            return wire::EffectCheck{
                {.target = Target{.id = "orders"}, .table = TableRows{{id, "2026-03-14", "8.82"}}},
                {"Order", "Date", "Total"}};
        };
        const std::vector<Check> checks = stableChecks({table("A-1")}, {table("A-2")});
        CHECK((checks == std::vector<Check>{{.target = Target{.id = "orders", .column = "Total"},
                                             .values = Strings{"8.82"}}}));
        CHECK(stableChecks({table("A-1")}, {table("A-2")}, {"2026-03-14"}).size() == 2);
        const wire::EffectCheck secret{{.target = Target{.id = "hint"}, .text = "It is •••"}};
        CHECK(stableChecks({secret}, {secret}).empty());
    }

    TEST_CASE("accepted checks join every spelling of a step, and its comments stay") {
        const std::string file = R"({"version": 2, "steps": [
  {"action": "press", "keys": "A", /* one */},
  {"say": "Group", "steps": [{"action": "press", "keys": "B", "checks": [ /* two */ ]}]},
  {"checks": [{"target": {"id": "old"}}, // three
  ]},
  {"action": "expect", "target": {"id": "old"}}
]})";
        const Check check{.target = Target{.id = "new"}, .text = "\"a\"\n"};
        const std::string text = withAcceptedChecks(
            file, {{1, 1, "", check}, {2, 2, "", check}, {3, 3, "", check}, {4, 4, "", check}});
        const std::vector<Entry> entries = readTestFile(text, "t").entries;
        REQUIRE(entries.size() == 4);
        for (std::size_t at = 0; at < entries.size(); ++at) {
            CHECK(entries[at].step.checks.size() == (at < 2 ? 1 : 2));
            CHECK((entries[at].step.checks.back() == check));
        }
        for (const char* comment : {"/* one */", "/* two */", "// three"})
            CHECK(text.find(comment) != std::string::npos);
    }
}
