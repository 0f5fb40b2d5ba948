// The part of StepRunner that runs `do` and `login` steps, which a plugin or a file of other steps carries
// out.
#include "engine/run/step_runner.h"

namespace reprise {
namespace {

Parameters boundValues(const DomainStep& definition, const Parameters& given) {
    return bindParameters(definition.params, given, "the step " + inQuotes(definition.name));
}

bool isKnownBeforeRun(const std::string& text) {
    return placeholdersIn(text).empty();
}

/// Puts a sample in place of each value that is known only when the step runs.
Parameters withSamplesForUnknown(Parameters values, const ParameterTypes& types) {
    for (auto& [name, value] : values)
        if (const ParameterType* type = types.find(name); type && !isKnownBeforeRun(spelt(value)))
            value = sampleValue(*type);
    return values;
}

} // namespace

StepRunner::CallStack StepRunner::CallStack::entering(const std::string& name) const {
    CallStack inner{names};
    inner.names.push_back(name);
    if (std::ranges::find(names, name) != names.end())
        throw badInput("a domain step cannot use itself: " + joined(inner.names, " uses ") + ".");
    return inner;
}

std::optional<steps::Do> StepRunner::loginCall(const std::string& alias) const {
    if (vocabulary_.pluginThatOffers(PluginFeature::Login))
        return std::nullopt;
    const auto definition = vocabulary_.find("login");
    if (!definition)
        throw unsupported(
            "nothing says how to log in to this app. Load a plugin that offers a login, or define the "
            "domain step 'login' with the parameters 'user' and 'alias'." +
            vocabulary_.failedPlugins());
    steps::Do call{"login"};
    if (definition->params.contains("user"))
        call.params["user"] = secrets_.userOf(alias);
    if (definition->params.contains("alias"))
        call.params["alias"] = alias;
    return call;
}

StepOutcome StepRunner::runLogin(const Step& written, Step concrete, const RunOptions& options,
                                 const CallStack& stack) {
    const std::string alias = std::get<steps::Login>(concrete.action).alias;
    const Secret password = secrets_.valueOf(alias);
    if (const auto call = loginCall(alias))
        return runDomainStep(written, *call, options, stack);
    return runInApp(written,
                    {.step = std::move(concrete),
                     .secret = password,
                     .plugin = vocabulary_.pluginThatOffers(PluginFeature::Login).value_or(""),
                     .user = secrets_.userOf(alias)},
                    options);
}

StepOutcome StepRunner::runDomainStep(const Step& written, const steps::Do& call, const RunOptions& options,
                                      const CallStack& stack) {
    if (stack.names.empty())
        requireRunnable(written);
    const DomainStep definition = vocabulary_.named(call.step);
    const Parameters values = boundValues(definition, call.params);
    RunOptions inner = options;
    inner.defaultTimeout = written.timeout.value_or(options.defaultTimeout);
    inner.strictness = options.strictness.waiving(written.waive);

    StepOutcome outcome;
    if (definition.plugin.empty()) {
        outcome = runFile(definition, values, inner, stack);
    } else {
        outcome = runInApp(
            written, {.step = {steps::Do{definition.name, values}}, .plugin = definition.plugin}, inner);
        outcome.plugins = {definition.plugin};
    }

    outcome.step = outcome.recordable ? written : withoutUnseenText(written);
    // The steps in its file are not rewritten, so it waives for all of them.
    for (const StrictRule rule : outcome.broken)
        addRule(outcome.step.waive, rule);
    if (const auto* writtenCall = written.as<steps::Do>(); writtenCall && outcome.recordable && !written.say)
        outcome.step.say = sentenceWith(definition.sentence, writtenCall->params);
    return outcome;
}

StepOutcome StepRunner::runFile(const DomainStep& definition, const Parameters& values,
                                const RunOptions& options, const CallStack& outer) {
    const auto start = std::chrono::steady_clock::now();
    CallStack stack = outer.entering(definition.name);
    for (const auto& [name, value] : values)
        stack.parameters[name] = spelt(value);
    const RunOptions::RunInner runInner = [&](const Step& step,
                                              std::optional<std::chrono::milliseconds> locateTimeout) {
        RunOptions stepOptions = options;
        stepOptions.locateTimeout = locateTimeout;
        // Other tests share this file.
        stepOptions.updateExpected = false;
        return masked(failureIfRefused([&] {
            if (isCancelled(options.cancelled))
                throw callerGaveUp();
            return runUnmasked(step, stepOptions, stack);
        }));
    };

    StepOutcome whole;
    const std::vector<Entry> entries = stepsOf(definition, values);
    for (std::size_t at = 0; at < entries.size() && whole.result.passed; ++at) {
        // What an inner step has read or changed is not the domain step's to report.
        StepResult kept{.warnings = whole.result.warnings, .stored = whole.result.stored};
        addRemarks(kept, whole.result);
        const std::size_t earlierSoftFailures = kept.softFailures.size();
        whole.result = std::move(kept);
        whole.continueWith(options.inDomainStep ? options.inDomainStep(definition, at, entries[at], runInner)
                                                : runInner(entries[at].step, std::nullopt));
        const auto place = [&] {
            return "in step " + std::to_string(at + 1) + " of " + definition.file + ": " +
                   describeStep(entries[at].step);
        };
        for (SoftFailure& failure : std::span(whole.result.softFailures).subspan(earlierSoftFailures)) {
            failure.check.clear();
            failure.details.push_back(place());
        }
        if (!whole.result.passed)
            whole.result.details.push_back(place());
    }
    whole.result.skipped = false;
    whole.recordable = whole.recordable || whole.result.passed;
    // These are about the inner steps, and the caller would take them for the domain step's own.
    whole.failedCheck.reset();
    whole.fingerprints = {};
    whole.result.ms = millisecondsSince(start);
    return whole;
}

void StepRunner::requireRunnable(const Step& step) {
    std::set<std::string> checkedFiles;
    requireRunnable(step, {}, checkedFiles);
}

void StepRunner::requireRunnable(const Step& step, const CallStack& stack,
                                 std::set<std::string>& checkedFiles) {
    std::optional<steps::Do> call;
    if (const auto alias = aliasUsedBy(step); alias && isKnownBeforeRun(*alias)) {
        secrets_.valueOf(*alias);
        if (step.is<steps::Login>())
            call = loginCall(*alias);
    }
    const auto* writtenCall = step.as<steps::Do>();
    if (writtenCall && isKnownBeforeRun(writtenCall->step))
        call = *writtenCall;
    if (!call)
        return;

    const DomainStep definition = vocabulary_.named(call->step);
    boundValues(definition,
                writtenCall ? withSamplesForUnknown(call->params, definition.params) : call->params);
    const CallStack inner = stack.entering(definition.name);
    if (!definition.plugin.empty() || checkedFiles.contains(definition.name))
        return;
    for (const auto& entry : stepsOf(definition, sampleValues(definition.params)))
        requireRunnable(entry.step, inner, checkedFiles);
    checkedFiles.insert(definition.name);
}

} // namespace reprise
