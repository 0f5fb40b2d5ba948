#pragma once

#include "engine/base/limits.h"
#include "engine/leases/app_lease.h"
#include "engine/leases/turns.h"
#include "formats/steps/step_json.h"

namespace reprise {

inline constexpr FieldSpec waitField{.most = longestWaitMs};

constexpr const char* keyArgument = "_key";

/// The arguments that every tool takes. They belong to the call, and the tool itself never sees them.
struct CallOptions {
    std::optional<std::string> lease;
    std::optional<std::string> key;

    static void fields(auto& self, auto& field) {
        field(leaseArgument, self.lease);
        field(keyArgument, self.key);
    }
};

/// What a tool answers, as it leaves the host.
struct Reply {
    json::value data;
    /// Stands in for `data`, as a snapshot's outline does.
    std::optional<std::string> text;
    /// Base64.
    std::string png;
};

template <class Result>
Reply replyOf(const Result& result) {
    if constexpr (std::is_same_v<Result, Reply>)
        return result;
    else
        return {toJsonValue(result)};
}

/// What a client is told about a tool. Its JSON Schema, help and validation all come from `arguments`.
struct Tool {
    std::string name;
    std::string about;
    bool readOnly = false;
    /// False for a tool that also works when no host is running.
    bool needsHost = true;
    /// Call argumentsSchemaOf. A call from the command line needs only the names of the tools, and builds no
    /// schema.
    std::function<Schema()> makeSchema;
};

/// A tool with its code. A family is a few related tools, and holds only the parts that those use.
template <class Family>
struct ToolDefinition {
    Tool tool;
    /// It is given arguments that fit the tool's schema.
    std::function<Reply(const Family&, const Caller&, const json::value&)> run;
};

template <class Family>
using ToolDefinitions = std::vector<ToolDefinition<Family>>;

struct NoArguments {
    static void fields(auto& /*self*/, auto& /*field*/) {}
};

/// Reads arguments that fit their tool's schema, and applies their own rules. Throws SchemaError.
template <class Arguments>
Arguments decodeArguments(const json::value& given) {
    Arguments arguments{};
    Codec<Arguments>::decode(given, arguments, {}, {.strict = true});
    return arguments;
}

/// Derives the tool's schema from the fields of `Arguments`, and its reply from those of `Result`.
template <class Family, class Arguments, class Result>
ToolDefinition<Family> defineTool(Tool tool, Result (*run)(const Family&, const Caller&, const Arguments&)) {
    tool.makeSchema = schemaOf<Arguments>;
    return {std::move(tool), [run](const Family& family, const Caller& caller, const json::value& given) {
                return replyOf(run(family, caller, decodeArguments<Arguments>(given)));
            }};
}

/// The first is read-only, because conformance suites call it.
const std::vector<Tool>& tools();
/// Throws Refusal with the nearest name.
const Tool& toolNamed(const std::string& name);

/// With the CallOptions.
const Schema& argumentsSchemaOf(const Tool& tool);

/// As `tools/list` gives it. To keep the list small only `click` spells out a target, unless `inFull`.
json::object describeTool(const Tool& tool, bool inFull = false);

} // namespace reprise
