#include "cli/client/connection.h"

#include "formats/text.h"
#include "formats/wire.h"

namespace reprise {
inline namespace client {

Locator Ui::main_window() const {
    return Inside::locator(*this, {{"role", "window"}, {"window", "main"}});
}
Locator Ui::dialog(const std::string& title) const {
    return Inside::locator(*this,
                           {{"role", "dialog"}, {"window", title.empty() ? "dialog" : "dialog:" + title}});
}
Locator Ui::window(const std::string& title) const {
    return Inside::locator(*this, {{"role", "window"}, {"window", "window:" + title}});
}
Locator Ui::popup() const {
    return Inside::locator(*this, {{"role", "popup"}, {"window", "popup"}});
}
File Ui::file(const std::string& path) const {
    return Inside::file(Inside::locator(*this, {{"file", path}}));
}
Ui Ui::within(std::chrono::milliseconds timeout) const {
    return Inside::timed(*this, timeout);
}

void Ui::press(const std::string& keys, Where where) const {
    Inside::step(*this, {{"action", "press"}, {"keys", keys}}, where);
}
void Ui::menu(const Texts& path, Where where) const {
    Inside::step(*this, {{"action", "menu"}, {"path", toArray(path.items)}}, where);
}
void Ui::answer(const std::string& button, Where where) const {
    Inside::step(*this, {{"action", "answer"}, {"button", button}}, where);
}
void Ui::choose_files(const Texts& paths, Where where) const {
    Inside::step(*this, {{"action", "choose_file"}, {"path", toArray(paths.items)}}, where);
}
void Ui::cancel_file_dialog(Where where) const {
    Inside::step(*this, {{"action", "choose_file"}, {"approve", false}}, where);
}
void Ui::set_clipboard(const std::string& text, Where where) const {
    Inside::step(*this, {{"action", "set_clipboard"}, {"text", text}}, where);
}
void Ui::perform(const std::string& step, const Fields& params, Where where) const {
    Inside::step(*this, {{"action", "do"}, {"step", step}, {"params", objectOf(params)}}, where);
}
void Ui::login(const std::string& alias, Where where) const {
    Inside::step(*this, {{"action", "login"}, {"alias", alias}}, where);
}

void Ui::reset(Where where) const {
    Inside::connection(*this).call("session", {{"op", "reset"}}, "Reset the app", where);
    // Its steps are logged all the same, and are not left behind as somebody's unfinished recording.
    Inside::connection(*this).call("recording", {{"op", "stop"}}, "Reset the app", where);
}

Value Ui::plugin_call(const std::string& plugin, const std::string& method, const Fields& args,
                      Where where) const {
    json::object arguments{{"plugin", plugin}, {"method", method}, {"args", objectOf(args)}};
    if (timeout_ >= 0)
        arguments["timeout"] = std::min(timeout_, 45'000LL);
    return valueOf(Inside::connection(*this).call("plugin_call", arguments, "Call " + plugin + "." + method,
                                                  where))["result"];
}

void Ui::require_plugin(const std::string& name, Where where) const {
    const json::object session = Inside::connection(*this).call("session", {}, {}, where);
    std::string errors;
    for (const auto& item : arrayAt(session, "plugins")) {
        const json::object& plugin = item.as_object();
        if (flagAt(plugin, "ready") && textAt(plugin, "name") == name)
            return;
        if (!flagAt(plugin, "ready"))
            errors += " " + textAt(plugin, "file") + " did not load: " + textAt(plugin, "error") + ".";
    }
    throw Failure(where, "UNSUPPORTED",
                  "the test requires the plugin " + inQuotes(name) +
                      ", which is not loaded. Start the app with --plugin FILE." + errors);
}

Value Ui::vocabulary(Where where) const {
    return call("vocabulary", "{}", where);
}

void Ui::run_recorded_test(const std::string& name, Where where) const {
    Inside::connection(*this).call("run_recorded_test", {{"name", name}, {"reset", false}},
                                   "Run the recorded test " + inQuotes(name), where);
}

std::string Ui::snapshot(Where where) const {
    return textAt(Inside::read(*this, "snapshot", {{"maxBytes", 1'000'000}}, where), "text");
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

std::string Ui::value(const std::string& name, Where where) const {
    const Value value = info(where)["values"][name];
    if (value.is_null())
        throw Failure(where, "NOT_FOUND", "no step of this test has remembered " + inQuotes(name) + ".");
    return value.as_string();
}

void Ui::expect_no_stray_dialog(Where where) const {
    call("session", R"({"op":"verify"})", where);
}

void Ui::fail(const std::string& message, Where where) const {
    Inside::connection(*this).fail(wire::failure("FAILED", message), {}, where);
}

Value Ui::call(const std::string& tool, const std::string& arguments, Where where) const {
    const json::value given = parseJson(arguments);
    if (!given.is_object())
        throw Failure(where, "BAD_INPUT", "a tool's arguments are a JSON object.");
    return valueOf(Inside::connection(*this).call(tool, given.get_object(), {}, where));
}

} // namespace client
} // namespace reprise
