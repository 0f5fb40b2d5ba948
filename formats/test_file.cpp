#include "formats/test_file.h"

#include "formats/fingerprint.h"
#include "formats/json_source.h"
#include "formats/step_list.h"
#include "formats/steps/step.h"
#include "formats/steps/target.h"
#include "formats/text.h"

#include <span>

namespace reprise {
namespace {

using namespace shapes;

const Shape& fileShape() {
    static const Shape shape = record({
        {"$schema", text()},
        {"version", integer(1, testFileVersion), "The format's version, which is 1", true},
        {"name", text()},
        {"description", text()},
        {"tags", listOf(text()), "For `reprise test --tag`"},
        {"timeout", integer(1), "Milliseconds that the whole test may take"},
        {"requires", listOf(text()), "The plugins that the steps need"},
        {"app", appShape(), "How `reprise test` starts the app"},
        {"endsInDialog", flag(), "A dialog is meant to be open when the test ends"},
        {"steps", stepListShape(), "The list of steps", true},
        {"fingerprints", mapOf(listOf(anyObject())),
         "Written by Reprise. They only help to repair targets, never to pass"},
    });
    return shape;
}

Test read(const json::value& value, StepReader& reader) {
    if (const auto* object = value.if_object(); object && numberAt(*object, "version") > testFileVersion)
        throw ShapeError("/version", "this test has version " + compactJson(object->at("version")) +
                                         ", and this Reprise reads up to version " +
                                         std::to_string(testFileVersion) + ". Upgrade Reprise.");
    const json::object file = conform(value, fileShape()).as_object();
    Test test{{}, reader.read(arrayAt(file, "steps"))};
    test.entries.back().leavesDialog = flagAt(file, "endsInDialog");
    for (auto& entry : test.entries)
        entry.fingerprints = fingerprintsFor(entry.step, objectAt(file, "fingerprints"));

    for (const auto& member : file)
        if (member.key() != "version" && member.key() != "steps" && member.key() != "endsInDialog" &&
            member.key() != "fingerprints")
            test.header[member.key()] = member.value();
    return test;
}

json::object reference(const std::string& name) {
    return {{"$ref", "#/$defs/" + name}};
}

} // namespace

const Shape& appShape() {
    static const Shape shape =
        record({{"command", listOf(text(), 1), "The program and its arguments"},
                {"env", mapOf(text()), "Environment variables"},
                {"files", text(), "A folder, relative to this file, copied into the fresh working folder"},
                {"plugins", listOf(text()), "Plugin libraries, found as the program is"},
                {"screen", oneOf({"offscreen", "xvfb"}), "xvfb gives the app an X server of its own"}});
    return shape;
}

std::vector<std::string> pluginsNeededBy(const Test& test) {
    std::vector<std::string> names = textsAt(test.header, "requires");
    for (const auto& entry : test.entries)
        for (const auto& name : entry.plugins)
            if (textAt(entry.step, "action") == "do" && std::ranges::find(names, name) == names.end())
                names.push_back(name);
    return names;
}

Test readTestFile(std::string_view bytes, const std::string& fileName) {
    const JsonSource source(bytes, fileName);
    StepReader reader;
    try {
        return read(source.value(), reader);
    } catch (const ShapeError& error) {
        throw badInput(fileName + ":" + std::to_string(source.lineOf(error.pointer())) + ": " +
                       reader.place() + error.what());
    }
}

Test readTest(const json::value& value) {
    StepReader reader;
    try {
        return read(value, reader);
    } catch (const ShapeError& error) {
        throw badInput(reader.place() + error.what());
    }
}

std::string writeTestFile(const Test& test) {
    json::object members = test.header;
    members["version"] = testFileVersion;
    if (!test.entries.empty() && test.entries.back().leavesDialog)
        members["endsInDialog"] = true;
    if (const auto plugins = pluginsNeededBy(test); !plugins.empty())
        members["requires"] = toArray(plugins);
    members["steps"] = nestSteps(test.entries);
    if (json::object fingerprints = fingerprintsOf(test.entries); !fingerprints.empty())
        members["fingerprints"] = std::move(fingerprints);
    return prettyJson(conform(members, fileShape()));
}

json::object testFileSchema() {
    const auto refer = [](const Shape& shape) -> json::value {
        return shape.name == "destination" || shape.name == "mask" ? json::value() : reference(shape.name);
    };
    json::object definitions{{"target", jsonSchema(targetShape(), refer)},
                             {"check", jsonSchema(checkShape(), refer)},
                             {"group", jsonSchema(groupShape(), refer)}};
    json::object checksOnly = jsonSchema(stepFields(nullptr), refer);
    checksOnly["required"] = toArray({"checks"});
    definitions["checksOnly"] = checksOnly;
    json::array kinds;
    kinds.push_back(reference("group"));
    kinds.push_back(reference("checksOnly"));
    for (const auto& action : actions()) {
        json::object schema = jsonSchema(stepFields(&action), refer);
        schema["description"] = action.about;
        definitions[action.name + "Step"] = std::move(schema);
        kinds.push_back(reference(action.name + "Step"));
    }
    definitions["stepOrGroup"] = json::object{{"oneOf", kinds}};
    json::object schema{{"$schema", "https://json-schema.org/draft/2020-12/schema"},
                        {"title", "A Reprise test"}};
    mergeInto(schema, jsonSchema(fileShape(), refer));
    schema["properties"].as_object()["version"].as_object()["const"] = testFileVersion;
    schema["$defs"] = std::move(definitions);
    return schema;
}

} // namespace reprise
