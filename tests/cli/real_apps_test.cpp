#include "formats/base/text.h"
#include "tests/support/launched.h"

using namespace reprise;
using namespace reprise::testing;

namespace {

/// The export must pass every run, and fail at `check` once `expected` is changed.
void replayExport(const Sandbox& box, const std::string& expected, const std::string& check) {
    const std::string runs = soakRuns();
    const Finished run = box.reprise({"test", "--repeat", runs, "--jobs", "2"});
    CHECK(run.out == Has("\n" + runs + " passed, 0 failed"));
    MESSAGE(run.out.substr(run.out.rfind('\n', run.out.size() - 2) + 1));
    box.write("uitest/t.json",
              replaced(box.read("uitest/t.json"), expected + "\"", "something else\", \"timeout\": 300"));
    const Finished changed = box.reprise({"test"});
    CHECK(changed.code == 4);
    CHECK(changed.out == Has("check " + check + ": "));
}

} // namespace

TEST_SUITE("real-apps") {

    TEST_CASE("Qt Designer: create a form, rename an object, save, check the file") {
        const Sandbox box;
        {
            const Launched app(box, {qtTool("designer")}, {"--fresh", "--palette", "off"});
            app.steps(
                R"([{"action":"select","target":{"role":"tree","window":"dialog"},"item":["templates/forms","Dialog with Buttons Bottom"]},
            {"action":"answer","button":"Create"},
            {"action":"click","target":{"role":"tree","scope":["section:Object Inspector"],"item":["Dialog","buttonBox"]}},
            {"action":"type","target":{"role":"tree","scope":["section:Property Editor"],"row":{"Property":"objectName"},"column":"Value"},"text":"actions"},
            {"action":"menu","path":["File","Save"]},
            {"action":"choose_file","path":"${run.dir}/form.ui"},
            {"action":"expect","file":"${run.dir}/form.ui","contains":"name=\"actions\">"}])");
            CHECK(app.file("form.ui") == Has(R"(<widget class="QDialogButtonBox" name="actions">)"));
            app.must("export_recorded_test", R"({"name":"t"})");
        }
        replayExport(box, "actions\\\">", "6.1");
    }

    TEST_CASE("Qt Linguist: open a file, translate an entry, save, check the file") {
        const Sandbox box;
        {
            const Launched app(
                box, {qtTool("linguist")},
                {"--fresh", "--palette", "off", "--files", inSource("fixtures/real-apps/linguist-files")});
            app.steps(R"([{"action":"menu","path":["File","Open"]},
            {"action":"choose_file","path":"${run.dir}/shop_de.ts"},
            {"action":"click","target":{"role":"tree","row":{"Context":"Orders"}}},
            {"action":"click","target":{"role":"tree","row":{"Source text":"Size"}}},
            {"action":"type","target":{"role":"text","name":"Translation to","match":"contains"},"text":"Größe"},
            {"action":"press","keys":"Ctrl+S"},
            {"action":"expect","file":"${run.dir}/shop_de.ts","contains":">Größe</translation>"}])");
            CHECK(app.file("shop_de.ts") ==
                  Has("<source>Size</source>\n        <translation type=\"unfinished\">Größe<"));
            app.must("export_recorded_test", R"({"name":"t"})");
        }
        replayExport(box, "Größe</translation>", "6.1");
    }
}
