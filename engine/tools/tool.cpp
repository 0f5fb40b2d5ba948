#include "engine/tools/tool.h"

#include "formats/text.h"

namespace reprise {

const std::vector<Tool>& tools() {
    static const std::vector<Tool> all = [] {
        std::vector<Tool> list;
        for (const auto& family : {readTools(),
                                   stepTools(),
                                   {sessionTool(), recordingTool(), inspectTool()},
                                   testTools(),
                                   pluginTools(),
                                   resourceTools()})
            list.insert(list.end(), family.begin(), family.end());
        for (auto& tool : list)
            tool.arguments.fields.push_back({"_lease", shapes::text()});
        return list;
    }();
    return all;
}

const Tool& toolNamed(const std::string& name) {
    if (const auto found = std::ranges::find(tools(), name, &Tool::name); found != tools().end())
        return *found;
    std::vector<std::string> names;
    for (const auto& tool : tools())
        names.push_back(tool.name);
    throw badInput("unknown tool " + inQuotes(clipped(name, 60)) + ". " + suggestion(name, names));
}

json::object describeTool(const Tool& tool, bool inFull) {
    const auto refer = [&](const Shape& shape) -> json::value {
        if (shape.name == "step" || (inFull && shape.name != "check" && shape.name != "mask") ||
            (shape.name == "target" && tool.name == "click"))
            return {};
        if (shape.name == "mask")
            return json::object{{"type", toArray({"array", "object"})}};
        if (shape.name == "destination")
            return json::object{{"type", toArray({"string", "integer", "object"})}};
        return json::object{{"type", "object"},
                            {"description", shape.name == "target" ? "As in click" : "As in expect"}};
    };
    json::object description{
        {"name", tool.name}, {"description", tool.about}, {"inputSchema", jsonSchema(tool.arguments, refer)}};
    if (tool.readOnly)
        description["annotations"] = json::object{{"readOnlyHint", true}};
    return description;
}

Reply callTool(Session& session, Caller caller, const std::string& name, const json::object& arguments) {
    const Tool& tool = toolNamed(name);
    json::object valid = conform(arguments, tool.arguments).as_object();
    caller.lease = textAt(valid, "_lease");
    valid.erase("_lease");
    const auto visit = session.turns.visit(caller);
    return tool.run(session, caller, valid);
}

} // namespace reprise
