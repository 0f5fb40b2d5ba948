#include "engine/tools/tool.h"

namespace reprise {
namespace {

using Run = json::object (*)(Resources&, const Cancelled&, const json::object&);

json::object list(Resources& resources, const Cancelled& /*cancelled*/, const json::object& /*arguments*/) {
    return {{"resources", resources.list()}};
}

json::object operate(Resources& resources, const Cancelled& cancelled, const json::object& arguments) {
    const std::string op = textAt(arguments, "op");
    const std::string name = textAt(arguments, "name");
    const std::string owner = textAt(arguments, "owner");
    if (op == "status")
        return resources.status(name, owner);
    requireName(owner, "an 'owner'");
    const Claim claim{owner, owner, numberAt(arguments, "ttlMs", usualLeaseMs)};
    if (op == "acquire")
        return resources.acquire(
            name, claim,
            std::chrono::milliseconds(std::min(numberAt(arguments, "waitMs", longestWaitMs), longestWaitMs)),
            cancelled);
    return op == "extend"    ? resources.extend(name, claim)
           : op == "release" ? resources.release(name, claim)
                             : resources.leave(name, claim);
}

Tool withoutApp(const std::string& name, const std::string& about, Shape arguments, bool readOnly, Run run) {
    return {name,
            about,
            std::move(arguments),
            readOnly,
            [run](Session& session, const Caller& caller, const json::object& given) -> Reply {
                return run(session.resources, caller.cancelled, given);
            },
            run};
}

} // namespace

std::vector<Tool> resourceTools() {
    using namespace shapes;
    return {withoutApp("list_resources", "What this machine's agents share, with holders and lines.",
                       record({}), true, list),
            withoutApp("resource",
                       "Take turns on a shared resource; any name works. acquire waits up to 45 s, first "
                       "come first served, and keeps "
                       "your place if not granted. extend, release, leave (the line), status.",
                       record({{"op", oneOf({"acquire", "extend", "release", "leave", "status"}), "", true},
                               {"name", text(), "", true},
                               {"owner", text(), "Your own name, the same in every call"},
                               {"ttlMs", integer(1, INT64_MAX), "Default 30 minutes; at most 4 hours"},
                               {"waitMs", integer()}}),
                       false, operate)};
}

} // namespace reprise
