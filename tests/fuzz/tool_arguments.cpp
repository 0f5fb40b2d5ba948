#include "engine/tools/recording_edits.h"
#include "engine/tools/tool.h"
#include "tests/fuzz/fuzz.h"

using namespace reprise;

/// The input is a tool's name, a space, and its arguments.
void fuzz(std::string_view input) {
    const std::string name(input.substr(0, input.find(' ')));
    const Tool& tool = toolNamed(name);
    const json::value arguments = parseJson(input.substr(tool.name.size()));
    requireFits(arguments, argumentsSchemaOf(tool));
    for (const StepSchemas& schemas : stepSchemas())
        if (schemas.kind.name == name)
            describeStep(parseStepArguments(schemas, arguments.as_object()));
    if (name != "recording")
        return;
    Secrets secrets("users.json");
    Recording recording{.entries = std::vector(3, Entry{{steps::Press{"A"}}})};
    const auto edit = [&]<class Op>(const Op& op) {
        if constexpr (std::is_convertible_v<Op, StepEdit>)
            apply(recording, {.change = changeFor(op, recording, Actor::Agent, secrets)});
    };
    std::visit(edit, recording_op::decode(arguments));
}
