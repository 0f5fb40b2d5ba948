#include "formats/files/test_file.h"

#include "formats/codec/json_source.h"
#include "formats/files/cases.h"
#include "formats/files/project_commands_json.h"
#include "formats/files/step_list.h"
#include "formats/files/version.h"

#include <filesystem>

namespace reprise {
namespace {

struct TestFile {
    std::int64_t version = testFileVersion;
    TestHeader header;
    bool endsInDialog = false;
    WrittenSteps steps;
    Fingerprints fingerprints;

    static void fields(auto& self, auto& field) {
        field("$schema", self.header.schema);
        field("version", self.version,
              {.about = "The format's version: 2, or 1 for verdicts that are less strict",
               .least = 1,
               .most = testFileVersion});
        TestHeader::fieldsAfterVersion(self.header, field);
        field("endsInDialog", self.endsInDialog,
              {.about = "A dialog is meant to be open when the test ends", .optional = true});
        field("steps", self.steps, {.about = "The list of steps"});
        field("fingerprints", self.fingerprints,
              {.about = "Written by Reprise. They only help to repair targets, never to pass",
               .optional = true});
    }
};

json::value referenceTo(const std::string& name) {
    return taggedWith("$ref", json::value("#/$defs/" + name));
}

void requireReason(const std::optional<std::string>& reason, const std::string& field) {
    if (reason && reason->find_first_not_of(" \t\r\n") == std::string::npos)
        throw SchemaError("/" + field, "'" + field + "' needs a reason. Say why, or take the field out.");
}

} // namespace

std::string testNameOf(const TestHeader& header, const std::string& file, const char* ifUnnamed) {
    const std::string name = header.name.value_or(
        file.empty() ? ifUnnamed : validUtf8(std::filesystem::path(file).stem().string()));
    const std::string sole = soleCaseOf(header);
    return sole.empty() ? name : name + "[" + sole + "]";
}

Strings pluginsNeededBy(const TestHeader& header, std::span<const Entry> entries) {
    Strings names = header.requiredPlugins;
    for (const auto& entry : entries)
        for (const auto& name : entry.plugins)
            if (entry.step.is<steps::Do>() && std::ranges::find(names, name) == names.end())
                names.push_back(name);
    return names;
}

Test readTest(const json::value& value) {
    if (const auto version = formatVersionOf(value); version > testFileVersion)
        throw SchemaError("/version", "this test has version " + std::to_string(version) +
                                          ", and this Reprise reads up to version " +
                                          std::to_string(testFileVersion) + ". Upgrade Reprise.");
    refuseProjectCommandsIn(value);
    auto file = parseAs<TestFile>(value);
    file.header.version = file.version;
    // A long test's steps should not be in memory three times.
    file.steps = {};
    Test test{std::move(file.header), readSteps(value.at("steps").as_array())};
    test.entries.edit().back().leavesDialog = file.endsInDialog;
    shareOutFingerprints(test.entries.edit(), file.fingerprints);
    requireReason(test.header.skip, "skip");
    requireReason(test.header.knownFailure, "knownFailure");
    requireUsableCases(test, value);
    return test;
}

Test readTestFile(std::string_view bytes, const std::string& fileName) {
    return JsonSource(bytes, fileName).readWith(readTest);
}

std::string writeTestFile(const Test& test) {
    TestFile file{.version = test.header.version.value_or(testFileVersion),
                  .header = test.header,
                  .endsInDialog = test.endsInDialog(),
                  .steps = writeSteps(test.entries),
                  .fingerprints = fingerprintsOf(test.entries)};
    file.header.requiredPlugins = pluginsNeededBy(test.header, test.entries);
    const json::value written = toJsonValue(file);
    requireFits(written, schemaOf<TestFile>());
    return prettyJson(written);
}

json::value testFileSchema() {
    const auto refer = [](const Schema& schema) {
        return schema.name == "destination" || schema.name == "mask" ? json::value()
                                                                     : referenceTo(schema.name);
    };
    json::object definitions{{"target", jsonSchema(schemaOf<Target>(), refer)},
                             {"check", jsonSchema(schemaOf<Check>(), refer)},
                             {"rule", jsonSchema(schemas::oneOf(enumNames<StrictRule>()), refer)},
                             {"group", jsonSchema(schemaOf<WrittenGroup>(), refer)},
                             {"checksOnly", jsonSchema(checksOnlySchema(), refer)}};
    definitions["checksOnly"].as_object()["required"] = toJsonValue(Strings{"checks"});
    json::array kinds{referenceTo("group"), referenceTo("checksOnly")};
    for (const auto& each : stepSchemas()) {
        const std::string name = std::string(each.kind.name) + "Step";
        definitions[name] = jsonSchema(each.step, refer);
        definitions[name].as_object()["description"] = each.kind.about;
        kinds.push_back(referenceTo(name));
    }
    definitions["stepOrGroup"] = taggedWith("anyOf", kinds);

    json::object schema{{"$schema", "https://json-schema.org/draft/2020-12/schema"},
                        {"title", "A Reprise test"}};
    for (const auto& member : jsonSchema(schemaOf<TestFile>(), refer))
        schema[member.key()] = member.value();

    schema["$defs"] = std::move(definitions);
    return schema;
}

} // namespace reprise
