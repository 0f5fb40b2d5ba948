#include "engine/tools/toolbox.h"

#include "engine/tools/null_arguments.h"
#include "engine/tools/resource_tools.h"

namespace reprise {
namespace {

using ToolRunner = std::function<Reply(const Caller&, const json::value&)>;

/// Leaves the arguments as they fit the tool's schema. Throws Refusal.
CallOptions readCall(const Tool& tool, json::value& arguments) {
    dropNullArguments(tool.name, arguments);
    requireFits(arguments, argumentsSchemaOf(tool));
    return fromJson<CallOptions>(arguments);
}

Reply runOncePerKey(KeyedCalls& keyedCalls, const Tool& tool, const CallOptions& options,
                    const Caller& caller, const json::value& arguments, const ToolRunner& run) {
    json::value own = arguments;
    own.as_object().erase(leaseArgument);
    own.as_object().erase(keyArgument);
    const auto act = [&] { return run(caller, own); };
    // Some clients fill in every text that they do not use with an empty one.
    if (tool.readOnly || !options.key || options.key->empty())
        return act();
    return keyedCalls.once(*options.key, {tool.name, arguments}, caller.cancelled, act);
}

} // namespace

Reply Toolbox::call(Caller caller, const std::string& name, json::value arguments) const {
    const Tool& tool = toolNamed(name);
    const CallOptions options = readCall(tool, arguments);
    caller.lease = options.lease.value_or(caller.lease);
    const auto visit = turns_.visit(caller);
    return runOncePerKey(keyedCalls_, tool, options, caller, arguments, handlers_.at(name));
}

Reply callToolWithoutHost(const Caller& caller, const std::string& name, json::value arguments) {
    // With no host, only this process can remember a key.
    static KeyedCalls keyedCalls;
    EventLog log;
    Resources resources(log);
    const Tool& tool = toolNamed(name);
    const CallOptions options = readCall(tool, arguments);
    for (const auto& definition : ResourceTools::definitions())
        if (definition.tool.name == name)
            return runOncePerKey(keyedCalls, tool, options, caller, arguments,
                                 std::bind_front(definition.run, ResourceTools{resources}));
    throw unsupported("the tool " + name + " needs a running host.");
}

} // namespace reprise
