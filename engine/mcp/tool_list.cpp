#include "engine/mcp/tool_list.h"

#include "engine/leases/resources.h"
#include "engine/tools/tool.h"

namespace reprise {
namespace {

static_assert(defaultTimeout.count() == 10'000, "The instructions below name it.");
constexpr const char* fullInstructions =
    "Reprise drives one running Qt desktop app and records what you do as a test. Call `snapshot` to see the "
    "app, then "
    "act with `click`, `type`, `menu` and the others. A target is {\"role\",\"name\"} or a {\"ref\"} from a "
    "snapshot; "
    "`click` describes all its fields. Every step waits for its target (`timeout`, 10000 ms), so never "
    "sleep; `say` "
    "gives a step a sentence. A result with `pending` means a dialog waits for `answer` or `choose_file`. "
    "Steps that "
    "pass join the recording, and `expect` adds checks. Mend it with `recording`, save it with "
    "`export_recorded_test`, and prove it with `run_recorded_test`. ${run.dir} is the app's working folder. "
    "A person may be at the palette: `recording` start lets them show you steps, list with wait returns when "
    "they press Done, and `inspect` asks them. "
    "Others may share this app and machine: `session` lease gives you the app, and `resource` the screen, a "
    "browser or anything else.";

struct HelpArguments {
    std::optional<std::string> tool;

    static void fields(auto& self, auto& field) { field("tool", self.tool); }
};

struct CallArguments {
    std::string tool;
    json::value arguments = json::object();

    static void fields(auto& self, auto& field) {
        field("tool", self.tool);
        field("arguments", self.arguments, unlessEmpty);
    }
};

template <class Arguments>
json::object leanTool(const char* name, const char* about) {
    return {{"name", name},
            {"description", about},
            {"inputSchema", jsonSchema(schemaOf<Arguments>(), [](const Schema&) { return json::value(); })}};
}

bool isLeanOnly(ToolList list, const std::string& name) {
    return list == ToolList::Lean && (name == "help" || name == "call");
}

ToolResult help(const HelpArguments& arguments) {
    if (arguments.tool)
        return successResult(compactJson(describeTool(toolNamed(*arguments.tool), true)));
    std::string lines;
    for (const Tool& tool : tools())
        lines += tool.name + ": " + tool.about + "\n";
    return successResult(lines);
}

} // namespace

std::string instructionsFor(ToolList /*list*/) {
    return fullInstructions + declaredResourcesNote();
}

json::array listedTools(ToolList list) {
    if (list == ToolList::Lean)
        return {leanTool<HelpArguments>("help", "Lists the tools, or shows one with its arguments."),
                leanTool<CallArguments>("call", "Calls a tool that help lists.")};
    json::array described;
    for (const Tool& tool : tools())
        described.push_back(describeTool(tool));
    return described;
}

void requireCallable(ToolList list, const std::string& name) {
    if (!isLeanOnly(list, name))
        toolNamed(name);
}

ToolResult callListed(ToolList list, const std::string& name, const json::object& arguments,
                      const FullListCaller& callFull) {
    if (!isLeanOnly(list, name))
        return callFull(name, arguments);
    try {
        if (name == "help")
            return help(parseAs<HelpArguments>(arguments));
        const auto call = parseAs<CallArguments>(arguments);
        return callFull(toolNamed(call.tool).name, call.arguments.as_object());
    } catch (const Refusal& refusal) {
        return errorResult(refusal.reason(), refusal.what());
    }
}

} // namespace reprise
