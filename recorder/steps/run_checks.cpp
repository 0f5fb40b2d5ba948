#include "recorder/steps/run_checks.h"

#include "recorder/platform/app_timers.h"
#include "recorder/plugins/plugins.h"
#include "recorder/runtime/context.h"
#include "recorder/runtime/strings.h"
#include "recorder/steps/checks.h"
#include "recorder/steps/content_checks.h"
#include "recorder/steps/interruptions.h"
#include "recorder/steps/leniency.h"
#include "recorder/steps/note_target.h"
#include "recorder/steps/picture_check.h"
#include "recorder/steps/settle.h"
#include "recorder/ui/locate.h"
#include "recorder/ui/refs.h"
#include "recorder/ui/toolkit.h"
#include "recorder/ui/translations.h"

namespace reprise::probe {
namespace {

/// Makes the checks one after another. Each holds at a moment at which those before it still do.
class CheckRunner {
public:
    CheckRunner(Job& job, const wire::RunStep& request) : job_(job), request_(request) {
        for (const Check& check : request.earlierChecks)
            held_.push_back({check, std::nullopt});
    }

    Task<> run() {
        const std::vector<Check>& checks = request_.step.checks;
        for (std::size_t position = 0; position < checks.size(); ++position)
            co_await runCheck(checks[position], position);
        // The host has made a check of its own since the earlier ones held.
        if (checks.empty() && request_.strictness.enforces(StrictRule::SameMoment))
            co_await job_.until([&] { requireEarlierStillHold(); });
        job_.response.failedCheck.reset();
    }

private:
    struct Held {
        Check check;
        /// Nothing for one that came in an earlier request.
        std::optional<std::size_t> position;
    };

    struct Look {
        Target target;
        ElementPtr element;
        std::vector<Failure> passedOver;
    };

    Look look(const Check& check) const {
        if (check.clipboard) {
            verifyClipboard(check);
            return {};
        }
        if (!check.target)
            throw refused("only the host can make this check");
        Look result{context().refs().durable(*check.target)};
        result.passedOver =
            lookLeniently(request_.strictness.waiving(check.waive), [&](const StrictRules& without) {
                result.element = verifyCheck(check, result.target, without);
            });
        return result;
    }

    void requireEarlierStillHold() const {
        // With no event in between, the app is as it was.
        if (heldAtEvent_ == context().toolkits().eventCount())
            return;
        for (const Held& held : held_) {
            try {
                look(held.check);
            } catch (Failure& failure) {
                failure.message = "an earlier check of the step no longer holds: " + failure.message;
                failure.rule = StrictRule::SameMoment;
                failure.final = false;
                throw;
            }
        }
    }

    /// False if it may hold apart from the earlier ones, and does.
    bool holdsWithEarlier(const Strictness& strictness, std::size_t position) {
        try {
            if (!strictness.waives(StrictRule::SameMoment))
                requireEarlierStillHold();
            return !strictness.waives(StrictRule::SameMoment);
        } catch (const Failure& failure) {
            if (strictness.strict && !request_.earlierAreOfOtherCalls)
                throw;
            // Checks in calls of their own were never meant to hold together. A recording only puts them in
            // one step.
            const bool isOwn =
                std::ranges::any_of(held_, [](const Held& held) { return held.position.has_value(); });
            const bool warns = isOwn || !request_.earlierAreOfOtherCalls;
            job_.response.breaches.push_back(
                {StrictRule::SameMoment, warns ? failure.message.toStdString() : "", position});
            return false;
        }
    }

    Task<> requireToStay(const Check& check, std::chrono::milliseconds time, bool outlastsTimers) {
        const auto start = wire::Clock::now();
        job_.startPhase(time);
        do {
            co_await job_.pause(std::chrono::milliseconds(1));
            requireNoInterruption(request_, check);
            try {
                look(check);
            } catch (Failure& failure) {
                const auto held = std::chrono::round<std::chrono::milliseconds>(wire::Clock::now() - start);
                failure.message = toQt(describeBrokenStay(held, time)) + failure.message;
                throw;
            }
        } while (!job_.expired() || (outlastsTimers && context().appTimers().arePending()));
    }

