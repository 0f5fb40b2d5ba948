#include "formats/reports/source/test_plan.h"

#include "formats/steps/step_texts.h"

namespace reprise::source {

Strings rulesWaivedAt(const Test& test, std::size_t at) {
    const Step& step = test.entries[at].step;
    Strictness all = Strictness().waiving(step.waive);
    for (const Check& check : step.checks)
        all = all.waiving(check.waive);
    if (at + 1 < test.entries.size() &&
        includesRule(test.entries[at + 1].step.waive, StrictRule::EarlierTimers))
        addRule(all.waived, StrictRule::Timers);
    Strings names;
    for (const StrictRule rule : all.waived)
        if (rule != StrictRule::EarlierTimers && rule != StrictRule::SameMoment)
            names.push_back(nameOf(rule));
    return names;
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
