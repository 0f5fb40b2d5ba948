#include "engine/mcp/tool_list.h"
#include "engine/tools/null_arguments.h"
#include "engine/tools/reply_summaries.h"
#include "engine/tools/tool.h"
#include "formats/base/pattern.h"
#include "formats/base/text.h"
#include "formats/files/test_file.h"
#include "tests/support/sandbox.h"

#include <set>

using namespace reprise;
using namespace reprise::testing;

namespace {

void checkPortable(const json::object& schema, const std::string& place) {
    INFO(place, " is ", compactJson(schema));
    if (schema.contains("anyOf")) {
        CHECK(schema.size() == 1);
        for (const json::value& alternative : arrayAt(schema, "anyOf")) {
            CHECK(alternative.as_object().contains("type"));
            checkPortable(alternative.as_object(), place);
        }
        return;
    }
    const std::map<std::string, std::set<std::string>> keywordsOfType{
        {"string", {"enum"}}, {"integer", {}},      {"number", {}},
        {"boolean", {}},      {"array", {"items"}}, {"object", {"properties", "required"}}};
    const std::string type = textAt(schema, "type");
    REQUIRE(keywordsOfType.contains(type));
    for (const auto& keyword : schema)
        CHECK((keyword.key() == "type" || keyword.key() == "description" ||
               keywordsOfType.at(type).contains(keyword.key())));
    if (type == "array")
        checkPortable(objectAt(schema, "items"), place + "[]");
    for (const json::value& word : arrayAt(schema, "enum"))
        CHECK(!word.as_string().empty());
    for (const std::string& name : textsAt(schema, "required"))
        CHECK(objectAt(schema, "properties").contains(name));
    for (const auto& property : objectAt(schema, "properties")) {
        CHECK(Pattern("^[A-Za-z_][A-Za-z0-9_]{0,63}$").find(property.key()));
        checkPortable(property.value().as_object(), place + "." + std::string(property.key()));
    }
}

/// The kinds of value that a client may send if it obeys this schema.
unsigned kindsOffered(const json::object& schema) {
    const std::map<std::string, unsigned> kindOfType{{"string", Schema::Text},   {"integer", Schema::Integer},
                                                     {"number", Schema::Number}, {"boolean", Schema::Flag},
                                                     {"array", Schema::List},    {"object", Schema::Object}};
    unsigned kinds = schema.contains("type") ? kindOfType.at(textAt(schema, "type")) : 0;
    for (const json::value& alternative : arrayAt(schema, "anyOf"))
        kinds |= kindsOffered(alternative.as_object());
    return kinds;
}

void checkOffersAll(const json::object& offered, const Schema& taken, const std::string& place) {
    for (const Field& field : taken.fields) {
        INFO(place, " ", field.name);
        if (field.name != keyArgument)
            CHECK(kindsOffered(objectAt(objectAt(offered, "properties"), field.name)) == field.schema->kinds);
    }
}

/// The lean list in front of a full one that only notes what it is asked.
struct LeanList {
    std::string asked;

    ToolResult call(const std::string& tool, const json::object& arguments) {
        requireCallable(ToolList::Lean, tool);
        return callListed(ToolList::Lean, tool, arguments,
                          [&](const std::string& name, const json::object& given) {
                              asked = name + " " + compactJson(given);
                              return successResult("{}");
                          });
    }
    std::string help(const std::string& topic) { return call("help", {{"topic", topic}}).text(); }
};

std::string withoutNulls(const std::string& tool, const std::string& arguments) {
    json::value given = parseJson(arguments);
    dropNullArguments(tool, given);
    return compactJson(given);
}

/// The names of the fields whose own members the user names.
void collectMaps(const json::value& schema, const std::string& name, std::set<std::string>& names) {
    if (!schema.is_object())
        return;
    if (!objectAt(schema.get_object(), "additionalProperties").empty())
        names.insert(name);
    for (const auto& member : schema.get_object())
        collectMaps(member.value(), member.key() == "items" ? name : std::string(member.key()), names);
}

} // namespace

