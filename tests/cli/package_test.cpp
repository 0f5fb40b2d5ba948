#include "formats/base/text.h"
#include "formats/files/test_file.h"
#include "formats/steps/step_json.h"
#include "tests/support/launched.h"
#include <set>

using namespace reprise;
using namespace reprise::testing;

namespace {

void succeed(const Sandbox& box, const Words& command) {
    const Finished run = box.run(command);
    INFO(joined(command, " ") << "\n" << run.out << run.err);
    REQUIRE(run.code == 0);
}

} // namespace

TEST_SUITE("package") {

    TEST_CASE(
        "the .deb and the tarball record and replay by themselves, and bring a man page and completion" *
        doctest::skip(!withSystemQt)) {
        const Sandbox box;
        succeed(box, {"cpack", "--config", built("../CPackConfig.cmake"), "-B", "out"});
        succeed(box, {"sh", "-ec",
                      "dpkg -x out/*.deb deb; mkdir tar; tar xf out/*.tar.gz -C tar --strip-components 1"});
        const std::string depends = box.run({"sh", "-c", "dpkg -f out/*.deb Depends"}).out;
        for (const char* package : {"libqt6widgets6", "libsqlite3-0", "libxcb1", "libpcre2-8-0", "libpng16",
                                    "libwayland-client0", "qt6-qpa-plugins"})
            CHECK(depends == Has(package));
        CHECK((depends == Has("libqt6quick6")) == withQuick);
        CHECK(depends != Has("qt5"));
        for (const std::string prefix : {"deb/usr", "tar"})
            CHECK(fs::exists(box / prefix / "lib/reprise/qt5/generic/libreprise-probe-qt5.so") == withQt5);

        for (const std::string prefix : {"deb/usr", "tar"}) {
            const Finished run = box.run({inSource("packaging/try-install"), prefix});
            INFO(run.err);
            CHECK(run.out == Has("1 passed, 0 failed"));
            CHECK(run.out == Has(box / prefix / "lib/reprise/libreprise-widgets.so"));
            CHECK(run.out != Has(fs::canonical(built(".."))));
        }
        CHECK(box.run({"tar/bin/reprise", "--version"}).out.starts_with("reprise 0."));
        CHECK(box.read("tar/share/man/man1/reprise.1") == Has("\\-\\-shard"));
        CHECK(box.read("tar/share/doc/reprise/copyright") == Has("MIT License"));
        CHECK(box.run({"tar/bin/reprise", "init", "--skills"}).out == Has("reprise-record-test/SKILL.md"));
        const auto completed = [&](const std::string& words) {
            return box
                .run({"bash", "-c",
                      ". tar/share/bash-completion/completions/reprise; COMP_WORDS=(tar/bin/reprise " +
                          words + "); COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _reprise; echo ${COMPREPLY[*]}"})
                .out;
        };
        CHECK(completed("s") == Has("snapshot"));
        CHECK(completed("--port 1 shr") == "shrink\n");
        CHECK(completed("test --ret") == "--retries\n");
        CHECK(completed("launch --mode b") == "background\n");
        CHECK(completed("log p") == "prune\n");
    }
    TEST_CASE(
        "an export of every kind of step compiles against the installed package, passes, and can fail") {
        Sandbox box;
        box.write(".reprise/users.json",
                  R"({"clerk":"rubberband","boss":{"user":"manager","password":"paperclip"}})");
        const fs::path every = inSource("fixtures/every-step.json");
        std::set<std::string> used{"gap", "expect"};
        for (const auto& entry : readTestFile(readFile(every), every).entries)
            used.insert(entry.step.kind().name);
        for (const auto& schemas : stepSchemas())
            CHECK_MESSAGE(used.contains(schemas.kind.name), schemas.kind.name);

        const Launched app(box, {built("order-desk")}, {"--fresh", "--plugin", "order-desk-plugin.so"});
        app.must("run_recorded_test", R"({"updatePictures":true,"path":")" + every.string() + "\"}");
        app.must("recording", R"({"op":"load","path":")" + every.string() + "\"}");
        app.must("export_test", R"({"name":"every"})");
        const std::string source = box.read("uitest/every.cpp");
        INFO(source);
        CHECK(source != Has("paperclip"));
        CHECK(app.failure("export_test", R"({"name":"every"})") == Has("never written over"));
        CHECK(app.failure("export_test", R"({"name":"../out"})") == Has("must stay inside"));
        box.write("uitest/changed.cpp", replaced(replaced(source, "UI_TEST(\"every", "UI_TEST(\"changed"),
                                                 R"(.to_have_text("17.64"))", R"(.to_have_text("17.65"))"));
        app.must("recording", R"({"op":"insert","n":1,"step":{"action":"gap","gesture":"Waved"}})");
        const Finished withGap = box.reprise({"export", "gap.cpp"});
        CHECK(withGap.code == 0);
        CHECK(withGap.err == Has("could not be recorded, and the test will fail there"));

        succeed(box, {"cmake", "--install", built(".."), "--prefix", "first"});
        fs::rename(box / "first", box / "moved");
        fs::copy(inSource("tests/package/CMakeLists.txt"), box.folder);
        fs::copy(inSource("fixtures/uitest/cart"), box / "uitest/cart");
        fs::copy(inSource("fixtures/uitest/steps"), box / "uitest/steps");
        succeed(box,
                {"cmake", "-G", "Ninja", "-B", "build", "-DCMAKE_PREFIX_PATH=" + (box / "moved").string()});
        succeed(box, {"cmake", "--build", "build"});
        CHECK(box.run({"grep", "-rlE", "#include <(Q|boost)", "moved/include", "--exclude=plugin.h"})
                  .out.empty());

        box.environment["REPRISE_AGENTS"] = "127.0.0.1:" + std::to_string(app.port);
        CHECK(box.run({"build/shop-tests", "-tc=every[two]"}).out == Has(" 1 passed | 0 failed"));
        CHECK(app.file("receipt.txt") == Has("Status: Paid"));
        const Finished red = box.run({"build/shop-tests", "-tc=changed[two],gap[two]"});
        CHECK(red.out == Has(" 0 passed | 2 failed"));
        CHECK(red.out == Has("changed.cpp:"));
        CHECK(red.out == Has("actual: \"17.64\""));

        CHECK(box.run({"ctest", "--test-dir", "build", "-L", "cart"}).out == Has("0 tests failed out of 7"));
    }
}
