#include "formats/base/text.h"
#include "tests/support/launched.h"

using namespace reprise;
using namespace reprise::testing;

namespace {

/// Order Desk with a copy of Qt beside it, and a script that starts it as a bundle's would.
struct Bundle : Sandbox {
    explicit Bundle(const std::string& pluginPath) {
        write("copy.sh", R"sh(mkdir -p lib plugins/platforms plugins/generic
cp "$1" .
cp $(ldd "$1" | awk '/libQt6/ {print $3}') lib
cp "$2"/platforms/libqoffscreen.so plugins/platforms
printf '[Paths]\nPlugins=plugins\n' > qt.conf)sh");
        REQUIRE(run({"sh", "-e", "copy.sh", built("order-desk"), fs::path(QT_PREFIX) / QT_PLUGINS}).code ==
                0);
        // A Qt outside the system's folders has the libraries that it needs beside it.
        write("start.sh", "cd " + folder.string() +
                              "\nLD_LIBRARY_PATH=$PWD/lib:" QT_PREFIX "/lib QT_PLUGIN_PATH=" + pluginPath +
                              " exec ./order-desk\n");
    }
    std::string doctor() const { return reprise({"doctor", "--", "sh", "start.sh"}).out; }
};

} // namespace

TEST_SUITE("host") {

    TEST_CASE("an app that bundles its own Qt is driven") {
        const Bundle bundle("$PWD/plugins:$QT_PLUGIN_PATH");
        CHECK(
            bundle.reprise({"test", inSource("fixtures/uitest/rename-customer.json"), "--", "sh", "start.sh"})
                .out == Has("1 passed"));
        const Launched app(bundle, {"sh", "start.sh"});
        CHECK(bundle.run({"cat", "/proc/" + std::to_string(app.appPid()) + "/maps"}).out ==
              Has(bundle / "lib/libQt6Widgets"));
    }

    TEST_CASE("where the probe cannot load, the doctor names both versions and a remedy that works") {
        const Bundle bundle("$PWD/plugins");
        const std::string advice = bundle.doctor();
        CHECK(advice ==
              Has("it uses Qt " QT_VERSION_TEXT ", and the probe was built with Qt " QT_VERSION_TEXT));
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
}

TEST_SUITE("other-qt") {
    TEST_CASE("the apps really run on the other Qt") {
        const Case app("life");
        const std::string version = textAt(objectAt(app.must("session"), "app"), "qt");
        MESSAGE("Qt " << version);
        CHECK(app.reprise({"doctor"}).out != Has("built with Qt " + version));
        CHECK(app.reprise({"test", "--jobs", "2", inSource("fixtures/uitest")}).out ==
              Has(" passed, 0 failed"));
    }
}
