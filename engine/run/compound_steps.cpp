// The part of StepRunner that fills in values, and runs the steps that are more than one message to the app.
#include "engine/run/step_runner.h"

#include "formats/steps/sentence.h"
#include "formats/text.h"
#include "formats/wire.h"

#include <algorithm>

namespace reprise {
namespace {

void enter(std::vector<std::string>& trail, const std::string& name) {
    const bool again = std::ranges::find(trail, name) != trail.end();
    trail.push_back(name);
    if (again)
        throw badInput("a domain step cannot use itself: " + joined(trail, " uses ") + ".");
}

json::object missingValue(const std::string& name, const Variables& variables) {
    std::vector<std::string> known;
    for (const auto& variable : variables)
        known.push_back("${" + variable.first + "}");
    // The text may be a password, so the message does not repeat it.
    return wire::failure("NOT_FOUND",
                         "a ${...} in this step has no value, because no step of this run has remembered it",
                         {suggestion("${" + name + "}", known) + " Write $${ for a literal ${."});
}

/// A step that never reached its field may have been about to type a password.
StepOutcome notRun(json::object step, json::object result) {
    for (const char* key : {"text", "params", "say"})
        step.erase(key);
    return {std::move(result), std::move(step)};
}

} // namespace

StepOutcome StepRunner::run(const json::object& step, const Manner& manner, const Within& within) {
    const std::string action = textAt(step, "action");
    if (action == "gap")
        return {wire::failure("NOT_ACTIONABLE", "this gesture could not be recorded. Delete the step, or "
                                                "replace it with steps that do the same"),
                step};
    if ((action == "remember" || action == "do" || action == "login") && step.contains("checks"))
        return runThenCheck(step, manner, within);

    Variables variables = within.parameters;
    variables.merge(values.all());
    for (const auto& name : namesIn(step))
        if (!variables.contains(name))
            return notRun(step, missingValue(name, variables));
    json::object concrete = expandStep(step, variables);
    if (action == "login")
        mergeInto(concrete, loginStep(textAt(concrete, "alias")));
    if (textAt(concrete, "action") == "do")
        return runDomainStep(step, concrete, manner, within);
    if (action == "type")
        concrete["isLogged"] =
            std::ranges::any_of(namesIn({{"text", textAt(step, "text")}}),
                                [&](const std::string& name) { return within.parameters.contains(name); });

    // A link stands for a new value, so one that is known already has not been replaced yet.
    for (const auto& [name, value] : step.contains("recorded") ? values.remembered() : Variables())
        if (name != textAt(step, "name"))
            (concrete.contains("unlike") ? concrete["unlike"].as_array() : concrete["unlike"].emplace_array())
                .emplace_back(value);

    StepOutcome outcome = runOnApp(step, std::move(concrete), manner);
    if (action == "remember" && flagAt(outcome.result, "passed"))
        values.remember(textAt(step, "name"), textAt(outcome.result, "value"));
    return outcome;
}

StepOutcome StepRunner::runThenCheck(const json::object& step, const Manner& manner, const Within& within) {
    json::object action = step;
    action.erase("checks");
    StepOutcome outcome = run(action, manner, within);
    if (!flagAt(outcome.result, "passed"))
        return outcome;
    json::object checks{{"checks", step.at("checks")}};
    if (step.contains("timeout"))
        checks["timeout"] = step.at("timeout");
    const StepOutcome after = run(checks, manner, within);
    const double before = outcome.result.at("ms").to_number<double>();
    outcome.result.erase("pending");
    mergeInto(outcome.result, after.result);
    outcome.result["ms"] =
        before + (after.result.contains("ms") ? after.result.at("ms").to_number<double>() : 0);
    outcome.step["checks"] = after.step.at("checks");
    outcome.recordable = after.recordable;
    mergeInto(outcome.fingerprints, after.fingerprints);
    return outcome;
}

json::object StepRunner::loginStep(const std::string& alias) {
    const std::string password = secrets_.valueOf(alias);
    if (const auto plugin = vocabulary.pluginThatOffers("login"))
        return {{"action", "login"},
                {"plugin", *plugin},
                {"user", secrets_.userOf(alias)},
                {"password", password}};
    const auto definition = vocabulary.find("login");
    if (!definition)
        throw unsupported(
            "nothing says how to log in to this app. Load a plugin that offers a login, or define the "
            "domain step 'login' with the parameters 'user' and 'alias'." +
            vocabulary.failedPlugins());
    json::object params;
    if (definition->params.contains("user"))
        params["user"] = secrets_.userOf(alias);
    if (definition->params.contains("alias"))
        params["alias"] = alias;
    return {{"action", "do"}, {"step", "login"}, {"params", params}};
}

StepOutcome StepRunner::runDomainStep(const json::object& step, const json::object& concrete,
                                      const Manner& manner, const Within& within) {
    if (within.trail.empty())
        requireRunnable(step);
    const DomainStep definition = vocabulary.named(textAt(concrete, "step"));
    const json::object bound = bindParameters(definition.params, objectAt(concrete, "params"),
                                              "the step " + inQuotes(definition.name));
    Manner inner = manner;
    inner.patience = std::chrono::milliseconds(numberAt(step, "timeout", manner.patience.count()));
    StepOutcome outcome = definition.plugin.empty() ? runFile(definition, bound, inner, within)
                                                    : runOnApp(step,
                                                               {{"action", "do"},
                                                                {"plugin", definition.plugin},
                                                                {"step", definition.name},
                                                                {"params", bound}},
                                                               inner);
    if (!definition.plugin.empty())
        outcome.plugins = {definition.plugin};
    if (!outcome.recordable)
        return notRun(step, std::move(outcome.result));
    outcome.step = step;
    if (textAt(step, "action") == "do")
        outcome.step.emplace("say", sentenceWith(definition.sentence, objectAt(step, "params")));
    outcome.step = conformStep(outcome.step);
    return outcome;
}

StepOutcome StepRunner::runFile(const DomainStep& definition, const json::object& bound, const Manner& manner,
                                Within within) {
    const auto start = wire::Clock::now();
    enter(within.trail, definition.name);
    within.parameters.clear();
    for (const auto& parameter : bound)
        within.parameters[parameter.key()] = spelt(parameter.value());
    const Manner::Run runInner = [&](const json::object& inner) -> StepOutcome {
        try {
            if (manner.cancelled && manner.cancelled())
                throw Refusal("CANCELLED", "the caller gave up");
            return run(inner, manner, within);
        } catch (const Refusal& refusal) {
            // The steps before it have happened, so this is a failure and no refusal.
            return {wire::failure(refusal.reason(), refusal.what())};
        }
    };
    StepOutcome whole;
    const std::vector<Entry> entries = stepsOf(definition, bound);
    for (std::size_t at = 0; at < entries.size(); ++at) {
        StepOutcome part = manner.inDomainStep ? manner.inDomainStep(definition, at, entries[at], runInner)
                                               : runInner(entries[at].step);
        whole.result = std::move(part.result);
        whole.recordable = part.recordable;
        whole.plugins.insert(whole.plugins.end(), part.plugins.begin(), part.plugins.end());
        if (flagAt(whole.result, "passed"))
            continue;
        whole.result.erase("checking");
        whole.result["details"].as_array().emplace_back("in step " + std::to_string(at + 1) + " of " +
                                                        definition.file + ": " +
                                                        describeStep(entries[at].step));
        break;
    }
    whole.result["ms"] = millisecondsSince(start);
    return whole;
}

void StepRunner::requireRunnable(const json::object& step) {
    std::set<std::string> sound;
    requireRunnable(step, {}, sound);
}

void StepRunner::requireRunnable(const json::object& given, std::vector<std::string> trail,
                                 std::set<std::string>& sound) {
    // What holds a name is known only when the step runs.
    const auto isFixed = [&](const char* key) {
        return given.contains(key) && namesIn({{key, given.at(key)}}).empty();
    };
    if (isFixed("secret"))
        secrets_.valueOf(textAt(given, "secret"));
    const bool logsIn = isFixed("alias");
    const json::object step = logsIn ? loginStep(textAt(given, "alias")) : given;
    if (textAt(step, "action") != "do" || !(logsIn || isFixed("step")))
        return;

    const DomainStep definition = vocabulary.named(textAt(step, "step"));
    json::object values = objectAt(step, "params");
    for (auto& value : values)
        if (!logsIn && !namesIn({{"text", value.value()}}).empty())
            value.value() = textAt(definition.params, value.key()) == "flag" ? "true" : "1";
    bindParameters(definition.params, values, "the step " + inQuotes(definition.name));
    enter(trail, definition.name);
    if (!definition.plugin.empty() || sound.contains(definition.name))
        return;
    for (const auto& entry : stepsOf(definition, sampleValues(definition.params)))
        requireRunnable(entry.step, trail, sound);
    sound.insert(definition.name);
}

} // namespace reprise
