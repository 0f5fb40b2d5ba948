#include "formats/test_file.h"

#include "formats/json_source.h"
#include "formats/steps/step.h"
#include "formats/steps/target.h"
#include "formats/text.h"

#include <span>

namespace reprise {
namespace {

using namespace shapes;

Shape stepList() {
    Shape item = anyObject();
    item.name = "stepOrGroup";
    return listOf(item, 1);
}

const Shape& fileShape() {
    static const Shape shape = record({
        {"$schema", text()},
        {"version", integer(1, testFileVersion), "The format's version, which is 1", true},
        {"name", text()},
        {"description", text()},
        {"requires", listOf(text()), "The plugins that the steps need"},
        {"app",
         record({{"command", listOf(text(), 1), "The program and its arguments"},
                 {"env", mapOf(text()), "Environment variables"},
                 {"files", text(), "A folder, relative to this file, copied into the fresh working folder"}}),
         "How `reprise test` starts the app"},
        {"endsInDialog", flag(), "A dialog is meant to be open when the test ends"},
        {"steps", stepList(), "The list of steps", true},
    });
    return shape;
}

const Shape& groupShape() {
    static const Shape shape =
        record({{"say", text(), "What the group's steps do", true}, {"steps", stepList(), "", true}});
    return shape;
}

class Reader {
public:
    Test read(const json::value& value) {
        if (const auto* object = value.if_object(); object && numberAt(*object, "version") > testFileVersion)
            throw ShapeError("/version", "this test has version " + compactJson(object->at("version")) +
                                             ", and this Reprise reads up to version " +
                                             std::to_string(testFileVersion) + ". Upgrade Reprise.");
        const json::object file = conform(value, fileShape()).as_object();
        inSteps_ = true;
        readSteps(arrayAt(file, "steps"), "/steps", {});
        test_.entries.back().leavesDialog = flagAt(file, "endsInDialog");
        for (const auto& member : file)
            if (member.key() != "version" && member.key() != "steps" && member.key() != "endsInDialog")
                test_.header[member.key()] = member.value();
        return std::move(test_);
    }

    std::string place() const {
        return inSteps_ ? "step " + std::to_string(test_.entries.size() + 1) + ": " : "";
    }

private:
    void readSteps(const json::array& steps, const std::string& listPointer,
                   const std::vector<Group>& groups) {
        for (std::size_t index = 0; index < steps.size(); ++index) {
            const std::string pointer = listPointer + "/" + std::to_string(index);
            if (steps[index].as_object().contains("steps")) {
                const json::object group = conform(steps[index], groupShape(), pointer).as_object();
                std::vector<Group> inner = groups;
                inner.push_back({--lastGroup_, textAt(group, "say")});
                readSteps(arrayAt(group, "steps"), pointer + "/steps", inner);
            } else {
                json::object step = conform(steps[index], stepShape(), pointer).as_object();
                requireDurable(step, pointer);
                test_.entries.push_back({std::move(step), {}, groups});
            }
        }
    }

    Test test_;
    // Counts down, because groups made by edits take their revision as id.
    std::int64_t lastGroup_ = 0;
    bool inSteps_ = false;
};

json::array nest(std::span<const Entry> entries, std::size_t depth) {
    json::array steps;
    while (!entries.empty()) {
        const Entry& first = entries.front();
        std::size_t count = 1;
        if (first.groups.size() <= depth) {
            steps.push_back(first.step);
        } else {
            while (count < entries.size() && entries[count].groups.size() > depth &&
                   entries[count].groups[depth] == first.groups[depth])
                ++count;
            steps.push_back(json::object{{"say", first.groups[depth].say},
                                         {"steps", nest(entries.first(count), depth + 1)}});
        }
        entries = entries.subspan(count);
    }
    return steps;
}

json::object reference(const std::string& name) {
    return {{"$ref", "#/$defs/" + name}};
}

} // namespace

Test readTestFile(std::string_view bytes, const std::string& fileName) {
    const JsonSource source(bytes, fileName);
    Reader reader;
    try {
        return reader.read(source.value());
    } catch (const ShapeError& error) {
        throw badInput(fileName + ":" + std::to_string(source.lineOf(error.pointer())) + ": " +
                       reader.place() + error.what());
    }
}

Test readTest(const json::value& value) {
    Reader reader;
    try {
        return reader.read(value);
    } catch (const ShapeError& error) {
        throw badInput(reader.place() + error.what());
    }
}

std::string writeTestFile(const Test& test) {
    json::object members = test.header;
    members["version"] = testFileVersion;
    if (!test.entries.empty() && test.entries.back().leavesDialog)
        members["endsInDialog"] = true;
    members["steps"] = nest(test.entries, 0);
    return prettyJson(conform(members, fileShape()));
}

json::object testFileSchema() {
    const auto refer = [](const Shape& shape) -> json::value {
        return shape.name == "destination" ? json::value() : reference(shape.name);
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
