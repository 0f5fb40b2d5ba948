#include "recorder/steps/run_step.h"

#include "recorder/plugins/calls.h"
#include "recorder/plugins/plugins.h"
#include "recorder/runtime/context.h"
#include "recorder/runtime/strings.h"
#include "recorder/steps/actions.h"

#include "recorder/platform/app_timers.h"
#include "recorder/runtime/barrier.h"
#include "recorder/steps/coverage.h"
#include "recorder/steps/interruptions.h"
#include "recorder/steps/note_target.h"
#include "recorder/steps/run_checks.h"
#include "recorder/steps/settle.h"
#include "recorder/ui/locate.h"
#include "recorder/ui/new_values.h"
#include "recorder/ui/screen_deltas.h"
#include "recorder/ui/seen_places.h"
#include "recorder/ui/toolkit.h"
#include "recorder/ui/translations.h"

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

/// Most steps meet the screen that the one before has left, and the host need not wake for that.
void notifyScreenIfChanged(Job& job, const ScreenState& screen) {
    if (ScreenDelta delta = context().reportedScreen().moveTo(comparedWindows(screen)); !delta.empty())
        job.notify(wire::ScreenChanged{wire::ScreenMoment::BetweenSteps, std::move(delta)});
}

/// While one lives, the timers that the app starts are the step's.
class TimersOfStep {
public:
    TimersOfStep() { context().appTimers().beginInput(); }
    ~TimersOfStep() {
        if (const Context* alive = Context::current())
            guarded("the app's timers", [alive] { alive->appTimers().endInput(); });
    }
    TimersOfStep(const TimersOfStep&) = delete;
    TimersOfStep& operator=(const TimersOfStep&) = delete;
};

/// With the durable targets that stand in for refs, and the dialog that was answered.
void notifySourceTexts(Job& job, Step step) {
    const wire::Amendments& amended = job.amendments;
    for (const auto& target : amended.checkTargets)
        step.checks.push_back({.target = target});
    for (const auto& target : {amended.target, amended.to, std::optional(Target{.window = amended.window})})
        step.checks.push_back({.target = target});
    if (SourceTexts sources = context().translations().sourcesIn(step); !sources.empty())
        job.notify(wire::SourceTextsSeen{std::move(sources)});
}

/// What is there, and is disabled, covered, ambiguous or lacks the item or button, is no reason to skip a
/// step.
bool meansAbsence(const Failure& failure, const Step& step) {
    if (failure.remedy || (failure.reason != Reason::NotFound && failure.cause != Failure::Cause::Absent))
        return false;
    if (const auto* answer = step.as<steps::Answer>())
        return !WindowName::parse(answer->window).title ||
               windowsNamed(WindowName::parse(answer->window)).empty();
    return !step.target() || (!step.target()->ref && !locateIfThere(*step.target()));
}

/// The action is tried again and again, but only until its first input has gone out.
Task<> act(Job& job, const wire::RunStep& request, LastingEffect& effect) {
    co_await awaitPlugins(job);
    co_await awaitSteadyFocus(job);
    const bool timersWerePending = context().appTimers().arePending();
    const Driving driving;
    const TimersOfStep timers;
    const Attempt attempt{job, request, context().refs(), effect};
    const auto skipAt = wire::Clock::now() + request.skipAfter.value_or(std::chrono::milliseconds(0));
    while (true) {
        requireNoInterruption(request, request.step.action);
        std::optional<Failure> failure;
        job.response.breaches.clear();
        job.amendments.cameBeforeTimers = timersWerePending && context().appTimers().arePending();
        try {
            co_await tryAction(attempt);
        } catch (Failure& thrown) {
            if (job.delivered())
                throw;
            failure = std::move(thrown);
        }
        if (!failure)
            break;
        if (request.skipAfter && (wire::Clock::now() >= skipAt || job.expired()) &&
            meansAbsence(*failure, request.step)) {
            job.response.result.skipped = true;
            co_return;
        }
        co_await job.recover(*failure);
    }
    co_await settle(job);
    co_await letPluginsFinish(job);
}

} // namespace

LanguageOfStep::LanguageOfStep(const wire::RunStep& request) {
    context().translations().setTestTexts(request.sourceTexts);
}

LanguageOfStep::~LanguageOfStep() {
    if (const Context* alive = Context::current())
        guarded("the step's language", [alive] { alive->translations().setTestTexts(std::nullopt); });
}

void notifyScreen(Job& job, wire::ScreenMoment moment, const ScreenState& screen) {
    job.notifyWithResponse(
        wire::ScreenChanged{moment, context().reportedScreen().moveTo(comparedWindows(screen))});
}

void addPendingDialog(StepResult& result) {
    if (const ElementPtr dialog = screen::pendingDialog())
        result.pending = screen::describeDialog(*dialog);
}

Task<> handle(Job& job, const wire::RunStep& request) {
    const bool describes = job.request().describe;
    std::optional<ScreenState> before;
    LastingEffect effect;
    const LanguageOfStep language(request);
    // The step may end the app, so this is not left until after it.
    if (describes)
        notifySourceTexts(job, request.step);
    prepareFrame(job);
    reportNewControls(job);
    context().seenPlaces().noteWindows();
    context().seenPlaces().add(toQt(request.placesElsewhere.titles), toQt(request.placesElsewhere.scopes));
    context().seenPlaces().lookFor(request.watchedScopes);
    if (request.step.acts()) {
        if (describes) {
            notifyNewValues(job, before.emplace());
            notifyScreenIfChanged(job, *before);
        }
        co_await act(job, request, effect);
        if (context().appTimers().arePending())
            effect.noteActed();
    }
    if (!job.response.result.skipped)
        co_await runChecks(job, request);
    if (request.strictness.enforces(StrictRule::Timers) && request.awaitsTimers) {
        co_await awaitTimers(job);
        // A step with checks says itself what it expects.
        if (request.step.checks.empty() && !request.checksFollow)
            effect.requireKept();
    }
    // With nothing else to do, the request only asks whether a handler is due.
    if (!request.step.acts() && request.step.checks.empty())
        requireNoInterruption(request);
    job.captureFrame();
    reportNewControls(job);
    if (describes)
        notifySourceTexts(job, request.step);
    if (context().translations().takeFirstUse())
        job.response.result.notes.push_back(
            "the app runs in the language '" + Translations::appLanguage() +
            "', so the test's texts also match what its translators make of them");
    addPendingDialog(job.response.result);
    if (!describes)
        co_return;
    const ScreenState after;
    if (!before) {
        notifyNewValues(job, after);
        notifyScreen(job, wire::ScreenMoment::BetweenSteps, after);
        co_return;
    }
    job.response.result.changed = toStd(summarise(after.changesSince(*before), &context().refs()));
    notifyScreen(job, wire::ScreenMoment::AfterAgentsStep, after);
}

} // namespace reprise::probe
