#include "engine/run/test_store.h"
#include "formats/files/test_file.h"
#include "tests/support/sandbox.h"

#include <iostream>

using namespace reprise;
using namespace reprise::testing;

namespace {

/// A project with the tests of a source folder, less their checks.
struct ComparedProject : Sandbox {
    explicit ComparedProject(const std::string& source = "fixtures/uitest") {
        fs::copy(inSource(source), folder / "uitest", fs::copy_options::recursive);
        for (const fs::path& file : testFilesIn(folder / "uitest")) {
            Test test = readTestFile(readFile(file), file);
            std::erase_if(test.entries.edit(), [](const Entry& entry) { return !entry.step.acts(); });
            for (Entry& entry : test.entries.edit())
                entry.step.checks.clear();
            fs::remove(file);
            if (!test.entries.empty())
                writeAtomically(file, writeTestFile(test), Existing::Keep);
        }
    }

    Finished compare(const std::string& oldCommand, const std::string& newCommand, Words more) const {
        more.insert(more.begin(), {"compare", "--old", oldCommand, "--new", newCommand});
        return reprise(more);
    }
};

std::string deskWithBug(const std::string& bug) {
    return "env ORDER_DESK_BUG=" + bug + " " + built("buggy-desk");
}

std::string withPlantedChange(const std::string& change, const std::string& app) {
#ifdef __SANITIZE_ADDRESS__
    const std::string sanitizer = "libasan.so.8:";
#else
    const std::string sanitizer;
#endif
    return "env LD_PRELOAD=" + sanitizer + built("planted-changes.so") + " PLANTED_CHANGE=" + change + " " +
           app;
}

struct PlantedDifference {
    std::string newCommand;
    std::string test;
    /// The first step that must differ, and how.
    std::int64_t step = 0;
    std::string kind;
};

void requireAllFound(const ComparedProject& project, const std::string& oldCommand,
                     const std::vector<PlantedDifference>& planted) {
    for (const PlantedDifference& each : planted) {
        const Finished run =
            project.compare(oldCommand, each.newCommand, {"uitest/" + each.test + ".json", "--json"});
        std::cout << each.newCommand << "\n" << run.err << std::flush;
        CHECK(run.code == 4);
        const json::object result = parse(run.out);
        const json::array& steps = arrayAt(arrayAt(result, "tests").at(0).as_object(), "differing");
        const json::object first = steps.empty() ? json::object() : steps.front().as_object();
        CHECK(numberAt(first, "step", -1) == each.step);
        CHECK(member(first, "differences") == Has(R"([{"kind":")" + each.kind + '"'));
    }
}

void requireSameAsItself(const ComparedProject& project, const std::string& command) {
    const Finished run = project.compare(command, command, {"--jobs", "2"});
    std::cout << run.out << std::flush;
    CHECK(run.code == 0);
    CHECK(run.out != Has("PARTLY"));
    CHECK(run.out != Has("NOT COMPARED"));
}

} // namespace

TEST_SUITE("compare") {

    TEST_CASE("two programs that behave alike are the same, and the user's log gets no run") {
        const ComparedProject project;
        const Finished run = project.compare(built("order-desk"), built("buggy-desk"),
                                             {"--name", "receipt", "--name", "log-in", "--jobs", "2"});
        INFO(run.out, run.err);
        CHECK(run.code == 0);
        CHECK(run.out == Has("SAME account/log-in (uitest/account/log-in.json, 4 of 4 steps compared"));
        CHECK(run.out == Has("No difference was found. Compared 8 of 8 steps in 2 tests."));
        CHECK(project.reprise({"log", "list", "--all"}).out != Has(" run "));
    }

    TEST_CASE("a difference after a failed check is found, and the page has both sides as text") {
        const ComparedProject project;
        project.write("one.json", R"({"version":2,"name":"<b>one</b>","steps":[
            {"action":"menu","path":["Account","Log in"]},
            {"action":"type","target":{"role":"password","name":"Password"},"text":"rubberband"},
            {"action":"answer","button":"Cancel","window":"dialog:Log in"},
            {"action":"select","target":{"role":"tab","name":"Orders"}},
            {"checks":[{"target":{"id":"status"},"text":"never","timeout":0}]},
            {"action":"context_menu","target":{"role":"table","name":"Orders","row":{"Order":"A-1001"}},
             "path":["Save receipt"]},
            {"action":"choose_file","path":"${run.dir}/<i>.txt"}]})");
        const Finished run =
            project.compare(built("order-desk"), deskWithBug("receipt-omits-total"), {"one.json", "--json"});
        INFO(run.out, run.err);
        CHECK(run.code == 4);
        const json::object result = parse(run.out);
        CHECK(numberAt(result, "differingSteps") == 1);
        CHECK(run.out == Has(R"({"kind":"files","old":["<i>.txt: Total)"));
        CHECK(run.err == Has("on both builds: a check fails"));

        const std::string page = project.browse("file://" + textAt(result, "page"));
        CHECK(page == Has("The builds differ at 1 step."));
        CHECK(page == Has("&lt;b&gt;one&lt;/b&gt;"));
        CHECK(page == Has("<pre>&lt;i&gt;.txt: Total"));
        CHECK(page == Has(R"(<img alt="The old build" src="data:image/png;base64,iVBOR)"));
        CHECK(page == Has(R"(<img alt="The new build" src="data:image/png;base64,iVBOR)"));
        CHECK(page + run.out + run.err != Has("rubberband"));
    }

    TEST_CASE("what a step prints is compared, unless it is ignored") {
        const ComparedProject project;
        const std::string desk = built("order-desk");
        const std::string printing = withPlantedChange("add-prints", desk);
        requireAllFound(project, desk, {{printing, "cart/add-one", 2, "output"}});
        CHECK(project.compare(desk, printing, {"--name", "add-one", "--ignore", "^cart: .*"}).code == 0);
    }

    TEST_CASE("a test keeps its arguments, unless the commands bring their own") {
        const Sandbox box;
        box.write("desk", "#!/bin/sh\necho \"$1\" >>" + (box / "arguments").string() + "\nexit 1\n");
        fs::permissions(box / "desk", fs::perms::owner_all);
        box.write("uitest/a.json",
                  R"({"version":2,"app":{"command":["desk","own"]},"steps":[{"action":"restart"}]})");
        box.reprise({"compare", "--old", "./desk", "--new", "env A=1 ./desk"});
        box.reprise({"compare", "--old", "./desk a", "--new", "./desk b"});
        CHECK(box.read("arguments") == "own\nown\nown\nown\na\nb\nb\na\n");
    }

    TEST_CASE("the exit code tells git bisect whether to blame a commit, to skip it or to stop") {
        const ComparedProject project;
        const std::string desk = built("order-desk");
        const Words one{"--name", "add-one"};
        const Finished missing = project.compare(desk, "build/app", one);
        CHECK(missing.code == 125);
        CHECK(missing.out == Has("cannot find the program 'build/app'"));
        CHECK(project.compare(desk, "env build/app", one).code == 125);
        const Finished crash = project.compare(desk, withPlantedChange("crash-at-start", desk), one);
        CHECK(crash.code == 4);
        CHECK(crash.out == Has("SIGSEGV"));

        project.write("skipped.json", R"({"version":2,"skip":"later","steps":[{"action":"restart"}]})");
        const Finished skipped = project.compare(desk, desk, {"skipped.json"});
        CHECK(skipped.code == 125);
        CHECK(skipped.out == Has("Compared 0 of 1 step"));

        CHECK(project.compare("old/app", desk, one).code == 128);
        const Finished badPattern = project.compare(desk, desk, {"--ignore", "("});
        CHECK(badPattern.code == 128);
        CHECK(badPattern.err == Has("regular expression"));
        CHECK(project.compare(desk, desk, {"--nmae", "x"}).code == 128);
        CHECK(project.reprise({"compare", "--old", desk}).code == 128);
    }
}

/// The measurement in docs/measurements.md, which `./dev compare` runs.
TEST_SUITE("compare-trial") {

    TEST_CASE("ten planted changes in Order Desk") {
        const std::string desk = built("order-desk");
        requireAllFound(ComparedProject(), desk,
                        {{deskWithBug("total-skips-last-line"), "cart/add-several", 2, "screen"},
                         {deskWithBug("total-stale-after-remove"), "cart/remove-line", 4, "screen"},
                         {deskWithBug("second-add-replaces"), "cart/add-twice", 2, "screen"},
                         {deskWithBug("order-for-first-customer"), "place-order", 13, "screen"},
                         {deskWithBug("totals-sorted-as-text"), "orders/sort", 2, "screen"},
                         {deskWithBug("keep-deletes"), "orders/delete-keep", 3, "screen"},
                         {deskWithBug("receipt-omits-total"), "orders/receipt", 4, "files"},
                         {deskWithBug("rename-skips-orders"), "customers/rename-in-orders", 3, "screen"},
                         {withPlantedChange("add-prints", desk), "cart/add-one", 2, "output"},
                         {withPlantedChange("add-is-slow", desk), "cart/add-one", 2, "time"}});
    }

    TEST_CASE("ten planted changes in Designer") {
        const std::string designer = qtTool("designer");
        const auto with = [&](const std::string& change) { return withPlantedChange(change, designer); };
        requireAllFound(ComparedProject("tests/versions/designer"), designer,
                        {{with("delete-does-nothing"), "delete-and-undo", 3, "screen"},
                         {with("other-default"), "preferences-zoom", 3, "screen"},
                         {with("other-text"), "hide-a-dock", 0, "screen"},
                         {with("disabled-control"), "form-author", 2, "screen"},
                         {with("lost-row"), "hide-a-dock", 0, "screen"},
                         {with("other-file"), "new-main-window", 4, "files"},
                         {with("more-output"), "about", 2, "output"},
                         {with("delay"), "about", 2, "time"},
                         {with("crash"), "new-action", 4, "outcome"},
                         {with("other-exit-code"), "about", 4, "outcome"}});
    }

    TEST_CASE("Order Desk is the same as itself") {
        requireSameAsItself(ComparedProject(), built("order-desk"));
    }

    TEST_CASE("Designer is the same as itself") {
        requireSameAsItself(ComparedProject("tests/versions/designer"), qtTool("designer"));
    }
}
