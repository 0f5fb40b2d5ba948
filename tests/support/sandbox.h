#pragma once

#include "engine/os/files.h"
#include "tests/support/json_members.h"

#include <doctest/doctest.h>

#include <functional>
#include <map>
#include <optional>

namespace reprise::testing {

using Words = std::vector<std::string>;
using Environment = std::map<std::string, std::string>;

json::object parse(const std::string& text);
/// Compares as doctest can print: `CHECK(text == Has("part"))`.
struct Has {
    explicit Has(std::string wanted) : part(std::move(wanted)) {}
    std::string part;
    friend bool operator==(const std::string& text, const Has& has) {
        return text.find(has.part) != std::string::npos;
    }
    friend std::ostream& operator<<(std::ostream& out, const Has& has) {
        return out << "something with " << has.part;
    }
};
/// The JSON of one member, or "" if it is missing.
std::string member(const json::object& object, std::string_view key);

/// Waits for a condition that nothing announces, and fails the test if it never comes.
void eventually(const std::string& what, const std::function<bool()>& condition);

/// Whether this build has Qt Quick's adapter and apps.
constexpr bool withQuick = WITH_QUICK;
/// Whether this build has the probe and the apps for Qt 5.
constexpr bool withQt5 = WITH_QT5;
/// Whether this build uses the Qt of the system, as its PyQt and its packages do.
constexpr bool withSystemQt = WITH_SYSTEM_QT;

/// A program built beside the tests, or its build for another Qt if the folder REPRISE_TEST_APPS has one.
std::string built(const std::string& name);
fs::path inSource(const std::string& path);
/// The prefix of the Qt that `./dev other-qt` has every app run on. Empty for the one that they were built
/// with.
std::string otherQt();
/// Such as "designer", of that Qt.
std::string qtTool(const std::string& name);
/// The command that runs one of the system's Qt programs on the Qt of this build.
Words systemApp(const std::string& program);
/// Order Desk in each toolkit that this build has.
Words orderDesks();
/// The command that runs a PyQt script of the source tree.
Words pythonApp(const std::string& script, const Words& arguments = {});

/// A running program whose output goes to files. It dies, with its process group, when this does.
class Child {
public:
    Child(const Words& command, const Environment& environment, const fs::path& folder,
          const std::string& input = {});
    ~Child();
    Child(const Child&) = delete;
    Child& operator=(const Child&) = delete;

    int pid() const { return pid_; }
    bool running();
    /// The exit code, as a shell gives it.
    int wait();
    std::string out() const;
    std::string err() const;

private:
    fs::path files_;
    int pid_ = 0;
    int code_ = -1;
};

struct Finished {
    int code;
    std::string out;
    std::string err;
};

/// The variables that put an app on the suite's screen, which is started on first use.
const Environment& screen();

/// A project folder with a home and a state folder of its own.
class Sandbox {
public:
    Sandbox();
    ~Sandbox();
    Sandbox(const Sandbox&) = delete;
    Sandbox& operator=(const Sandbox&) = delete;

    fs::path operator/(const std::string& name) const { return folder / name; }
    void write(const std::string& name, const std::string& content) const;
    /// Empty if there is no such file.
    std::string read(const std::string& name) const;
    Finished run(const Words& command, const std::string& input = {}) const;
    Finished reprise(Words arguments, const std::string& input = {}) const;
    /// The page as headless Chromium has understood it.
    std::string browse(const std::string& url) const;

    fs::path folder;
    Environment environment;
};

} // namespace reprise::testing
