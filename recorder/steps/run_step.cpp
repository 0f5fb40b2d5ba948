#include "recorder/steps/run_step.h"

#include "recorder/plugins/calls.h"
#include "recorder/plugins/plugins.h"
#include "recorder/runtime/context.h"
#include "recorder/runtime/strings.h"
#include "recorder/steps/actions.h"
#include "recorder/steps/checks.h"
#include "recorder/steps/note_target.h"
#include "recorder/steps/picture_check.h"
#include "recorder/steps/settle.h"
#include "recorder/ui/new_values.h"
#include "recorder/ui/screen_state.h"
#include "recorder/ui/toolkit.h"

namespace reprise::probe {
namespace {

/// Work that a step has started should end within the step, so that a read after it sees the result. If the
/// app stays busy, it is the next step that fails.
Task<> letPluginsFinish(Job& job) {
    try {
        co_await job.until([] {
            try {
                context().plugins().requireIdle();
            } catch (const Failure&) {
                if (!screen::pendingDialog())
                    throw;
            }
        });
    } catch (const Failure& failure) {
        if (failure.final)
            throw;
    }
}

void notifyNewValues(Job& job, const ScreenState& screen) {
    for (auto& value : newValuesIn(screen))
        job.notify(std::move(value));
}

/// The action is tried again and again, but only until its first input has gone out.
Task<> act(Job& job, const wire::RunStep& request) {
    co_await awaitPlugins(job);
    co_await awaitSteadyFocus(job);
    const Driving driving;
    const Attempt attempt{job, request, context().refs()};
    while (true) {
        std::optional<Failure> failure;
        try {
            co_await tryAction(attempt);
        } catch (Failure& thrown) {
            if (job.delivered())
                throw;
            failure = std::move(thrown);
        }
        if (!failure)
            break;
        co_await job.recover(*failure);
    }
    co_await settle(job);
    co_await letPluginsFinish(job);
}

/// Gives the durable target that was checked.
Task<Target> runCheck(Job& job, const wire::RunStep& request, const Check& check) {
    if (!check.target)
        throw refused("the app cannot check a file");
    const Target& given = *check.target;
    Target target;
    job.startPhase(check.timeout.value_or(request.step.timeout.value_or(defaultTimeout)));
    co_await job.until([&] {
        context().toolkits().requireLoaded();
        context().plugins().requireIdle();
        target = context().refs().durable(given);
        if (const ElementPtr element = verifyCheck(check, target))
            noteTarget(job, element, target);
    });
    if (check.picture) {
        const wire::Baseline* found = request.baselines.find(*check.picture);
        const wire::Baseline baseline = found ? *found : wire::Baseline();
        co_await verifyPicture(job, check, target, baseline);
    }
    co_return target;
}

Task<> runChecks(Job& job, const wire::RunStep& request) {
    std::vector<std::optional<Target>> targets;
    for (const Check& check : request.step.checks) {
        job.response.failedCheck = targets.size();
        const Target target = co_await runCheck(job, request, check);
        targets.push_back(check.target && check.target->ref ? std::optional(target) : std::nullopt);
    }
    job.response.failedCheck.reset();
    job.amendments.checkTargets = std::move(targets);
}

} // namespace

void addPendingDialog(StepResult& result) {
    if (const ElementPtr dialog = screen::pendingDialog())
        result.pending = screen::describeDialog(*dialog);
}

Task<> handle(Job& job, const wire::RunStep& request) {
    const bool describes = job.request().describe;
    std::optional<ScreenState> before;
    prepareFrame(job);
    if (request.step.acts()) {
        if (describes)
            notifyNewValues(job, before.emplace());
        co_await act(job, request);
    }
    co_await runChecks(job, request);
    job.captureFrame();
    if (describes && !before)
        notifyNewValues(job, ScreenState());
    addPendingDialog(job.response.result);
    if (before)
        job.response.result.changed = toStd(summarise(ScreenState().changesSince(*before), context().refs()));
}

} // namespace reprise::probe
