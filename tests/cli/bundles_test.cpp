#include "formats/base/text.h"
#include "tests/support/launched.h"
#include "tests/support/person.h"

using namespace reprise;
using namespace reprise::testing;

namespace {

/// An app with a copy of Qt and of one platform plugin beside it, and a script that starts it as an AppDir's
/// does.
struct Bundle : Sandbox {
    struct Recipe {
        std::string program = built("order-desk");
        std::string plugins = fs::path(QT_PREFIX) / QT_PLUGINS;
        std::string platform = "offscreen";
        /// Assignments before the command that starts the app.
        std::string variables = "QT_PLUGIN_PATH=$HERE/plugins";
    };

    explicit Bundle(const Recipe& recipe) {
        write("copy.sh", R"sh(mkdir -p lib plugins/platforms plugins/generic
cp "$1" app
cp "$2/platforms/libq$3.so" plugins/platforms
cp $(ldd "$1" plugins/platforms/* | awk '/libQt[56]/ {print $3}' | sort -u) lib
printf '[Paths]\nPlugins=plugins\n' > qt.conf)sh");
        REQUIRE(run({"sh", "-e", "copy.sh", recipe.program, recipe.plugins, recipe.platform}).code == 0);
        // A Qt outside the system's folders has the libraries that it needs beside it.
        write("AppRun", "HERE=" + folder.string() + "\nLD_LIBRARY_PATH=$HERE/lib:" QT_PREFIX "/lib " +
                            recipe.variables + " exec $HERE/app \"$@\"\n");
    }
    std::string doctor() const { return reprise({"doctor", "--", "sh", "AppRun"}).out; }
    std::string test() const {
        return reprise({"test", inSource("fixtures/uitest/rename-customer.json"), "--", "sh", "AppRun"}).out;
    }
};

constexpr const char* withNoWayIn = "QT_PLUGIN_PATH=$HERE/plugins LD_PRELOAD=";

} // namespace

TEST_SUITE("bundles") {

    TEST_CASE("an app that bundles its own Qt is driven, whether it adds to QT_PLUGIN_PATH or replaces it") {
        for (const char* variables :
             {"QT_PLUGIN_PATH=$HERE/plugins:$QT_PLUGIN_PATH LD_PRELOAD=", "QT_PLUGIN_PATH=$HERE/plugins"}) {
            INFO(variables);
            const Bundle bundle({.variables = variables});
            CHECK(bundle.test() == Has("1 passed"));
            const Launched app(bundle, {"sh", "AppRun"});
            CHECK(bundle.run({"cat", "/proc/" + std::to_string(app.appPid()) + "/maps"}).out ==
                  Has(bundle / "lib/libQt6Widgets"));
        }
    }

    TEST_CASE("so is one that bundles Qt 5" * doctest::skip(!withQt5)) {
        const Bundle bundle({.program = built("qt5/order-desk"), .plugins = QT5_PLUGINS});
        CHECK(bundle.test() == Has("1 passed"));
        CHECK(bundle.doctor() == Has("the probe runs in Qt 5.15"));
    }

    TEST_CASE("a bundle with only the xcb plugin gets a private screen") {
        const Bundle bundle({.platform = "xcb"});
        CHECK(bundle.test() == Has("1 passed"));
        const std::string advice = bundle.doctor();
        CHECK(advice == Has(" on xcb"));
        CHECK(advice == Has("Its Qt cannot run offscreen"));
        CHECK(advice == Has("window \"Order Desk\""));
    }

    TEST_CASE("an app that sets its own library paths is driven, and its children get its own environment" *
              doctest::skip(!withSystemQt)) {
        Sandbox box;
        box.environment["ASAN_OPTIONS"] += ":verify_asan_link_order=0";
        box.write("app.py", R"(import os, subprocess
from PyQt6.QtCore import QLibraryInfo
from PyQt6.QtWidgets import QApplication, QWidget
os.environ["QT_PLUGIN_PATH"] = "/own/plugins"
QApplication.setLibraryPaths([QLibraryInfo.path(QLibraryInfo.LibraryPath.PluginsPath)])
application = QApplication(["app"])
subprocess.run("env > environment.txt", shell=True)
window = QWidget()
window.show()
application.exec()
)");
        const Launched app(box, pythonApp(box / "app.py"));
        const std::string environment = app.file("environment.txt");
        CHECK(environment == Has("QT_PLUGIN_PATH=/own/plugins\n"));
        CHECK(environment == Has("verify_asan_link_order=0\n"));
        CHECK(environment != Has("verify_asan_link_order=no"));
        CHECK(environment != Has("probe-loader"));
        CHECK(environment != Has("QT_QPA_GENERIC_PLUGINS"));
    }

    TEST_CASE("a program with AddressSanitizer starts, although a library is loaded before its own" *
              doctest::skip(!withSystemQt)) {
        Sandbox box;
        box.environment["ASAN_OPTIONS"] = "";
        box.write(
            "start.c",
            "#include <unistd.h>\nint main(int, char** words) { return execv(words[1], words + 1); }\n");
        REQUIRE(box.run({"g++", "-fsanitize=address", "-o", "start", "start.c"}).code == 0);
        CHECK(box.reprise({"doctor", "--", "./start", built("order-desk")}).out ==
              Has("window \"Order Desk\""));
    }

    TEST_CASE("where the probe cannot load, the doctor names the cause and a remedy that works") {
        const Bundle bundle({.variables = withNoWayIn});
        const std::string advice = bundle.doctor();
        CHECK(advice == Has("it uses Qt " QT_VERSION_TEXT ", which did not find the probe"));
        CHECK(advice == Has("into the app's own plugins/generic"));

        // Debian and conda-forge have no older Qt 6, so this one only says that it is.
        const std::string core = bundle.read("lib/libQt6Core.so.6");
        std::string older = "6.2.";
        older.resize(std::string_view(QT_VERSION_TEXT).size(), '1');
        bundle.write("lib/libQt6Core.so.6", replaced(core, "Qt " QT_VERSION_TEXT " (", "Qt " + older + " ("));
        CHECK(bundle.doctor() == Has("it uses Qt " + older +
                                     ", and the probe was built with Qt " QT_VERSION_TEXT
                                     ". A plugin loads only"));
        bundle.write("lib/libQt6Core.so.6", core);

        fs::create_symlink(built("../lib/reprise/plugins/generic/libreprise-probe.so"),
                           bundle / "plugins/generic/libreprise-probe.so");
        CHECK(bundle.doctor() == Has("window \"Order Desk\""));
    }

    TEST_CASE("an app with the probe linked in is driven with nothing of Reprise loaded") {
        const Bundle bundle({.program = built("linked-desk"), .variables = withNoWayIn});
        CHECK(bundle.test() == Has("1 passed"));
        const Launched app(bundle, {"sh", "AppRun"});
        CHECK(bundle.run({"cat", "/proc/" + std::to_string(app.appPid()) + "/maps"}).out !=
              Has("libreprise"));
        // Where the probe's own library could be loaded too, the app still has only one.
        const Launched plain(bundle, {built("linked-desk")});
        CHECK(plain.text("snapshot") == Has("window \"Order Desk\""));
    }

    TEST_CASE("the doctor tells an app with a static Qt what to link") {
        // `./dev static-qt` tries a real one. This program only describes itself as Qt Core does.
        const Sandbox box;
        box.write("app", readFile("/bin/true") + "Qt 6.8.1 (x86_64-little_endian-lp64 static release build)");
        fs::permissions(box / "app", fs::perms::owner_exec, fs::perm_options::add);
        const std::string advice = box.reprise({"doctor", "--", "./app"}).out;
        CHECK(advice == Has("none, because Qt 6.8.1 is a part of it"));
        CHECK(advice == Has("Link Reprise::static_probe"));
    }
}

TEST_SUITE("demonstrations") {
    TEST_CASE("a demonstration in a bundle replays, with the probe preloaded or linked in") {
        for (const Bundle::Recipe& recipe :
             {Bundle::Recipe{.platform = "xcb"},
              Bundle::Recipe{.program = built("linked-desk"), .platform = "xcb", .variables = withNoWayIn}}) {
            INFO(recipe.program);
            const Bundle bundle(recipe);
            const Studio studio({"sh", bundle / "AppRun"});
            studio.inApp.awaitFocus("Order Desk");
            studio.inApp.menu({"File", "Confirm deletions"});
            studio.recorded({R"({"action":"menu","path":["File","Confirm deletions"]})"});
            studio.finish();
            studio.replaysUnedited();
        }
    }
}
