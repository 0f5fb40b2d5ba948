#include "recorder/steps/leniency.h"

#include "recorder/runtime/context.h"
#include "recorder/ui/text_reading.h"

#include <QScopeGuard>

namespace reprise::probe {
namespace {

void resetTextReading() {
    if (const Context* alive = Context::current())
        alive->textReading() = {};
}

} // namespace

std::vector<Failure> lookLeniently(const Strictness& strictness,
                                   const std::function<void(const StrictRules&)>& look) {
    TextReading& reading = context().textReading();
    const auto restore = qScopeGuard(resetTextReading);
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

namespace {

/// Version 1 goes by the model's texts, also where the displayed ones give a result, and another one.
template <class Result>
Result preferModelUnlessStrict(Job& job, const std::function<Result()>& look, const auto& areSame) {
    Result displayed;
    bool delegateDiffered = false;
    for (const Failure& failure : lookLeniently(job.strictness(), [&](const StrictRules&) {
             displayed = look();
             delegateDiffered = context().textReading().delegateDiffered;
         }))
        job.breach(failure);
    if (!delegateDiffered || job.strictness().enforces(StrictRule::DelegateText))
        return displayed;

    const auto restore = qScopeGuard(resetTextReading);
    context().textReading().fromModel = true;
    try {
        Result ofModel = look();
        if (!areSame(ofModel, displayed))
            job.breach(underRule(
                StrictRule::DelegateText,
                fatal("the step goes by what the model holds, and the view displays another text")));
        return ofModel;
    } catch (const Failure&) {
        return displayed;
    }
}

} // namespace

ElementPtr findLeniently(Job& job, const std::function<ElementPtr()>& find) {
    return preferModelUnlessStrict(job, find, [](const ElementPtr& left, const ElementPtr& right) {
        return left == right || (left && right && left->identity() == right->identity());
    });
}

std::string readLeniently(Job& job, const std::function<std::string()>& read) {
    return preferModelUnlessStrict(job, read, std::equal_to<>());
}

} // namespace reprise::probe
