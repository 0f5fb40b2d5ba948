#pragma once

#include "formats/model/ordered_map.h"
#include "formats/model/placeholders.h"

#include <chrono>
#include <variant>

namespace reprise {

constexpr const char* projectFileName = "reprise.json";

/// One of a project's commands.
struct ProjectCommand {
    /// A line for the shell, or a program and its arguments.
    std::variant<std::string, Strings> command;
    OrderedMap<std::string> env;
    std::optional<std::chrono::milliseconds> timeout;

    static void fields(auto& self, auto& field) {
        field("command", self.command, {.about = "A line for the shell, or a list of words."});
        field("env", self.env, unlessEmpty);
        field("timeout", self.timeout, {.least = 1});
    }
    void validate() const;

    /// The command as one text, for messages.
    std::string text() const;
    /// The names of the services whose ports it uses.
    Strings servicesUsed() const;

    bool operator==(const ProjectCommand&) const = default;
};

/// How a service shows that it is ready. With neither, it listens on the port that it was given.
struct ServiceReady {
    std::optional<int> port;
    /// A text or a pattern in a line of its output.
    std::optional<std::string> line;

    static void fields(auto& self, auto& field) {
        field("port", self.port, {.least = 1, .most = 65535});
        field("line", self.line);
    }
    void validate() const;

    bool operator==(const ServiceReady&) const = default;
};

/// A helper server. Its `timeout` is for becoming ready.
struct Service : ProjectCommand {
    ServiceReady ready;

    static void fields(auto& self, auto& field) {
        ProjectCommand::fields(self, field);
        field("ready", self.ready, unlessEmpty);
    }

    bool operator==(const Service&) const = default;
};

/// What runs around each test. Only `reprise.json` may say that.
struct ProjectCommands {
    std::vector<ProjectCommand> before;
    std::vector<ProjectCommand> after;
    OrderedMap<Service> services;

    static void fields(auto& self, auto& field) {
        field("before", self.before, unlessEmpty);
        field("after", self.after, unlessEmpty);
        field("services", self.services, unlessEmpty);
    }

    bool empty() const { return before.empty() && after.empty() && services.empty(); }
    bool operator==(const ProjectCommands&) const = default;
};

/// Such as "service.api.port".
std::string portNameOf(const std::string& service);
/// The names of the services whose ports this text uses.
Strings servicesUsedIn(const std::string& text);

} // namespace reprise
