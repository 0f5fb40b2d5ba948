#include "engine/mcp/tool_list.h"

#include "engine/leases/resources.h"
#include "engine/mcp/lean_tools.h"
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
    "browser or anything else. Every tool takes a `_key`: a call that is sent again with the same one acts "
    "once.";

constexpr const char* leanInstructions =
    "Reprise drives a Qt desktop app and records what you do as a test. Look with `snapshot`, and send steps "
    "with their checks to `act`. Never sleep: steps wait. `pending` is a dialog that waits for answer or "
    "choose_file. Then `prove`, and `call` export_recorded_test with a name. A call that is resent with its "
    "`_key` acts once.";

bool isLeanOnly(ToolList list, const std::string& name) {
    return list == ToolList::Lean && isLeanTool(name);
}

} // namespace

std::string instructionsFor(ToolList list) {
    return (list == ToolList::Lean ? leanInstructions : fullInstructions) + declaredResourcesNote();
}

json::array listedTools(ToolList list) {
    if (list == ToolList::Lean)
        return leanTools();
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
        return callLeanTool(name, arguments, callFull);
    } catch (const Refusal& refusal) {
        return errorResult(refusal.reason(), refusal.what());
    }
}

} // namespace reprise
