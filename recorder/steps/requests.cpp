#include "recorder/steps/requests.h"

#include "recorder/plugins/calls.h"
#include "recorder/plugins/plugins.h"
#include "recorder/runtime/barrier.h"
#include "recorder/runtime/context.h"
#include "recorder/runtime/strings.h"
#include "recorder/steps/ending.h"
#include "recorder/steps/note_target.h"
#include "recorder/steps/offered_controls.h"
#include "recorder/steps/reads.h"
#include "recorder/steps/run_step.h"
#include "recorder/steps/settle.h"
#include "recorder/steps/survey.h"
#include "recorder/steps/windows.h"
#include "recorder/ui/locate.h"
#include "recorder/ui/seen_places.h"
#include "recorder/ui/toolkit.h"

namespace reprise::probe {
namespace {

/// The person's step has been ended by the time that any request runs, so only the rest is left to do.
Task<> handle(Job& job, const wire::Flush& request) {
    prepareFrame(job, request.boxed ? locateIfThere(*request.boxed) : nullptr);
    job.captureFrame();
    if (job.request().describe)
        notifyScreen(job, wire::ScreenMoment::BetweenSteps, ScreenState());
    addPendingDialog(job.response.result);
    co_return;
}

Task<> handle(Job& job, const wire::CallHook& request) {
    // A hook that waits in a dialog returns after the job has gone.
    const auto result = std::make_shared<wire::HookResult>();
    const std::function<void()> work = [result, request] { *result = context().plugins().callHook(request); };
    co_await callPlugin(job, work);
    job.response.reading = *result;
    co_await job.idle();
    addPendingDialog(job.response.result);
}

Task<> handle(Job& job, const wire::ResetPlugins& /*request*/) {
    const Driving driving;
    const std::function<void()> work = [] { context().plugins().reset(); };
    co_await callPlugin(job, work);
    co_await settle(job);
    co_await awaitPlugins(job);
}

Task<> handle(Job& job, const wire::ResetWindows& /*request*/) {
    const Driving driving;
    co_await closePopupsAndDialogs(job);
    co_await settle(job);
    context().seenPlaces().clear();
}

Task<> handle(Job& job, const wire::AwaitReady& /*request*/) {
    co_await job.idle();
    co_await settle(job);
}

Task<> dispatch(Job& job) {
    const wire::Operation& operation = job.request().operation;
    job.requireWanted();
    if (!std::holds_alternative<wire::Quit>(operation) && !std::holds_alternative<wire::Flush>(operation))
        context().toolkits().requireLoaded();
    return std::visit([&](const auto& request) { return handle(job, request); }, operation);
}

/// Adds what has to be asked of the app, which may have changed since the failure.
void addHints(StepResult& result, const Failure& failure) {
    if (failure.explain)
        result.details = toStd(failure.details + failure.explain());
    addPendingDialog(result);
    if (const ElementPtr dialog = screen::unexpectedDialog())
        if (const QString what = screen::describeBlocker(*dialog); !failure.message.contains(what))
            result.message = (failure.message + "; meanwhile " + what + " is open").toStdString();
}

void failJob(Job& job, const Failure& failure) {
    wire::Response response{
        .result = failedResult(failure.reason, failure.message.toStdString(), toStd(failure.details)),
        .failedCheck = job.response.failedCheck,
        .choices = failure.choices,
        .pictures = failure.pictures,
        .breaches = job.response.breaches,
        .updatedChecks = job.response.updatedChecks,
        .interruption = failure.interruption,
        .sliceIsOver = job.response.sliceIsOver};
    // The step goes on after a soft check or a handler, so what the checks before have stored must not be
    // lost.
    response.pictures.toStore = job.response.pictures.toStore;
    response.result.shows = job.response.result.shows;
    response.result.value = job.response.result.value;
    response.result.expected = failure.expected;
    response.result.actual = failure.actual;
    if (failure.reason != Reason::BadInput && !failure.interruption && !response.sliceIsOver)
        guarded("the hints for a failure", [&] { addHints(response.result, failure); });
    job.response = std::move(response);
}

Failure internalError(const QString& what) {
    return {.reason = Reason::Internal, .message = "internal error in the probe: " + what};
}

} // namespace

Task<> serve(Job& job) {
    try {
        co_await job.catchUp();
        co_await dispatch(job);
    } catch (const Failure& failure) {
        failJob(job, failure);
    } catch (const Refusal& refusal) {
        failJob(job, refused(refusal.what()));
    } catch (const std::exception& error) {
        failJob(job, internalError(error.what()));
    } catch (...) {
        failJob(job, internalError("an exception of an unknown type"));
    }
}

} // namespace reprise::probe
