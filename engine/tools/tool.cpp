#include "engine/tools/tool.h"

#include "engine/tools/client_test_tool.h"
#include "engine/tools/inspect_tool.h"
#include "engine/tools/plugin_tools.h"
#include "engine/tools/read_tools.h"
#include "engine/tools/recording_tool.h"
#include "engine/tools/resource_tools.h"
#include "engine/tools/session_tool.h"
#include "engine/tools/step_tools.h"
#include "engine/tools/test_tools.h"
#include "formats/base/text.h"

namespace reprise {
namespace {

template <class... Families>
std::vector<Tool> toolsOf() {
    std::vector<Tool> list;
    (std::ranges::transform(Families::definitions(), std::back_inserter(list),
                            &ToolDefinition<Families>::tool),
     ...);
    return list;
}

/// No list has it, because no agent needs it.
const Tool& clientTestTool() {
    return ClientTestTool::definitions().front().tool;
}

struct ToolAnnotations {
    bool readOnlyHint = false;

    static void fields(auto& self, auto& field) { field("readOnlyHint", self.readOnlyHint); }
};

struct ToolDescription {
    std::string name;
    std::string description;
    json::value inputSchema;
    std::optional<ToolAnnotations> annotations;

    static void fields(auto& self, auto& field) {
        field("name", self.name);
        field("description", self.description);
        field("inputSchema", self.inputSchema);
        field("annotations", self.annotations);
    }
};

/// A short JSON Schema that is published in place of a long one.
struct StandIn {
    TextOrList type;
    std::string description;

    static void fields(auto& self, auto& field) {
        field("type", self.type);
        field("description", self.description, unlessEmpty);
    }
};

/// Null has the named schema written out.
json::value standInFor(const std::string& name, const Tool& tool, bool inFull) {
    if (name == "mask")
        return toJsonValue(StandIn{Strings{"array", "object"}});
    if (name == "check")
        return toJsonValue(StandIn{"object", "See expect"});
    if (inFull)
        return {};
    if (name == "rule")
        return toJsonValue(StandIn{"string"});
    if (name == "destination")
        return toJsonValue(StandIn{Strings{"string", "integer", "object"}});
    if (name == "target" && tool.name != steps::Click::kind.name)
        return toJsonValue(StandIn{"object", "Every tool's target is as in click"});
    return {};
}

/// Whether a tool that is listed before this one has an argument with the same name and help.
bool isExplainedEarlier(const Tool& tool, const Field& field) {
    for (const Tool& earlier : tools()) {
        if (earlier.name == tool.name)
            break;
        const Field* same = argumentsSchemaOf(earlier).fieldNamed(field.name);
        if (same && same->about == field.about && same->schema->name == field.schema->name)
            return true;
    }
    return false;
}

/// The list of all tools goes into every agent's context. So it explains each argument once, and leaves it to
/// the host to refuse unknown ones.
void shortenForList(json::object& schema, const Tool& tool) {
    schema.erase("additionalProperties");
    for (const Field& field : argumentsSchemaOf(tool).fields) {
        json::object& property = schema.at("properties").at(field.name).as_object();
        if (isExplainedEarlier(tool, field))
            property.erase("description");
        property.erase("additionalProperties");
    }
}

} // namespace

const std::vector<Tool>& tools() {
    static const std::vector<Tool> all = toolsOf<ReadTools, StepTools, SessionTool, RecordingTool,
                                                 InspectTool, TestTools, PluginTools, ResourceTools>();
    return all;
}

const Schema& argumentsSchemaOf(const Tool& tool) {
    static const auto byName = [] {
        std::map<std::string, Schema> all;
        std::vector<Tool> callable = tools();
        callable.push_back(clientTestTool());
        for (const Tool& each : callable)
            (all[each.name] = each.makeSchema()).fields.emplace_back(leaseArgument, schemas::text());
        return all;
    }();
    return byName.at(tool.name);
}

const Tool& toolNamed(const std::string& name) {
    if (const auto found = std::ranges::find(tools(), name, &Tool::name); found != tools().end())
        return *found;
    if (name == clientTestTool().name)
        return clientTestTool();
    std::vector<std::string> names;
    for (const auto& tool : tools())
        names.push_back(tool.name);
    throw badInput("unknown tool " + inQuotes(clipped(name, 60)) + ". " + suggestion(name, names));
}

json::object describeTool(const Tool& tool, bool inFull) {
    const auto standIn = [&](const Schema& schema) { return standInFor(schema.name, tool, inFull); };
    json::object schema = jsonSchema(argumentsSchemaOf(tool), standIn);
    if (!inFull)
        shortenForList(schema, tool);
    ToolDescription description{tool.name, tool.about, std::move(schema)};
    if (tool.readOnly)
        description.annotations = ToolAnnotations{true};
    return toJsonObject(description);
}

} // namespace reprise