TEST_SUITE("core") {

    TEST_CASE("every schema of both lists keeps to what Claude, OpenAI and Gemini all take") {
        for (const ToolList list : {ToolList::Full, ToolList::Lean}) {
            REQUIRE(listedTools(list).size() >= 5);
            for (const json::value& tool : listedTools(list)) {
                const std::string name = textAt(tool.as_object(), "name");
                const json::object& schema = objectAt(tool.as_object(), "inputSchema");
                CHECK(Pattern("^[a-z_]{1,64}$").find(name));
                CHECK(textAt(schema, "type") == "object");
                CHECK(!objectAt(schema, "properties").empty());
                checkPortable(schema, name);
            }
        }
    }

    TEST_CASE("the full list offers every type of every argument") {
        for (const Tool& tool : tools())
            checkOffersAll(objectAt(describeTool(tool), "inputSchema"), argumentsSchemaOf(tool), tool.name);
        checkOffersAll(
            describeTool(toolNamed("click")).at("inputSchema").at("properties").at("target").as_object(),
            schemaOf<Target>(), "target");
    }

    TEST_CASE("the lists stay within their sizes") {
        const auto bytesOf = [](ToolList list) { return compactJson(listedTools(list)).size(); };
        CHECK(bytesOf(ToolList::Full) < 20'000);
        CHECK(bytesOf(ToolList::Lean) + instructionsFor(ToolList::Lean).size() < 8'000);
    }

    TEST_CASE("annotations tell which tools only read, and which destroy nothing") {
        const auto annotations = [](const char* name, bool inFull) {
            return member(describeTool(toolNamed(name), inFull), "annotations");
        };
        CHECK(annotations("snapshot", false) == R"({"readOnlyHint":true})");
        CHECK(annotations("inspect", false) == R"({"destructiveHint":false})");
        CHECK(annotations("click", false).empty());
        CHECK(annotations("click", true) == R"({"readOnlyHint":false,"destructiveHint":true})");
    }

    TEST_CASE_FIXTURE(LeanList, "the lean list names, explains and reaches every tool with every argument") {
        const std::string list = compactJson(listedTools(ToolList::Lean));
        const std::string index = "\n" + call("help", {}).text();
        for (const Tool& tool : tools()) {
            INFO(tool.name);
            CHECK(Pattern("\\b" + tool.name + "\\b").find(list));
            CHECK(index == Has("\n" + tool.name + ": " + tool.about));
            json::object arguments;
            for (const Field& field : argumentsSchemaOf(tool).fields) {
                CHECK(help(tool.name) == Has('"' + std::string(field.name) + "\":{"));
                CHECK(help(tool.name) == Has(replaced(std::string(field.about), "\"", "\\\"")));
                arguments[field.name] = nullptr;
            }
            for (const json::value& form : {json::value(arguments), json::value(compactJson(arguments))}) {
                asked.clear();
                call("call", {{"tool", tool.name}, {"arguments", form}});
                CHECK(asked == tool.name + " " + compactJson(arguments));
            }
        }
    }

    TEST_CASE_FIXTURE(LeanList, "the lean list explains every field of every step, and of a target") {
        for (const StepSchemas& step : stepSchemas())
            for (const Field& field : step.step.fields)
                if (field.name != "action")
                    CHECK(help(step.kind.name) + help("step") == Has('"' + std::string(field.name) + "\":{"));
        for (const Field& field : schemaOf<Target>().fields)
            CHECK(help("target") == Has('"' + std::string(field.name) + "\":{"));
        CHECK(help("settings") == Has("knownFailure"));
    }

    TEST_CASE_FIXTURE(LeanList,
                      "the lean tools pass a lease and a key on, and refuse bad input with advice") {
        call("call", parse(R"({"tool":"restart","arguments":null,"_lease":"t","_key":"k"})"));
        CHECK(asked == R"(restart {"_lease":"t","_key":"k"})");
        call("prove", parse(R"({"accept":[2],"_key":"k"})"));
        CHECK(asked == R"(recording {"accept":[2],"_key":"k","op":"prove"})");
        asked.clear();
        CHECK(help("clik") == Has("Did you mean 'click'?"));
        CHECK(call("call", {{"tool", "sesion"}}).text() == Has("Did you mean 'session'?"));
        CHECK(call("call", {{"tool", "read"}, {"arguments", "[]"}}).text() == Has("must be an object"));
        CHECK(call("call", {{"tool", "read"}, {"arguments", "{"}}).isError);
        CHECK(asked.empty());
        CHECK_THROWS_AS(requireCallable(ToolList::Full, "act"), Refusal);
    }

    TEST_CASE("the summary of a batch keeps every warning, and what led to a failure") {
        CHECK(summaryOfBatch(parse(R"({"passed":false,"step":4,"reason":"NOT_FOUND","message":"no","results":[
            {"passed":true,"n":1,"ms":2,"changed":["+ dialog"],"pending":{},"warnings":["w"],"recorded":{"fragile":true}},
            {"passed":true,"n":"1.1","warnings":["w"],"future":1},
            {"passed":true,"n":2,"changed":["- dialog","~ a","- b","- c"],"warnings":["x"]},
            {"passed":false,"reason":"NOT_FOUND","message":"no"}]})")) ==
              R"(ok n=1 fragile {"warnings":["w"]}
ok n="1.1" same warnings {"future":1}
ok n=2 {"warnings":["x"]}
- dialog
~ a
- 2 more
FAILED step 4 of this call {"reason":"NOT_FOUND","message":"no"})");
    }

    TEST_CASE("the summary of a proof gives its verdict and each proposal") {
        CHECK(summaryOfProof(parse(R"({"proved":true,"passed":true,"runs":9,"rev":3,
            "unnoticed":[{"step":2,"sentence":"Click"}],"proposals":[
            {"n":1,"step":2,"sentence":"Check that a is shown","check":{},"accepted":true},
            {"n":2,"step":2,"sentence":"Check that b is shown","check":{}}]})")) ==
              "proved {\"rev\":3}\nunnoticed step 2: Click\nchecks proposed after step 2:\n1 (accepted) a is "
              "shown\n2 b is shown");
        CHECK(summaryOfProof(parse(R"({"proved":false,"passed":false,"message":"differs","step":1})")) ==
              R"(NOT PROVED {"message":"differs","step":1})");
    }

    TEST_CASE("a null counts as absent at any depth, but not where it removes a field") {
        CHECK(
            withoutNulls(
                "batch",
                R"({"_key":null,"steps":[{"say":null,"action":"click","target":{"row":null,"id":"a"},"checks":[{"text":null}]}]})") ==
            R"({"steps":[{"action":"click","target":{"id":"a"},"checks":[{}]}]})");
        const std::string changes = R"(,"say":null,"step":{"timeout":null,"target":{"id":"a","name":null}}})";
        CHECK(withoutNulls("recording", R"({"op":"edit")" + changes) ==
              R"({"op":"edit","step":{"timeout":null,"target":{"id":"a"}}})");
        CHECK(withoutNulls("recording", R"({"op":"insert")" + changes) ==
              R"({"op":"insert","step":{"target":{"id":"a"}}})");
    }

    TEST_CASE("a null among the user's own data is never dropped") {
        std::set<std::string> maps;
        collectMaps(testFileSchema(), "", maps);
        for (const Tool& tool : tools())
            collectMaps(describeTool(tool, true), "", maps);
        // Reprise itself names these.
        maps.erase("fingerprints");
        CHECK(maps.contains("row"));
        for (const std::string& name : maps) {
            const std::string arguments = "{\"" + name + R"(":{"a":null}})";
            CHECK(withoutNulls("expect", arguments) == arguments);
        }
    }
}
