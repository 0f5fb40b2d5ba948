#include "engine/tools/tool_description.h"

#include "formats/codec/portable_schema.h"

#include <array>

namespace reprise {
namespace {

/// These change something, and can destroy nothing. Any step with input may, as the app decides what it does.
constexpr auto harmlessTools = std::to_array<std::string_view>({"remember", "inspect", "resource"});

/// The list leaves out the help of these arguments, because their names and their tools say enough.
constexpr auto plainArguments = std::to_array<std::string_view>(
    {"repeats",    "outline",   "fromRow",  "maxBytes", "ref",    "modifiers", "hold",    "via",
     "side",       "checked",   "expanded", "approve",  "filter", "choices",   "case",    "reset",
     "at",         "recording", "owner",    "ttlMs",    "waitMs", "waive",     "matches", "steps",
     "rev",        "wait",      "id",       "count",    "offset", "recorded",  "speed",   "mouse",
     "degrees",    "tolerance", "quit",     "maxSide",  "commit", "mask",      "update",  "values",
     "properties", "picture",   "output",   "soft",     "tests",  "seconds",   "screen",  "old",
     "new",        "stays",     "name",     "file",     "has",    "nth",       "caret",   "point"});

struct ArgumentOfTool {
    std::string_view tool;
    std::string_view argument;
};

/// The same for arguments whose help another tool does need.
constexpr auto plainInOneTool = std::to_array<ArgumentOfTool>({{"snapshot", "target"},
                                                               {"screenshot", "path"},
                                                               {"keys", "window"},
                                                               {"recording", "n"},
                                                               {"select", "item"},
                                                               {"answer", "window"},
                                                               {"choose_file", "path"},
                                                               {"drag", "to"},
                                                               {"expect", "text"},
                                                               {"expect", "shown"},
                                                               {"menu", "path"}});

/// A short JSON Schema that is published in place of a long one.
json::value standIn(const Schema& schema, std::string_view about = {}) {
    json::object written = jsonSchema(schema, [](const Schema&) { return json::value(); });
    if (!about.empty())
        written["description"] = about;
    return written;
}

/// Null has the named schema written out.
json::value standInFor(const std::string& name, bool isBrief, bool spellsTarget) {
    if (name == "mask")
        return standIn(schemas::anyOf({schemas::listOf(schemas::integer()), schemas::anyObject()}));
    if (name == "check")
        return standIn(schemas::anyObject(), "See expect");
    if (name == "rule" && isBrief)
        return standIn(schemas::text());
    if (name == "destination" && !spellsTarget)
        return standIn(schemas::anyOf({schemas::text(), schemas::integer(), schemas::anyObject()}));
    if (name == "target" && !spellsTarget)
        return standIn(schemas::anyObject(), isBrief ? "As in click" : "See target");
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

bool isStepTool(const Tool& tool) {
    return std::ranges::any_of(stepKinds(), [&](const StepKind& kind) { return tool.name == kind.name; });
}

/// That of an argument with several types is in its first alternative.
void dropHelp(json::object& argument) {
    argument.erase("description");
    if (json::value* alternatives = argument.if_contains("anyOf"))
        alternatives->as_array().front().as_object().erase("description");
}

void dropPlainHelp(json::object& schema) {
    if (json::value* properties = schema.if_contains("properties"))
        for (auto& property : properties->as_object()) {
            if (std::ranges::count(plainArguments, std::string_view(property.key())) > 0)
                property.value().as_object().erase("description");
            dropPlainHelp(property.value().as_object());
        }
}

/// The list of all tools goes into every agent's context, so it explains each argument at most once.
void shortenForList(json::object& schema, const Tool& tool) {
    json::object& properties = schema.at("properties").as_object();
    for (const Field& field : argumentsSchemaOf(tool).fields)
        if (isExplainedEarlier(tool, field))
            properties.at(field.name).as_object().erase("description");
    dropPlainHelp(schema);
    // `click` has listed the buttons.
    if (tool.name == steps::Drag::kind.name)
        properties.at("button").as_object().erase("enum");
    // Reprise fills this in by itself.
    if (tool.name == steps::Answer::kind.name)
        properties.at("icon").as_object().erase("enum");
    for (const ArgumentOfTool& plain : plainInOneTool)
        if (plain.tool == tool.name)
            dropHelp(properties.at(plain.argument).as_object());
    // A read and `suite` do not act on the app, and a step can have a key through `do_action`.
    if (tool.readOnly || isStepTool(tool) || tool.name == "suite")
        properties.erase(keyArgument);
}

/// For the list, a hint that says what MCP assumes anyway is left out.
std::optional<ToolAnnotations> annotationsOf(const Tool& tool, bool isBrief) {
    const bool isHarmless = tool.readOnly || std::ranges::count(harmlessTools, tool.name) > 0;
    if (!isBrief)
        return ToolAnnotations{tool.readOnly, !isHarmless};
    if (tool.readOnly)
        return ToolAnnotations{.readOnly = true};
    return isHarmless ? std::optional(ToolAnnotations{.destructive = false}) : std::nullopt;
}

} // namespace

json::object schemaWithShortTargets(const Schema& schema) {
    return portableSchema(
        jsonSchema(schema, [](const Schema& inner) { return standInFor(inner.name, false, false); }));
}

json::object describeTool(const Tool& tool, bool inFull) {
    const bool spellsTarget = inFull || tool.name == steps::Click::kind.name;
    json::object schema = jsonSchema(argumentsSchemaOf(tool), [&](const Schema& inner) {
        return standInFor(inner.name, !inFull, spellsTarget);
    });
    if (!inFull)
        shortenForList(schema, tool);
    return toJsonObject(ToolDescription{
        tool.name, tool.about,
        portableSchema(std::move(schema), inFull ? OtherMembers::Told : OtherMembers::LeftOut),
        annotationsOf(tool, !inFull)});
}

} // namespace reprise