    /// Puts what the app shows in place of the table or outline. The app gets the check's whole
    /// time to meet the old one, so that a passing state is not taken for a new result. An empty one is not
    /// waited for.
    Task<> update(Check& check, std::size_t position) {
        constexpr std::chrono::milliseconds steadyFor{200};
        const bool isEmpty = check.table.value_or(TableRows()).empty() && check.outlineLines().empty();
        const Target target = context().refs().durable(check.target.value_or(Target()));
        wire::UpdatedCheck shown;
        auto steadySince = wire::Clock::now();
        co_await job_.until([&] {
            requireNoInterruption(request_, check);
            const wire::UpdatedCheck before = std::exchange(shown, differingContent(*locate(target), check));
            if (shown.table != before.table || shown.outline != before.outline)
                steadySince = wire::Clock::now();
            const bool isSteady = wire::Clock::now() - steadySince >= steadyFor;
            if ((shown.table || shown.outline) && !job_.expired() && !(isEmpty && isSteady))
                throw notActionable("what it shows is not what was expected");
        });
        shown.position = position;
        if (shown.table)
            check.table = shown.table;
        if (shown.outline)
            check.outline = *shown.outline;
        if (shown.table || shown.outline)
            job_.response.updatedChecks.push_back(std::move(shown));
    }

    Task<> runCheck(const Check& given, std::size_t position) {
        Check check = given;
        const Strictness strictness = request_.strictness.waiving(check.waive);
        job_.response.failedCheck = position;
        // A check that must stay watches while the timers fire, or it would miss what they do for a moment.
        if (strictness.enforces(StrictRule::Timers) && !check.stays)
            co_await awaitTimers(job_);
        const auto timeout = check.timeout.value_or(request_.step.timeout.value_or(defaultTimeout));
        job_.startPhase(timeout);
        if (check.update.value_or(false) && (check.table || check.outline)) {
            co_await update(check, position);
            job_.startPhase(timeout);
        }
        Look result;
        bool isTogether = true;
        co_await job_.until([&] {
            context().toolkits().requireLoaded();
            requireNoInterruption(request_, check);
            context().plugins().requireIdle();
            result = look(check);
            if (result.element)
                noteTarget(job_, result.element, result.target);
            if (!check.picture)
                isTogether = holdsWithEarlier(strictness, position);
        });
        if (check.picture) {
            const wire::Baseline* found = request_.baselines.find(*check.picture);
            const wire::Baseline baseline = found ? *found : wire::Baseline();
            co_await verifyPicture(job_, check, result.target, baseline);
            co_await job_.until([&] { isTogether = holdsWithEarlier(strictness, position); });
        }
        if (const auto name = result.target.name;
            name && !check.expectsShown() && context().translations().lacksSourceOf(toQt(*name)))
            job_.response.result.warnings.push_back(
                "Reprise does not know what " + inQuotes(*name) +
                " is in the app's language, so it has looked only for that text");
        if (check.stays)
            co_await requireToStay(check, *check.stays, strictness.enforces(StrictRule::Timers));
        if (context().appTimers().arePending())
            result.passedOver.push_back(underRule(
                StrictRule::Timers,
                notActionable(
                    "it held before a timer that a step had started was due, so perhaps only for a moment")));
        for (const Failure& failure : result.passedOver)
            if (failure.rule && strictness.warnsOf(*failure.rule))
                job_.response.breaches.push_back({*failure.rule, failure.message.toStdString(), position});
        if (!isTogether)
            held_.clear();
        if (!check.soft)
            held_.push_back({check, position});
        if (!check.stays)
            heldAtEvent_ = context().toolkits().eventCount();
        job_.amendments.checkTargets.push_back(
            check.target && check.target->ref ? std::optional(result.target) : std::nullopt);
    }

    Job& job_;
    const wire::RunStep& request_;
    /// The checks that must still hold when the next one does.
    std::vector<Held> held_;
    quint64 heldAtEvent_ = 0;
};

} // namespace

Task<> runChecks(Job& job, const wire::RunStep& request) {
    CheckRunner runner(job, request);
    co_await runner.run();
}

} // namespace reprise::probe
