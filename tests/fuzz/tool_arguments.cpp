#include "engine/log/recording.h"
#include "engine/run/secrets.h"
#include "engine/tools/recording_edits.h"
#include "engine/tools/tool.h"
#include "formats/steps/sentence.h"
#include "formats/steps/step.h"
#include "tests/fuzz/fuzz.h"

using namespace reprise;

/// The input is a tool's name, a space, and its arguments.
void fuzz(std::string_view input) {
    const std::string name(input.substr(0, input.find(' ')));
    const Tool& tool = toolNamed(name);
    json::object arguments = conform(parseJson(input.substr(tool.name.size())), tool.arguments).as_object();
    if (tool.name == "recording") {
        Secrets secrets("users.json");
        Recording recording{.entries = std::vector(3, Entry{{{"action", "press"}, {"keys", "A"}}})};
        apply(recording, {.change = editFor(arguments, recording, "agent", secrets)});
    } else {
        arguments["action"] = tool.name;
        describeStep(conformStep(arguments));
    }
}
