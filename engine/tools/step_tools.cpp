#include "engine/tools/tool.h"
#include "formats/steps/step.h"

namespace reprise {
namespace {

Reply runStep(Session& session, const Caller& caller, const json::object& step) {
    // A check only looks, so it may wait while others act.
    if (!step.contains("action"))
        return session.perform(caller, step);
    const auto turn = session.turns.take(caller, textAt(step, "action"), false);
    return session.perform(caller, step);
}

Reply batch(Session& session, const Caller& caller, const json::object& arguments) {
    const auto& steps = arrayAt(arguments, "steps");
    for (const auto& step : steps)
        session.steps.requireRunnable(step.as_object());
    const auto turn = session.turns.take(caller, "batch", false);
    json::object outcome{{"passed", true}};
    json::array results;
    for (const auto& step : steps) {
        json::object result;
        try {
            if (caller.cancelled && caller.cancelled())
                throw Refusal("CANCELLED", "the caller gave up");
            result = session.perform(caller, step.as_object());
        } catch (const Refusal& refusal) {
            // The steps before it have happened, and the caller must hear of them.
            if (results.empty())
                throw;
            result = {{"passed", false}, {"reason", refusal.reason()}, {"message", refusal.what()}};
        }
        results.push_back(result);
        if (!flagAt(result, "passed")) {
            outcome = {{"passed", false},
                       {"step", results.size()},
                       {"reason", result.at("reason")},
                       {"message", result.at("message")}};
            break;
        }
    }
    outcome["results"] = std::move(results);
    return outcome;
}

} // namespace

std::vector<Tool> stepTools() {
    using namespace shapes;
    std::vector<Tool> list;
    for (const auto& action : actions()) {
        if (!action.isTool)
            continue;
        list.push_back({action.name, action.about, action.arguments, false,
                        [name = action.name](Session& session, const Caller& caller, json::object step) {
                            step["action"] = name;
                            return runStep(session, caller, conformStep(step));
                        }});
    }
    const std::string stepHelp =
        "{\"action\":TOOL, …its arguments}, with optional \"checks\":[expect arguments]";
    list.push_back({"do_action", "Run one step with its checks.",
                    record({{"action", stepShape(), stepHelp, true}}), false,
                    [](Session& session, const Caller& caller, const json::object& arguments) {
                        return runStep(session, caller, objectAt(arguments, "action"));
                    }});
    list.push_back({"batch", "Run steps in order as one turn, stopping at the first failure.",
                    record({{"steps", listOf(stepShape(), 1), "Each as in do_action", true}}), false, batch});
    return list;
}

} // namespace reprise
