#pragma once

#include "engine/tools/keyed_calls.h"

#include <map>

namespace reprise {

/// Calls tools by name, with arguments as JSON. Once the families have been added, it is thread-safe.
class Toolbox {
public:
    explicit Toolbox(Turns& turns) : turns_(turns) {}

    /// The family must outlive the toolbox.
    template <class Family>
    void add(const Family& family) {
        for (const ToolDefinition<Family>& definition : Family::definitions())
            handlers_[definition.tool.name] = std::bind_front(definition.run, std::cref(family));
    }

    /// Throws Refusal.
    Reply call(Caller caller, const std::string& name, json::value arguments) const;

private:
    Turns& turns_;
    mutable KeyedCalls keyedCalls_;
    std::map<std::string, std::function<Reply(const Caller&, const json::value&)>> handlers_;
};

/// Runs a tool that needs no host in this process. Throws Refusal.
Reply callToolWithoutHost(const Caller& caller, const std::string& name, json::value arguments);

} // namespace reprise
