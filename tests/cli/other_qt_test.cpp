#include "tests/support/launched.h"

using namespace reprise;
using namespace reprise::testing;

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
