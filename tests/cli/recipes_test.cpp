#include "formats/base/line_diff.h"
#include "formats/base/pattern.h"
#include "formats/base/text.h"
#include "tests/support/sandbox.h"

using namespace reprise;
using namespace reprise::testing;

namespace {

using RecipeFiles = std::map<std::string, std::string>;

/// By heading. The first line of each block of code is a comment with the name of its file.
std::map<std::string, RecipeFiles> recipesInManual() {
    std::map<std::string, RecipeFiles> recipes;
    std::string heading;
    std::string file;
    bool inBlock = false;
    for (const std::string& line : splitLines(readFile(inSource("docs/recipes.md")))) {
        if (line.starts_with("```")) {
            inBlock = !inBlock;
            file.clear();
        } else if (inBlock) {
            if (file.empty())
                file = Pattern(R"(^\S+ (\S+))").find(line).value();
            recipes[heading][file] += line + "\n";
        } else if (line.starts_with("## ")) {
            heading = line.substr(3);
        }
    }
    return recipes;
}

Finished runRecipe(const RecipeFiles& files, const Words& options = {}) {
    Sandbox box;
    box.environment["PATH"] = fs::path(qtTool("designer")).parent_path().string() + ":/usr/bin:/bin";
    for (const auto& [name, content] : files)
        box.write(name, content);
    Words command{"test"};
    command.insert(command.end(), options.begin(), options.end());
    return box.reprise(command);
}

struct Spoiler {
    std::string from;
    std::string to;
    /// What the failure must say.
    std::string words;
};

} // namespace

TEST_SUITE("recipes") {

    TEST_CASE("each recipe of the manual passes, and fails once it is spoilt") {
        const std::map<std::string, Spoiler> spoilers{
            {"A setting survives a restart", {R"("checked": false)", R"("checked": true)", "check 3."}},
            {"Start with settings", {"=false", "=true", "New Form"}},
            {"Dismiss a dialog that only sometimes appears",
             {R"("name": "New Form")", R"("name": "Old Form")", "New Form"}},
            {"One test over a table of inputs", {"17.64", "17.65", "FAIL totals[two]"}},
            {"A server, and data for each test", {R"("server"])", R"("uitest"])", "before"}},
            {"Pin the day and the locale", {"2026-03-14", "2026-03-15", "check 3.1"}},
            {"Run an English test in German",
             {R"(["View", "Widget Box"])", R"(["View", "Object Inspector"])", "check 2.1"}},
            {"Check a whole table, and see every fault in one run",
             {R"("Stapler"])", R"("Pen"])", "1 soft check failed"}},
            {"Keep the test of a bug that is not mended yet",
             {R"("max": 40)", R"("max": 45)", "FAIL discount"}}};
        const auto recipes = recipesInManual();
        CHECK(recipes.size() == spoilers.size());
        for (const auto& recipe : recipes) {
            INFO(recipe.first);
            const Finished sound = runRecipe(recipe.second);
            CHECK_MESSAGE(sound.code == 0, (sound.out + sound.err));

            const Spoiler& spoiler = spoilers.at(recipe.first);
            RecipeFiles files = recipe.second;
            for (auto& file : files)
                file.second = replaced(file.second, spoiler.from, spoiler.to);
            const Finished spoilt = runRecipe(files, {"--step-timeout", "2000"});
            CHECK(spoilt.code == 4);
            CHECK(spoilt.out == Has(spoiler.words));
        }
    }

    TEST_CASE("the example suite for calibre and Qt Creator can be read") {
        const Sandbox box;
        fs::copy(inSource("fixtures/real-suite"), box.folder, fs::copy_options::recursive);
        const Finished listed = box.reprise({"test", "--list"});
        CHECK(listed.code == 0);
        CHECK(splitLines(listed.out).size() == 23);
    }
}
