#pragma once

#include "tests/support/sandbox.h"

namespace reprise::testing {

/// The tools of a host, called over MCP.
struct Tools {
    int port = 0;

    std::string text(const std::string& tool, const std::string& arguments = "{}") const;
    /// A result or a refusal.
    json::object call(const std::string& tool, const std::string& arguments = "{}") const;
    /// Fails the test unless the call passes.
    json::object must(const std::string& tool, const std::string& arguments = "{}") const;
    /// A list of steps, which must all pass.
    json::object steps(const std::string& list) const;
    json::object click(const std::string& button) const;
    /// "REASON: message details" of a call that must fail or be refused.
    std::string failure(const std::string& tool, const std::string& arguments) const;
    /// The ref on the first line of a snapshot that has this text.
    std::string ref(const std::string& line) const;
    /// The recording's steps, without `n` and `author`, one a line.
    std::string recorded() const;
    int appPid() const;

    /// A file in the app's working folder.
    std::string file(const std::string& name) const;
    std::string events() const { return file("events.txt"); }
};

/// A real app under a real `reprise launch`.
struct Launched : Tools {
    /// `options` come before `--`.
    Launched(const Sandbox& sandbox, const Words& app, const Words& options = {"--palette", "off"},
             const Words& command = {"launch"}, const std::string& reprise = built("reprise"));

    Child host;
};

/// The ports that hosts have announced in this output.
std::vector<int> portsIn(const std::string& output);
/// How often to repeat a replay: once, unless `./dev soak` asks for more.
std::string soakRuns();

/// As its header has it.
std::int64_t widthOfPng(const std::string& png);

Words hardCase(const std::string& name);

/// One case of the hard-cases app, in a sandbox of its own.
struct Case : Sandbox, Launched {
    explicit Case(const std::string& name) : Launched(*this, hardCase(name)) {}
};

} // namespace reprise::testing
