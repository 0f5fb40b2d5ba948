#pragma once

#include <reprise/expect.h>

#include <functional>

namespace reprise {
inline namespace client {

/// One leased app. Copies are handles to the same app, and work until its fixture ends.
class REPRISE_API Ui : public Scope {
public:
    Locator main_window() const;
    /// A closing * matches a prefix of the title. With none, it is any dialog.
    Locator dialog(const std::string& title = {}) const;
    Locator window(const std::string& title) const;
    Locator popup() const;
    /// A relative path starts at the app's working folder.
    File file(const std::string& path) const;
    /// These three are for `expect`.
    AppText output() const;
    AppText copied_text() const;
    AppText opened_url() const;
    /// How long its steps and checks wait; 10 s otherwise.
    Ui within(std::chrono::milliseconds timeout) const;

    void keys(const std::string& text, Where where = Where()) const;
    void press(const std::string& keys, Where where = Where()) const;
    void menu(const Texts& path, Where where = Where()) const;
    void answer(const std::string& button, Where where = Where()) const;
    /// Escape, in the front dialog.
    void dismiss(Where where = Where()) const { answer("escape", where); }
    void choose_file(const std::string& path, Where where = Where()) const { choose_files(path, where); }
    void choose_files(const Texts& paths, Where where = Where()) const;
    /// It chooses the file type first.
    void choose_files_as(const Texts& paths, const std::string& filter, Where where = Where()) const;
    void cancel_file_dialog(Where where = Where()) const;
    void set_clipboard(const std::string& text, Where where = Where()) const;
    /// A domain step: `ui.perform("add-to-cart", {{"qty", 2}, {"product", "Stapler"}})`.
    void perform(const std::string& step, const Fields& params = {}, Where where = Where()) const;
    void login(const std::string& alias, Where where = Where()) const;
    void reset(Where where = Where()) const;
    /// Quits a fresh app, and starts it again with the same home and working folder.
    void restart(Where where = Where()) const;

    /// If the target of the first step in `steps` does not come within a second, the rest is left out and
    /// this gives false.
    bool optionally(const std::function<void()>& steps) const;
    /// From here on, whenever `when` is shown, these steps are done. `steps` is called once, now, and only to
    /// note them, so it cannot read the app.
    void on(const Locator& when, const std::function<void()>& steps, int most_times = 10,
            Where where = Where()) const;

    /// Calls a plugin's hook, and gives what that returns.
    Value plugin_call(const std::string& plugin, const std::string& method, const Fields& args = {},
                      Where where = Where()) const;
    void require_plugin(const std::string& name, Where where = Where()) const;
    Value vocabulary(Where where = Where()) const;
    /// Runs a recorded test from the host's tests folder, on the app as it is.
    void run_recorded_test(const std::string& name, Where where = Where()) const;

    std::string snapshot(Where where = Where()) const;
    void screenshot(const std::string& png_file, Where where = Where()) const;
    std::string clipboard(Where where = Where()) const;
    Value file_chooser(Where where = Where()) const;
    /// As `session info`.
    Value info(Where where = Where()) const;
    std::string run_dir(Where where = Where()) const { return info(where)["runDir"].as_string(); }
    /// New for each test.
    std::string run_id(Where where = Where()) const { return info(where)["runId"].as_string(); }
    /// The app's own, in a format of QDateTime, or "short" or "long". With none, as 2026-03-14 and 09:00.
    std::string run_date(const std::string& format = {}, Where where = Where()) const;
    std::string run_time(const std::string& format = {}, Where where = Where()) const;
    /// What a domain step or a recorded test has remembered.
    std::string value(const std::string& name, Where where = Where()) const;

    /// For a test whose texts are translated: what the app's source code has for each, so that it also runs
    /// in another language. `{{"Datei", "File"}}`.
    void written_in(const std::string& language, const std::vector<std::pair<std::string, Texts>>& sources,
                    Where where = Where()) const;
    /// From here on, steps are judged as in a test file of version 2. `allow` has patterns of the app's
    /// errors that do not fail them.
    void strict(const std::vector<std::string>& allow = {}) const;
    /// These rules of version 2, such as "timers", do not apply until the next call of this.
    void waive(const std::vector<std::string>& rules, Where where = Where()) const;

    /// Fails if a dialog is open that no step has addressed, or if the app has crashed.
    void expect_no_stray_dialog(Where where = Where()) const;
    /// Fails if a soft check has. A UI_TEST ends with this. A program that never calls it after such a
    /// failure exits with 4.
    void expect_no_soft_failure(Where where = Where()) const;
    /// Fails with a picture and an outline.
    [[noreturn]] void fail(const std::string& message, Where where = Where()) const;
    /// Any tool, with its arguments as JSON.
    Value call(const std::string& tool, const std::string& arguments = "{}", Where where = Where()) const;
};

} // namespace client
} // namespace reprise
