#include "cli/client/inside.h"

#include "engine/base/scope_guard.h"
#include "engine/tools/recording_ops.h"
#include "engine/tools/run_test_arguments.h"
#include "engine/tools/session_arguments.h"
#include "engine/tools/session_info.h"
#include "formats/base/text.h"
#include "formats/files/test_settings.h"
#include "formats/model/window_name.h"

namespace reprise {
inline namespace client {
namespace {

SessionInfo hostInfo(const Ui& ui, Where where) {
    return fromJson<SessionInfo>(Inside::connection(ui).call("session", {}, {}, where));
}

Locator wholeWindow(const Ui& ui, const WindowName& name) {
    return Inside::locator(ui, {Target::ofWindow(name.text())});
}

void sendSettings(const Ui& ui, Where where) {
    Connection& connection = Inside::connection(ui);
    const Connection::Flow flow = connection.flow();
    const TestSettings settings{.handlers = flow.handlers, .sourceTexts = flow.sourceTexts};
    connection.call("recording", recording_op::encode(recording_op::Set{toJsonValue(settings)}), {}, where);
}

Value readClock(const Ui& ui, const std::string& format, Where where) {
    return valueOf(Inside::connection(ui).call(
        "read_clock", taggedWith("format", json::value(format)).as_object(), {}, where));
}

} // namespace

Locator Ui::main_window() const {
    return wholeWindow(*this, {WindowKind::Main});
}

Locator Ui::dialog(const std::string& title) const {
    return wholeWindow(*this, {WindowKind::Dialog, title.empty() ? std::nullopt : std::optional(title)});
}

Locator Ui::window(const std::string& title) const {
    return wholeWindow(*this, {WindowKind::Window, title});
}

Locator Ui::popup() const {
    return wholeWindow(*this, {WindowKind::Popup});
}

File Ui::file(const std::string& path) const {
    return Inside::file(Inside::locator(*this, {.check = Check{.file = path}}));
}

AppText Ui::output() const {
    return Inside::appText(Inside::locator(*this, {.check = Check{.output = true}}));
}

AppText Ui::copied_text() const {
    return Inside::appText(Inside::locator(*this, {.check = Check{.clipboard = true}}));
}

AppText Ui::opened_url() const {
    return Inside::appText(Inside::locator(*this, {.check = Check{.openedUrl = true}}));
}

Ui Ui::within(std::chrono::milliseconds timeout) const {
    return Inside::withTimeout(*this, timeout);
}

void Ui::keys(const std::string& text, Where where) const {
    Inside::run(*this, {steps::Keys{.text = text}}, where);
}

void Ui::press(const std::string& keys, Where where) const {
    Inside::run(*this, {steps::Press{keys}}, where);
}

void Ui::menu(const Texts& path, Where where) const {
    Inside::run(*this, {steps::Menu{path.items}}, where);
}

void Ui::answer(const std::string& button, Where where) const {
    Inside::run(*this, {steps::Answer{button}}, where);
}

void Ui::choose_files(const Texts& paths, Where where) const {
    Inside::run(*this, {steps::ChooseFile{.path = paths.items}}, where);
}

void Ui::choose_files_as(const Texts& paths, const std::string& filter, Where where) const {
    Inside::run(*this, {steps::ChooseFile{.path = paths.items, .filter = filter}}, where);
}

void Ui::cancel_file_dialog(Where where) const {
    Inside::run(*this, {steps::ChooseFile{.approve = false}}, where);
}

void Ui::set_clipboard(const std::string& text, Where where) const {
    Inside::run(*this, {steps::SetClipboard{text}}, where);
}

void Ui::perform(const std::string& step, const Fields& params, Where where) const {
    const Parameters values =
        failIfRefused(*this, where, [&] { return parseField<Parameters>("params", jsonOf(params)); });
    Inside::run(*this, {steps::Do{step, values}}, where);
}

void Ui::login(const std::string& alias, Where where) const {
    Inside::run(*this, {steps::Login{alias}}, where);
}

void Ui::restart(Where where) const {
    Inside::run(*this, {steps::Restart()}, where);
}

void Ui::reset(Where where) const {
    Inside::connection(*this).call("session", toJsonObject(SessionArguments{SessionArguments::Op::Reset}),
                                   "Reset the app", where);
    // The test's steps are still logged, but are not offered later as an unfinished recording.
    Inside::connection(*this).call("recording", recording_op::encode(recording_op::Stop()), "Reset the app",
                                   where);
    if (const Connection::Flow flow = Inside::connection(*this).flow();
        !flow.handlers.empty() || flow.sourceTexts)
        sendSettings(*this, where);
}

bool Ui::optionally(const std::function<void()>& steps) const {
    Connection& connection = Inside::connection(*this);
    connection.changeFlow([](Connection::Flow& flow) { flow.nextIsOptional = true; });
    const ScopeGuard ended(
        [&] { connection.changeFlow([](Connection::Flow& flow) { flow.nextIsOptional = false; }); });
    try {
        steps();
        return true;
    } catch (const OptionalStepSkipped&) {
        return false;
    }
}

void Ui::on(const Locator& when, const std::function<void()>& steps, int most_times, Where where) const {
    Connection& connection = Inside::connection(*this);
    Handler handler{.when = literal(Inside::target(when, where)), .times = most_times};
    {
        connection.changeFlow([&](Connection::Flow& flow) { flow.noted = &handler.steps; });
        const ScopeGuard noted(
            [&] { connection.changeFlow([](Connection::Flow& flow) { flow.noted = nullptr; }); });
        steps();
    }
    connection.changeFlow([&](Connection::Flow& flow) { flow.handlers.push_back(std::move(handler)); });
    sendSettings(*this, where);
}

Value Ui::plugin_call(const std::string& plugin, const std::string& method, const Fields& args,
                      Where where) const {
    json::object arguments{{"plugin", plugin}, {"method", method}, {"args", jsonOf(args)}};
    if (timeout_ >= 0)
        arguments["timeout"] = std::min<std::int64_t>(timeout_, longestWaitMs);
    return valueOf(Inside::connection(*this).call("plugin_call", arguments, "Call " + plugin + "." + method,
                                                  where))["result"];
}

void Ui::require_plugin(const std::string& name, Where where) const {
    const std::vector<PluginStatus> plugins = hostInfo(*this, where).plugins;
    for (const PluginInfo& plugin : plugins)
        if (plugin.ready && plugin.name == name)
            return;
    throw Failure(where, nameOf(Reason::Unsupported),
                  "the test requires the plugin " + inQuotes(name) +
                      ", which is not loaded. Start the app with --plugin FILE." +
                      describeFailedPlugins({plugins.begin(), plugins.end()}));
}

Value Ui::vocabulary(Where where) const {
    return call("vocabulary", "{}", where);
}

void Ui::run_recorded_test(const std::string& name, Where where) const {
    Inside::connection(*this).call("run_recorded_test",
                                   toJsonObject(RunTestArguments{.source = {.name = name}, .reset = false}),
                                   "Run the recorded test " + inQuotes(name), where);
}

std::string Ui::snapshot(Where where) const {
    return readOutline(*this, where);
}
void Ui::screenshot(const std::string& png_file, Where where) const {
    saveScreenshot(*this, png_file, where);
}
std::string Ui::clipboard(Where where) const {
    return call("read_clipboard", "{}", where)["text"].as_string();
}
Value Ui::file_chooser(Where where) const {
    return call("read_file_chooser", "{}", where);
}
Value Ui::info(Where where) const {
    return call("session", "{}", where);
}

std::string Ui::run_date(const std::string& format, Where where) const {
    return readClock(*this, format, where)["date"].as_string();
}
std::string Ui::run_time(const std::string& format, Where where) const {
    return readClock(*this, format, where)["time"].as_string();
}

std::string Ui::value(const std::string& name, Where where) const {
    const json::object arguments = toJsonObject(SessionArguments{.exactValues = true});
    const Variables values =
        fromJson<SessionInfo>(Inside::connection(*this).call("session", arguments, {}, where)).values;
    if (values.contains(name))
        return values.at(name);
    std::string advice;
    // An export has ${secret_ALIAS} where the app showed a secret. The host gives out none.
    if (name.starts_with("secret_")) {
        std::string variable = "REPRISE_" + name;
        std::ranges::transform(variable, variable.begin(),
                               [](unsigned char letter) { return static_cast<char>(std::toupper(letter)); });
        if (const char* secret = std::getenv(variable.c_str()))
            return secret;
        advice = " If it stands for a secret, set " + variable + ".";
    }
    throw Failure(where, nameOf(Reason::NotFound),
                  "no step of this test has remembered " + inQuotes(name) + "." + advice);
}

void Ui::expect_no_stray_dialog(Where where) const {
    Connection& connection = Inside::connection(*this);
    const SessionArguments verify{.op = SessionArguments::Op::Verify,
                                  .strictness = connection.judging().strictness};
    connection.call("session", toJsonObject(verify), {}, where);
}

void Ui::expect_no_soft_failure(Where where) const {
    Connection& connection = Inside::connection(*this);
    if (const std::size_t count = connection.flow().softFailures.size(); count > 0)
        connection.fail(failedResult(Reason::Expectation, counted(count, "soft check") + " failed"), {},
                        where);
}

void Ui::written_in(const std::string& language, const std::vector<std::pair<std::string, Texts>>& sources,
                    Where where) const {
    SourceTexts texts{language};
    for (const auto& [text, ofText] : sources)
        texts.texts[text] = ofText.items;
    Inside::connection(*this).changeFlow([&](Connection::Flow& flow) { flow.sourceTexts = texts; });
    sendSettings(*this, where);
}

void Ui::strict(const std::vector<std::string>& allow) const {
    Inside::connection(*this).changeJudging([&](Connection::Judging& judging) {
        judging.strictness = {true, allow};
    });
}

void Ui::waive(const std::vector<std::string>& rules, Where where) const {
    const StrictRules waived =
        failIfRefused(*this, where, [&] { return parseField<StrictRules>("waive", toJsonValue(rules)); });
    Inside::connection(*this).changeJudging([&](Connection::Judging& judging) { judging.waived = waived; });
}

void Ui::fail(const std::string& message, Where where) const {
    Inside::connection(*this).fail(failedResult(Reason::Failed, message), {}, where);
}

Value Ui::call(const std::string& tool, const std::string& arguments, Where where) const {
    const json::value given = parseJson(arguments);
    if (!given.is_object())
        throw Failure(where, nameOf(Reason::BadInput), "a tool's arguments are a JSON object.");
    return valueOf(Inside::connection(*this).call(tool, given.get_object(), {}, where));
}

} // namespace client
} // namespace reprise
