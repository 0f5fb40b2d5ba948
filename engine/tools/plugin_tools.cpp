#include "engine/tools/tool.h"

#include "formats/text.h"

namespace reprise {
namespace {

Reply vocabulary(Session& session, const Caller& /*caller*/, const json::object& arguments) {
    if (textAt(arguments, "op") == "describe" && !arguments.contains("step"))
        throw badInput("missing field 'step': the name of the one to describe.");
    if (!arguments.contains("step"))
        return session.steps.vocabulary.list();
    const DomainStep definition = session.steps.vocabulary.named(textAt(arguments, "step"));
    json::object description = describeDomainStep(definition);
    if (definition.plugin.empty())
        description["steps"] = definition.steps;
    return description;
}

json::object hookOf(const json::object& plugin, const std::string& method) {
    std::vector<std::string> known;
    for (const auto& hook : arrayAt(plugin, "hooks")) {
        known.push_back(textAt(hook.as_object(), "method"));
        if (known.back() == method)
            return hook.as_object();
    }
    throw badInput("the plugin " + inQuotes(textAt(plugin, "name")) + " declares no hook " +
                   inQuotes(clipped(method, 60)) + ". " + suggestion(method, known));
}

json::object byName(const json::object& types, const json::object& arguments) {
    json::object values = objectAt(arguments, "args");
    const json::array& inOrder = arrayAt(arguments, "args");
    if (inOrder.size() > types.size())
        throw badInput("the hook takes " + counted(types.size(), "argument") + ".");
    for (std::size_t at = 0; at < inOrder.size(); ++at)
        values[types.begin()[at].key()] = inOrder[at];
    return values;
}

Reply callHook(Session& session, const Caller& caller, const json::object& arguments) {
    const std::string plugin = textAt(arguments, "plugin");
    const std::string method = textAt(arguments, "method");
    const json::object types =
        objectAt(hookOf(session.steps.vocabulary.readyPlugin(plugin), method), "params");
    const json::object values =
        bindParameters(types, byName(types, arguments), "the hook " + inQuotes(method));
    const auto turn = session.turns.take(caller, "plugin_call", false);
    json::object result =
        session.steps.ask({"plugin_call",
                           {{"plugin", plugin}, {"method", method}, {"params", values}},
                           std::chrono::milliseconds(numberAt(arguments, "timeout", defaultTimeoutMs)),
                           false,
                           caller.cancelled});
    // Without its arguments, which may be anything.
    session.journal.append(caller.actor,
                           events::Noted{"plugin_call",
                                         {{"plugin", plugin},
                                          {"method", method},
                                          {"result", json::object{{"passed", flagAt(result, "passed")},
                                                                  {"message", textAt(result, "message")}}}}});
    return result;
}

} // namespace

std::vector<Tool> pluginTools() {
    using namespace shapes;
    const Shape value = either(either(text(), number()), flag());
    return {{"vocabulary",
             "List the app's domain steps and plugin hooks. Run a step with do_action "
             "{\"action\":\"do\",\"step\",\"params\"}.",
             record({{"op", oneOf({"list", "describe"})}, {"step", text()}}), true, vocabulary},
            {"plugin_call", "Call a hook that a plugin declares. It is not recorded.",
             record({{"plugin", text(), "", true},
                     {"method", text(), "", true},
                     {"args", either(mapOf(value), listOf(value))},
                     {"timeout", integer(0, longestWaitMs)}}),
             false, callHook}};
}

} // namespace reprise
