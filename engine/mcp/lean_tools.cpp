#include "engine/mcp/lean_tools.h"

#include "engine/tools/lean_help.h"
#include "engine/tools/recording_ops.h"
#include "engine/tools/reply_summaries.h"
#include "engine/tools/tool_description.h"
#include "formats/base/text.h"

namespace reprise {
namespace {

struct HelpArguments {
    std::optional<std::string> topic;

    static void fields(auto& self, auto& field) { field("topic", self.topic); }
};

struct CallArguments {
    std::string tool;
    /// A client may be unable to write an object whose members no schema names, so it may send JSON as text.
    std::optional<std::variant<std::string, json::value>> arguments;
    CallOptions options;

    static void fields(auto& self, auto& field) {
        field("tool", self.tool);
        field("arguments", self.arguments, {.about = "An object, or its JSON"});
        field(flattened, self.options);
    }
};

/// Only the tool that is called can tell what a null among its own arguments means.
template <class Arguments>
Arguments parseLeanArguments(const json::object& given) {
    json::object present;
    for (const auto& member : given)
        if (!member.value().is_null())
            present.insert(member);
    return parseAs<Arguments>(present);
}

json::object argumentsToPassOn(const CallArguments& call) {
    json::value given(json::object_kind);
    if (call.arguments) {
        const auto* text = std::get_if<std::string>(&*call.arguments);
        given = text ? parseJson(*text) : std::get<json::value>(*call.arguments);
    }
    if (!given.is_object())
        throw badInput("'arguments' must be an object {...}. `help` tells what " + call.tool + " takes.");
    for (const auto& option : toJsonObject(call.options))
        given.get_object()[option.key()] = option.value();
    return std::move(given.get_object());
}

ToolResult summedUp(ToolResult result, std::string (*summaryOf)(const json::object&)) {
    if (!result.isError)
        result.content.at(0).text = summaryOf(parseJson(result.text()).as_object());
    return result;
}

ToolResult runAct(const json::object& arguments, const FullListCaller& callFull) {
    return summedUp(callFull("batch", arguments), summaryOfBatch);
}

ToolResult runProve(const json::object& arguments, const FullListCaller& callFull) {
    json::object ofRecording = arguments;
    ofRecording["op"] = recording_op::Prove::op;
    return summedUp(callFull("recording", ofRecording), summaryOfProof);
}

ToolResult runCall(const json::object& arguments, const FullListCaller& callFull) {
    const auto call = parseLeanArguments<CallArguments>(arguments);
    return callFull(toolNamed(call.tool).name, argumentsToPassOn(call));
}

ToolResult runHelp(const json::object& arguments, const FullListCaller& /*callFull*/) {
    const std::string topic = parseLeanArguments<HelpArguments>(arguments).topic.value_or("");
    return successResult(topic.empty() ? helpIndex() : helpOn(topic));
}

struct LeanTool {
    ToolDescription description;
    ToolResult (*run)(const json::object&, const FullListCaller&);
};

json::object actSchema() {
    Schema schema = argumentsSchemaOf(toolNamed("batch"));
    schema.fields.front().about =
        R"(Such as {"action":"click","target":{"role":"button","name":"OK"},"checks":[{"target":{"id":"status"},"text":"Saved"}]})";
    return schemaWithShortTargets(schema);
}

json::object proveSchema() {
    std::vector<Field> optional;
    for (const Schema& part : {schemaOf<recording_op::Prove>(), schemaOf<CallOptions>()})
        for (const Field& field : part.fields)
            optional.emplace_back(field.name, *field.schema);
    return schemaWithShortTargets(schemas::record(optional));
}

const std::vector<LeanTool>& ownLeanTools() {
    constexpr ToolAnnotations mayDestroy{.destructive = true};
    static const std::vector<LeanTool> all{
        {{"act",
          "Run steps up to the first failure. Those that pass are recorded. Fields in [] are optional.\n" +
              stepSignatures(),
          actSchema(), mayDestroy},
         runAct},
        {{"prove",
          "Replay the recording in fresh apps, and propose checks. accept takes them all, or those with "
          "these numbers.",
          proveSchema(), mayDestroy},
         runProve},
        {{"call", "Call a tool, with its whole reply: an action, or " + namesOfOtherTools() + ".",
          schemaWithShortTargets(schemaOf<CallArguments>()), mayDestroy},
         runCall},
        {{"help",
          "Explains a tool, an action, or target, step or settings; expect explains a check. With no topic, "
          "lists all.",
          schemaWithShortTargets(schemaOf<HelpArguments>()), ToolAnnotations{.readOnly = true}},
         runHelp}};
    return all;
}

const LeanTool* leanToolNamed(const std::string& name) {
    const auto found =
        std::ranges::find(ownLeanTools(), name, [](const LeanTool& tool) { return tool.description.name; });
    return found == ownLeanTools().end() ? nullptr : &*found;
}

} // namespace

json::array leanTools() {
    const Tool& snapshot = toolNamed("snapshot");
    json::array list;
    list.push_back(toJsonValue(ToolDescription{snapshot.name, snapshot.about,
                                               schemaWithShortTargets(argumentsSchemaOf(snapshot)),
                                               ToolAnnotations{.readOnly = true}}));
    for (const LeanTool& tool : ownLeanTools())
        list.push_back(toJsonValue(tool.description));
    return list;
}

bool isLeanTool(const std::string& name) {
    return leanToolNamed(name) != nullptr;
}

ToolResult callLeanTool(const std::string& name, const json::object& arguments,
                        const FullListCaller& callFull) {
    return leanToolNamed(name)->run(arguments, callFull);
}

} // namespace reprise
