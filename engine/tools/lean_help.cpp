#include "engine/tools/lean_help.h"

#include "engine/tools/tool_description.h"
#include "formats/base/text.h"
#include "formats/files/test_settings.h"

namespace reprise {
namespace {

struct HelpTopic {
    std::string name;
    std::string about;
    Schema schema;
};

const std::vector<HelpTopic>& helpTopics() {
    static const auto all = [] {
        std::vector<HelpTopic> topics;
        for (const Tool& tool : tools())
            topics.push_back({tool.name, tool.about, argumentsSchemaOf(tool)});
        for (const StepSchemas& step : stepSchemas())
            if (!step.kind.isTool)
                topics.push_back(
                    {step.kind.name, std::string("Only as a step. ") + step.kind.about, step.arguments});
        topics.push_back({"step", "What any step may have besides its action.", checksOnlySchema()});
        topics.push_back({"target", "One shown element.", schemaOf<Target>()});
        topics.push_back({"settings", "What recording set takes.", schemaOf<TestSettings>()});
        return topics;
    }();
    return all;
}

/// Such as "target [count button]". The fields of `common` are left out.
std::string fieldNamesOf(const Schema& schema, const Schema& common = {}) {
    Strings required;
    Strings optional;
    for (const Field& field : schema.fields)
        if (!common.fieldNamed(field.name))
            (field.required ? required : optional).emplace_back(field.name);
    if (!optional.empty())
        required.push_back("[" + joined(optional, " ") + "]");
    return joined(required, " ");
}

} // namespace

std::string stepSignatures() {
    Strings kinds;
    for (const StepSchemas& step : stepSchemas()) {
        const std::string_view name = step.kind.name;
        // A gap marks what could not be recorded, and always fails.
        if (name == steps::Gap::kind.name)
            continue;
        const std::string fields = name == steps::Expect::kind.name
                                       ? "(a check's fields)"
                                       : fieldNamesOf(step.arguments, checksOnlySchema());
        kinds.push_back(step.kind.name + (fields.empty() ? "" : " " + fields));
    }
    return "Actions: " + joined(kinds, "; ") + ".\nAny step: " + fieldNamesOf(checksOnlySchema()) +
           ".\nTarget: " + fieldNamesOf(schemaOf<Target>()) + ".\nCheck: " + fieldNamesOf(schemaOf<Check>()) +
           ".";
}

std::string namesOfOtherTools() {
    Strings names;
    for (const Tool& tool : tools())
        if (std::ranges::none_of(stepKinds(),
                                 [&](const StepKind& kind) { return kind.isTool && tool.name == kind.name; }))
            names.push_back(tool.name);
    return joined(names, " ");
}

std::string helpIndex() {
    std::string lines;
    for (const HelpTopic& topic : helpTopics())
        lines += topic.name + ": " + topic.about + "\n";
    return lines;
}

std::string helpOn(const std::string& topic) {
    // `screenshot` is both a tool and a step.
    std::string text;
    Strings known;
    for (const HelpTopic& each : helpTopics()) {
        known.push_back(each.name);
        if (each.name == topic)
            text += each.about + "\n" + compactJson(schemaWithShortTargets(each.schema)) + "\n";
    }
    if (text.empty())
        throw badInput("there is no help on " + inQuotes(clipped(topic, 60)) + ". " +
                       suggestion(topic, known));
    return text;
}

} // namespace reprise
