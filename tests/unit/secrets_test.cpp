#include "tests/unit/fake_driver.h"

using namespace reprise;
using namespace reprise::testing;

namespace {

template <class T>
concept HasJson = requires(const T& value) {
    Codec<T>::encode(value);
};

static_assert(HasJson<std::string>);
static_assert(!HasJson<Secret>, "A Secret must not be writable to the log.");
static_assert(!std::is_convertible_v<Secret, std::string>);

struct WithPassword : FakeSession {
    WithPassword() { write(".reprise/users.json", R"({"boss":{"user":"Ann","password":"hunter\"2"}})"); }

    StepOutcome typeIntoPasswordField(const std::string& text) {
        respond({.delivered = true, .amendments = {.passwordField = "Pass phrase:"}});
        return runner.run({.action = steps::Type{{.id = "field"}, text}, .say = "Type " + text}, {});
    }
};

} // namespace

TEST_SUITE("core") {

    TEST_CASE_FIXTURE(WithPassword, "text that went into a password field is recorded as an alias") {
        CHECK(jsonOf(typeIntoPasswordField("wrong one").step) ==
              R"({"action":"type","target":{"id":"field"},"secret":"pass_phrase","say":"Type •••"})");
        CHECK(jsonOf(typeIntoPasswordField("right one").step) == Has(R"("secret":"pass_phrase_2")"));
        CHECK(jsonOf(typeIntoPasswordField("wrong one").step) == Has(R"("secret":"pass_phrase",)"));
        CHECK(secrets.valueOf("pass_phrase_2").reveal() == "right one");
    }

    TEST_CASE_FIXTURE(WithPassword,
                      "with a damaged users file, a typed password fails its step and is not logged") {
        write(".reprise/users.json", "[]");
        const auto outcome = typeIntoPasswordField("swordfish");
        CHECK(outcome.result.delivered);
        CHECK(jsonOf(outcome.step) == R"({"action":"type","target":{"id":"field"}})");
    }

    TEST_CASE_FIXTURE(WithPassword, "text that never reached its field is not logged") {
        respond({.result = failedResult(Reason::NotFound, "no such field")});
        const auto outcome =
            runStep(R"({"action":"type","target":{"id":"a"},"text":"swordfish","say":"swordfish"})");
        CHECK(jsonOf(outcome.step) == R"({"action":"type","target":{"id":"a"}})");
    }

    TEST_CASE_FIXTURE(WithPassword,
                      "an alias reaches the app as a Secret, and one with no value is refused") {
        const auto outcome = runStep(R"({"action":"type","target":{"id":"a"},"secret":"boss"})");
        CHECK(driver.steps.at(0).secret.value().reveal() == "hunter\"2");
        CHECK(jsonOf(driver.steps.at(0).step).find("hunter") == std::string::npos);
        CHECK(jsonOf(outcome.step).find("hunter") == std::string::npos);
        CHECK_THROWS_WITH(runner.requireRunnable(stepFrom(R"({"action":"login","alias":"clerk"})")),
                          doctest::Contains("Set REPRISE_SECRET_CLERK"));
    }

    TEST_CASE_FIXTURE(WithPassword, "a plugin logs in with the account's user and password") {
        driver.pluginList = {{.name = "desk", .ready = true, .offers = {PluginFeature::Login}}};
        CHECK(runStep(R"({"action":"login","alias":"boss"})").result.passed);
        const wire::RunStep& sent = driver.steps.at(0);
        CHECK(sent.plugin + " " + sent.user + " " + sent.secret.value().reveal() == "desk Ann hunter\"2");
    }

    TEST_CASE_FIXTURE(WithPassword,
                      "a parameter is marked as logged, so that the probe keeps it from a password field") {
        write("uitest/steps/fill.json", R"({"version":1,"sentence":"Fill","params":{"x":"text"},"steps":[
            {"action":"type","target":{"id":"a"},"text":"${x}"},{"action":"type","target":{"id":"b"},"text":"y"}]})");
        runStep(R"({"action":"do","step":"fill","params":{"x":"1"}})");
        CHECK(driver.steps.at(0).textIsLogged);
        CHECK(!driver.steps.at(1).textIsLogged);
    }

    TEST_CASE_FIXTURE(WithPassword,
                      "a secret is masked in what leaves the runner, and not in a remembered value") {
        secrets.valueOf("boss");
        respond({.result = {.value = "key hunter\"2"}});
        CHECK(runStep(R"({"action":"remember","target":{"id":"a"},"name":"key"})").result.value == "key •••");
        respond({.result = {
                     false, Reason::Expectation, R"(it shows "hunter\"2")", {"hunter\"2"}, {}, "hunter\"2"}});
        const auto outcome = runStep(R"({"checks":[{"target":{"id":"b"},"text":"${key}"}]})");
        CHECK(driver.steps.at(1).step.checks.at(0).text == "key hunter\"2");
        CHECK(jsonOf(outcome.result).find("hunter") == std::string::npos);
        CHECK(jsonOf(outcome.result.actual) == R"("•••")");
        CHECK_THROWS_WITH(runStep(R"({"action":"login","alias":"${key}"})"),
                          doctest::Contains("secret 'key •••'"));
    }

    TEST_CASE_FIXTURE(WithPassword,
                      "a mask spares an outline's roles, and hides the longer of two secrets whole") {
        typeIntoPasswordField("password");
        typeIntoPasswordField("my password!");
        driver.onOtherRequest = [](const wire::Operation&) {
            return AppResponse{{.reading = wire::Outline{"password \"Key\"\nlabel \"my password!\"\n"}}};
        };
        const AppResponse response = runner.request({wire::Snapshot()});
        CHECK(response.readingAs<wire::Outline>()->text == "password \"Key\"\nlabel \"•••\"\n");
    }

    TEST_CASE_FIXTURE(WithPassword, "a traced run that fails leaves no secret in the log") {
        join(R"({"action":"type","target":{"id":"a"},"secret":"boss"})");
        driver.onStep = [&](const wire::RunStep&) {
            driver.output += "got hunter\"2\n";
            return AppResponse{{.result = failedResult(Reason::NotActionable, "hunter\"2 is wrong"),
                                .waited = {{"for hunter\"2", 5}}},
                               AppState::Running,
                               Frame{.outline = R"(label "hunter\"2")", .box = Rect()}};
        };
        CHECK(replayer.replay(journal, Actor::Agent, {.trace = TraceMode::On}).output == "got •••\n");
        CHECK(logged() == Has(R"("outline":"label \"•••\"")"));
        CHECK(logged() == Has("for •••"));
        CHECK(logged().find("hunter") == std::string::npos);
    }

    TEST_CASE("what a cut leaves of a secret is masked") {
        const SecretMask mask({Secret("elephant")});
        CHECK(mask.text("it shows 'key=eleph…'") == "it shows 'key=•••…'");
        CHECK(mask.text("key el…") == "key •••…");
        CHECK(mask.text("…phant was typed") == "…••• was typed");
        CHECK(mask.text("Save…") == "Save…");
    }

    TEST_CASE("a secret of one or two letters is masked as a word, and spares other words") {
        CHECK(SecretMask({Secret("ab")}).text("Table: ab, “ab”, x\\nab, äab") ==
              "Table: •••, “•••”, x\\n•••, äab");
        CHECK(SecretMask({Secret("e")}).text("pin=e enabled") == "pin=••• enabled");
    }

    TEST_CASE("a secret is masked in a URL, in a button's name, and in JSON that an outline quotes") {
        const SecretMask mask({Secret(R"(Tr0ub&dor "x)")});
        CHECK(mask.text("?pw=Tr0ub%26dor%20%22x") == "?pw=•••");
        CHECK(mask.text(R"(Copy Tr0ubdor "x)") == "Copy •••");
        CHECK(mask.outline(R"(label "Tr0ub&dor \\\"x")") == R"(label "•••")");
    }

    TEST_CASE("only a short secret stands inside a longer word by chance") {
        CHECK(!SecretMask({Secret("1234")}).isRecognisableIn("A-12345"));
        CHECK(SecretMask({Secret("Hunter2pass")}).isRecognisableIn("login%3DHunter2pass"));
    }

    TEST_CASE("secrets that overlap leave nothing of each other") {
        CHECK(SecretMask({Secret("abcd"), Secret("cdef")}).text("<abcdef>") == "<•••>");
    }

    TEST_CASE("a mask spares the ids and keywords of a target") {
        const Target target{.name = "dialog", .id = "dialog", .window = "dialog:A dialog"};
        CHECK(jsonOf(SecretMask({Secret("dialog")}).applied(target)) ==
              R"({"name":"•••","id":"dialog","window":"dialog:A •••"})");
    }

    TEST_CASE_FIXTURE(WithPassword,
                      "a row that shows a secret is recorded by the secret's name, and replays") {
        typeIntoPasswordField("swordfish");
        join(R"({"action":"click","target":{"id":"users","row":{"Key":"is swordfish"}},"say":"Pick swordfish",
                 "checks":[{"target":{"id":"a"},"matches":"^swordfish"}]})");
        CHECK(logged() == Has("is ${secret_pass_phrase}"));
        CHECK(replayer.replay(journal, Actor::Agent, {}).passed);
        CHECK(jsonOf(driver.steps.back().step) == Has(R"("Key":"is swordfish")"));
        CHECK(logged().find("swordfish") == std::string::npos);
    }

    TEST_CASE_FIXTURE(WithPassword, "a target that shows a secret in another spelling leaves a gap") {
        typeIntoPasswordField("sword  fish");
        CHECK(join(R"({"action":"click","target":{"name":"sword fish"}})").step.is<steps::Gap>());
        CHECK(logged().find("sword") == std::string::npos);
    }

    TEST_CASE_FIXTURE(WithPassword, "the name of a secret gives it to no field, file or clipboard") {
        for (const char* step :
             {R"({"action":"type","target":{"name":"${secret_boss}"},"text":"${secret_boss}"})",
              R"({"action":"set_clipboard","text":"${secret_boss}"})",
              R"({"action":"choose_file","path":"${secret_boss}"})",
              R"({"action":"press","keys":"${secret_boss}"})"})
            CHECK_THROWS_WITH(runStep(step), doctest::Contains("only in a target or a check"));
        CHECK(driver.steps.empty());
    }

    TEST_CASE_FIXTURE(WithPassword, "the sentences of a failed replay hold no password of the test") {
        join(
            R"({"action":"type","target":{"id":"pin"},"text":"swordfish","checks":[{"target":{"id":"a"},"text":"swordfish"}]})");
        respond({.result = failedResult(Reason::Expectation, "no"),
                 .delivered = true,
                 .amendments = {.passwordField = "PIN"}});
        driver.stepResponses.back().failedCheck = 0;
        const RunResult run = replayer.replay(journal, Actor::Agent, {});
        CHECK(run.checkSentence == Has("•••"));
        CHECK(jsonOf(run).find("swordfish") == std::string::npos);
    }

    TEST_CASE_FIXTURE(WithPassword,
                      "a field that is about a password is no secret, and a fingerprint tells one that is") {
        const auto isWithheld = [&](const std::string& name, const Fingerprints& fingerprints = {}) {
            const Step step = secrets.withholdIfPassword({steps::Type{{.name = name}, "cat"}}, fingerprints);
            return step.as<steps::Type>()->secret.has_value();
        };
        for (const char* name : {"Password:", "New password", "passwordEdit", "Password (again)"})
            CHECK(isWithheld(name));
        for (const char* name : {"Password hint", "passwordHint", "Hint for the password", "PIN"})
            CHECK(!isWithheld(name));
        Fingerprints fingerprints;
        fingerprints[fingerprintKey({.name = "PIN"})] = {Fingerprint{.role = Role::Password}};
        CHECK(isWithheld("PIN", fingerprints));
    }

    TEST_CASE_FIXTURE(WithPassword,
                      "a password or user that is not text is refused, and other accounts work") {
        write(".reprise/users.json", R"({"a":1234,"b":{"password":1234},"c":true,"d":null,"e":["x"],
                                        "f":{"user":7,"password":"fine"}})");
        for (const char* alias : {"a", "b", "c", "d", "e"})
            CHECK_THROWS_WITH(secrets.valueOf(alias), doctest::Contains("Put it in double quotes"));
        CHECK_THROWS_WITH(secrets.userOf("f"), doctest::Contains("the user of 'f' must be text"));
        CHECK(secrets.valueOf("f").reveal() == "fine");
    }

    TEST_CASE_FIXTURE(WithPassword, "keys for a password field lose their text before anything is logged") {
        const auto withheld = [&](Role role) {
            return secrets.withholdIfPassword({steps::Keys{Target{.role = role}, "cat"}});
        };
        CHECK(withheld(Role::Password) == Step{steps::Keys{Target{.role = Role::Password}}});
        CHECK(withheld(Role::Text) == Step{steps::Keys{Target{.role = Role::Text}, "cat"}});
    }

    TEST_CASE("a failed step is told without any text that may be a password") {
        for (const char* step :
             {R"({"action":"type","target":{"id":"a"},"text":"hunter2","say":"Type hunter2"})",
              R"({"action":"set_clipboard","text":"hunter2"})",
              R"({"action":"do","step":"enter","params":{"code":"hunter2"}})"})
            CHECK(jsonOf(withoutUnseenText(stepFrom(step))).find("hunter2") == std::string::npos);
        const Step select = stepFrom(R"({"action":"select","target":{"id":"a"},"item":"One"})");
        CHECK((withoutUnseenText(select) == select));
    }
}
