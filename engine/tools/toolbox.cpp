#include "engine/tools/toolbox.h"

#include "engine/tools/resource_tools.h"

namespace reprise {

Reply Toolbox::call(Caller caller, const std::string& name, json::value arguments) const {
    requireFits(arguments, argumentsSchemaOf(toolNamed(name)));
    // The token belongs to the call, and is no field of the tool's own arguments.
    if (const json::value* token = arguments.as_object().if_contains(leaseArgument))
        caller.lease = fromJson<std::string>(*token);
    arguments.as_object().erase(leaseArgument);
    const auto visit = turns_.visit(caller);
    return handlers_.at(name)(caller, arguments);
}

Reply callToolWithoutHost(const Caller& caller, const std::string& name, const json::value& arguments) {
    EventLog log;
    Resources resources(log);
    requireFits(arguments, argumentsSchemaOf(toolNamed(name)));
    for (const auto& definition : ResourceTools::definitions())
        if (definition.tool.name == name)
            return definition.run({resources}, caller, arguments);
    throw unsupported("the tool " + name + " needs a running host.");
}

} // namespace reprise
