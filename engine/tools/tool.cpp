#include "engine/tools/tool.h"

#include "engine/tools/client_test_tool.h"
#include "engine/tools/inspect_tool.h"
#include "engine/tools/plugin_tools.h"
#include "engine/tools/read_tools.h"
#include "engine/tools/recording_tool.h"
#include "engine/tools/resource_tools.h"
#include "engine/tools/session_tool.h"
#include "engine/tools/step_tools.h"
#include "engine/tools/suite_tools.h"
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

} // namespace

const std::vector<Tool>& tools() {
    static const std::vector<Tool> all =
        toolsOf<ReadTools, StepTools, SessionTool, RecordingTool, InspectTool, TestTools, SuiteTools,
                PluginTools, ResourceTools>();
    return all;
}

const Schema& argumentsSchemaOf(const Tool& tool) {
    static const auto byName = [] {
        std::map<std::string, Schema> all;
        std::vector<Tool> callable = tools();
        callable.push_back(clientTestTool());
        for (const Tool& each : callable) {
            Schema& schema = all[each.name] = each.makeSchema();
            for (const Field& field : schemaOf<CallOptions>().fields)
                schema.fields.push_back(field);
        }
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

} // namespace reprise
