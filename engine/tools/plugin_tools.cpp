#include "engine/tools/plugin_tools.h"

#include "formats/base/text.h"

namespace reprise {
namespace {

struct VocabularyArguments {
    enum class Op { List, Describe };
    BOOST_DESCRIBE_NESTED_ENUM(Op, List, Describe)

    std::optional<Op> op;
    std::optional<std::string> step;

    static void fields(auto& self, auto& field) {
        field("op", self.op);
        field("step", self.step);
    }
};

struct HookArguments {
    std::string plugin;
    std::string method;
    /// By name, or in the order in which the hook declares them.
    std::variant<Parameters, std::vector<ParameterValue>> args;
    std::optional<std::chrono::milliseconds> timeout;

    static void fields(auto& self, auto& field) {
        field("plugin", self.plugin);
        field("method", self.method);
        field("args", self.args, unlessEmpty);
        field("timeout", self.timeout, waitField);
    }
};

struct HookReply {
    StepResult outcome;
    std::optional<wire::HookResult> returned;

    static void fields(auto& self, auto& field) {
        field(flattened, self.outcome);
        field(flattened, self.returned);
    }
};

Reply describeVocabulary(const PluginTools& tools, const Caller& /*caller*/,
                         const VocabularyArguments& arguments) {
    if (arguments.op == VocabularyArguments::Op::Describe && !arguments.step)
        throw badInput("missing field 'step': the name of the one to describe.");
    if (!arguments.step)
        return replyOf(tools.steps.vocabulary().list());
    const DomainStep definition = tools.steps.vocabulary().named(*arguments.step);
    DomainStepInfo description = describeDomainStep(definition);
    if (definition.plugin.empty())
        description.steps = definition.steps;
    return replyOf(description);
}

ParameterTypes hookParameters(const PluginInfo& plugin, const std::string& method) {
    Strings known;
    for (const PluginHookInfo& hook : plugin.hooks) {
        if (hook.method == method)
            return hook.params;
        known.push_back(hook.method);
    }
    throw badInput("the plugin " + inQuotes(plugin.name) + " declares no hook " +
                   inQuotes(clipped(method, 60)) + ". " + suggestion(method, known));
}

Parameters valuesByName(const ParameterTypes& types, const HookArguments& arguments) {
    if (const auto* byName = std::get_if<Parameters>(&arguments.args))
        return *byName;
    const auto& inOrder = std::get<std::vector<ParameterValue>>(arguments.args);
    if (inOrder.size() > types.size())
        throw badInput("the hook takes " + counted(types.size(), "argument") + ".");
    const Strings names = types.names();
    Parameters values;
    for (std::size_t at = 0; at < inOrder.size(); ++at)
        values[names[at]] = inOrder[at];
    return values;
}

HookReply callHook(const PluginTools& tools, const Caller& caller, const HookArguments& arguments) {
    const ParameterTypes types =
        hookParameters(tools.steps.vocabulary().readyPlugin(arguments.plugin), arguments.method);
    const wire::CallHook call{
        arguments.plugin, arguments.method,
        bindParameters(types, valuesByName(types, arguments), "the hook " + inQuotes(arguments.method))};
    const auto turn = tools.turns.take(caller, "plugin_call", false);
    tools.journal.requireWritable();
    const AppResponse response =
        tools.steps.request({call, arguments.timeout.value_or(defaultTimeout)}, caller.cancelled);
    HookReply reply{response.result};
    if (const auto fault = tools.journal.note(
            caller.actor, events::HookCalled{call.plugin, call.method, response.result.brief()}))
        failAsUnlogged(reply.outcome, *fault, response.delivered || response.result.passed);
    if (const auto* returned = response.readingAs<wire::HookResult>())
        reply.returned = *returned;
    return reply;
}

} // namespace

const ToolDefinitions<PluginTools>& PluginTools::definitions() {
    static const ToolDefinitions<PluginTools> all{
        defineTool({.name = "vocabulary",
                    .about = "Domain steps and plugin hooks. Run a step with do_action "
                             R"({"action":"do","step","params"}.)",
                    .readOnly = true},
                   describeVocabulary),
        defineTool({"plugin_call", "Call a plugin's hook, unrecorded."}, callHook)};
    return all;
}

} // namespace reprise
