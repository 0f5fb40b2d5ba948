#include "formats/base/line_diff.h"
#include "formats/base/pattern.h"
#include "formats/base/text.h"
#include "tests/support/launched.h"

using namespace reprise;
using namespace reprise::testing;

namespace {

/// In a block of code, an example goes on over the lines that are indented further than its first.
Words examplesIn(const std::string& skill) {
    Words examples;
    std::optional<std::size_t> blockIndent;
    for (const std::string& line : splitLines(skill)) {
        const std::size_t indent = std::min(line.find_first_not_of(' '), line.size());
        const std::string text = line.substr(indent);
        if (text.starts_with("```"))
            blockIndent = blockIndent ? std::nullopt : std::optional(indent);
        else if (blockIndent == indent)
            examples.push_back(text);
        else if (blockIndent)
            examples.back() += text;
    }
    return examples;
}

/// A project that `init` has set up, with the skills as an agent finds them there.
struct SkilledProject : Sandbox {
    SkilledProject() {
        environment["PATH"] = fs::path(built("reprise")).parent_path().string() + ":/usr/bin:/bin";
        REQUIRE(reprise({"init", "--skills", "--", "order-desk"}).code == 0);
    }

    /// Runs each example, and gives the exit codes of those that are commands.
    std::string follow(const std::string& name) {
        const std::string skill = read(".agents/skills/" + name + "/SKILL.md");
        CHECK(Pattern("\\A---\nname: " + name + "\ndescription: [^\n:#]{1,1024}\n---\n").find(skill));
        const Launched app(*this, {}, {"--fresh", "--palette", "off", "--tools", "lean"});
        std::string exitCodes;
        std::optional<Child> held;
        for (const std::string& example : examplesIn(skill)) {
            INFO(example);
            const std::string tool = example.substr(0, example.find(' '));
            if (example.ends_with('&')) {
                environment["REPRISE_PORT"] = "0";
                held.emplace(Words{"sh", "-c", "exec " + example.substr(0, example.size() - 1)}, environment,
                             folder);
                eventually("the app is held",
                           [&] { return !portsIn(held->out()).empty() || !held->running(); });
                environment["REPRISE_PORT"] = std::to_string(portsIn(held->out()).at(0));
            } else if (tool == "reprise") {
                exitCodes += std::to_string(run({"sh", "-c", example}).code);
            } else {
                const std::string reply = app.text(tool, example.substr(tool.size()));
                CHECK(reply != Has(R"("reason":)"));
                CHECK(reply != Has("NOT PROVED"));
            }
        }
        return exitCodes;
    }
};

} // namespace

TEST_SUITE("agents") {

    TEST_CASE_FIXTURE(SkilledProject, "the examples of the skills record a test, and mend it") {
        follow("reprise-record-test");
        const std::string recorded = read("uitest/two-staplers.json");
        REQUIRE(recorded == Has("17.64"));
        write("uitest/two-staplers.json", replaced(recorded, "Add to cart", "Add to the cart"));
        // Each run of the spoilt test waits this long.
        write("reprise.json", R"({"app":{"command":["order-desk"]},"stepTimeout":3000})");
        CHECK(follow("reprise-mend-test") == "4000");
        CHECK(read("uitest/two-staplers.json") == Has(R"("rows": 1)"));
    }

    TEST_CASE_FIXTURE(SkilledProject, "the examples of the skills define a domain step, and use it") {
        CHECK(follow("reprise-domain-steps") == "0");
        CHECK(read("uitest/steps/put-in-cart.json") == Has("${product}"));
        CHECK(std::distance(fs::directory_iterator(inSource("docs/skills")), {}) == 3);
    }
}
