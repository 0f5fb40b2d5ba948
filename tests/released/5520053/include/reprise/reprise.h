#pragma once

#include <reprise/ui.h>

#include <functional>
#include <map>
#include <optional>

namespace reprise {
inline namespace client {

/// What is left out comes from `defaults()`.
struct Settings {
    /// An alias to log in as, after the reset. With several apps, one for all or one for each.
    Texts login = {};
    /// Running hosts, as "localhost:8765". REPRISE_AGENTS gives them otherwise.
    std::vector<std::string> agents = {};
    /// With no hosts named, each test starts this command in a fresh home. With no command either, it uses
    /// the host on port 8765, or else starts the app of reprise.json.
    std::vector<std::string> app = {};
    std::map<std::string, std::string> env = {};
    std::vector<std::string> plugins = {};
    /// More options of `reprise launch`, such as {"--files", "data"}.
    std::vector<std::string> launch_options = {};
    /// How long to wait for a busy app: 16 s, or for several apps 10 minutes. REPRISE_WAIT_MS sets both.
    std::optional<std::chrono::milliseconds> wait = {};
    /// Where the pictures and outlines of failures go: reprise-out.
    std::string out_dir = {};
    /// Otherwise a UI_TEST fails if it ends with a dialog open that none of its steps knew of.
    bool ends_in_dialog = false;
};

/// For all tests of the program. Change it before they run.
REPRISE_API Settings& defaults();

/// Several apps, leased all at once and reset, until this ends or the process does.
class REPRISE_API Fixtures {
public:
    /// `test` is the owner that others see, such as "Orders#refund".
    Fixtures(const std::string& test, int count, const Settings& settings = {}, Where where = Where());
    ~Fixtures();
    Fixtures(const Fixtures&) = delete;
    Fixtures& operator=(const Fixtures&) = delete;

    const Ui& operator[](std::size_t index) const { return apps_.at(index); }
    std::size_t size() const { return apps_.size(); }
    std::vector<Ui>::const_iterator begin() const { return apps_.begin(); }
    std::vector<Ui>::const_iterator end() const { return apps_.end(); }

private:
    std::vector<Ui> apps_;
};

/// One app, likewise: `reprise::Fixture ui("Orders#refund");`.
class Fixture : public Ui {
public:
    explicit Fixture(const std::string& test, const Settings& settings = {}, Where where = Where())
        : held_(test, 1, settings, where) {
        Ui::operator=(held_[0]);
    }

private:
    Fixtures held_;
};

/// Starts the actions at the same moment, each on a thread of its own, and waits for all. It throws one
/// Failure that reports every action that failed.
REPRISE_API void together(const std::vector<std::function<void()>>& actions, Where where = Where());

/// The first of several actions, which knows the caller's line.
struct FirstAction {
    template <class Action>
    FirstAction(Action action, Where where = Where()) : action(std::move(action)), where(where) {}
    std::function<void()> action;
    Where where;
};

template <class Second, class... More>
auto together(const FirstAction& first, Second second, More... more) -> decltype(second(), void()) {
    together({first.action, std::move(second), std::move(more)...}, first.where);
}

} // namespace client
} // namespace reprise
