#include "recorder/steps/leniency.h"

#include "recorder/runtime/context.h"
#include "recorder/ui/text_reading.h"

#include <QScopeGuard>

namespace reprise::probe {

std::vector<Failure> lookLeniently(const Strictness& strictness,
                                   const std::function<void(const StrictRules&)>& look) {
    TextReading& reading = context().textReading();
    const auto restore = qScopeGuard([] {
        if (const Context* alive = Context::current())
            alive->textReading() = {};
    });
    StrictRules without;
    std::vector<Failure> passedOver;
    while (true) {
        reading = {.fromModel = includesRule(without, StrictRule::DelegateText),
                   .exactly = includesRule(without, StrictRule::Absence)};
        try {
            look(without);
            return passedOver;
        } catch (Failure& failure) {
            if (!failure.rule && reading.delegateDiffered && !reading.fromModel)
                failure.rule = StrictRule::DelegateText;
            if (failure.rule && !strictness.enforces(*failure.rule) &&
                !includesRule(without, *failure.rule)) {
                without.push_back(*failure.rule);
                passedOver.push_back(failure);
                continue;
            }
            // The model's text has not helped, and what the view displays says more to a person.
            const auto displayed =
                std::ranges::find(passedOver, std::optional(StrictRule::DelegateText), &Failure::rule);
            throw Failure(displayed == passedOver.end() || failure.remedy ? failure : *displayed);
        }
    }
}

ElementPtr findLeniently(Job& job, const std::function<ElementPtr()>& find) {
    ElementPtr found;
    for (const Failure& failure :
         lookLeniently(job.strictness(), [&](const StrictRules&) { found = find(); }))
        job.breach(failure);
    return found;
}

} // namespace reprise::probe
