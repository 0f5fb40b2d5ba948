#include "formats/reports/source/test_plan.h"

#include "formats/steps/step_texts.h"

namespace reprise::source {
namespace {

/// Without the two that are about the order of calls, which a client's calls cannot break.
Strings namesOfWaived(const Strictness& strictness) {
    Strings names;
    for (const StrictRule rule : strictness.waived)
        if (rule != StrictRule::EarlierTimers && rule != StrictRule::SameMoment)
            names.push_back(nameOf(rule));
    return names;
}

} // namespace

Waivers waiversOf(const Step& step, const Step* next) {
    Strictness shared = Strictness().waiving(step.waive);
    if (next && includesRule(next->waive, StrictRule::EarlierTimers))
        addRule(shared.waived, StrictRule::Timers);
    Waivers waivers{.ofChecks = std::vector<Strings>(step.checks.size())};
    for (std::size_t at = step.checks.size(); at-- > 0;) {
        // Nothing before a check may wait for the timers that the check must come before.
        if (includesRule(step.checks[at].waive, StrictRule::Timers))
            addRule(shared.waived, StrictRule::Timers);
        waivers.ofChecks[at] = namesOfWaived(shared.waiving(step.checks[at].waive));
    }
    waivers.ofAction = namesOfWaived(shared);
    return waivers;
}

Waivers waiversAt(const Test& test, std::size_t at) {
    return waiversOf(test.entries[at].step,
                     at + 1 < test.entries.size() ? &test.entries[at + 1].step : nullptr);
}

HandlersByStep handlersByStep(const Test& test) {
    std::map<std::string, std::size_t> knownFrom;
    for (std::size_t at = 0; at < test.entries.size(); ++at)
        if (const auto* remember = test.entries[at].step.as<steps::Remember>())
            knownFrom.emplace(remember->name, at + 1);
    HandlersByStep handlers;
    for (const Handler& handler : test.header.handlers) {
        std::size_t at = 0;
        for (const std::string& name : placeholdersOf(handler))
            at = std::max(at, knownFrom[name]);
        handlers[at].push_back(handler);
    }
    return handlers;
}

} // namespace reprise::source
