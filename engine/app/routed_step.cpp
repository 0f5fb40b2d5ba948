#include "engine/app/routed_step.h"

#include <algorithm>
#include <thread>

namespace reprise {
namespace {

using namespace std::chrono_literals;

constexpr auto usualSlice = 60ms;
/// Between two surveys, where no probe has been given the step to wait with.
constexpr auto surveyPause = 15ms;

std::optional<Target> aimOfAction(const Step& step) {
    return step.target() ? std::optional(*step.target()) : std::nullopt;
}

/// Such a wait is over where nothing matches.
bool waitsForAbsence(const Step& step) {
    const auto* wait = step.as<steps::Wait>();
    return wait && (!wait->until || wait->until == steps::WaitGoal::Gone);
}

/// A row is only known to be absent from a view that is there, so that view's process judges it.
bool checksAbsence(const Check& check) {
    return check.target && !check.expectsShown() && !check.target->namesRow();
}

template <class Item>
void addMissing(std::vector<Item>& all, const std::vector<Item>& more) {
    for (const Item& item : more)
        if (std::ranges::find(all, item) == all.end())
            all.push_back(item);
}

template <class Item>
void moveToEndOf(std::vector<Item>& all, std::vector<Item>& more) {
    std::ranges::move(more, std::back_inserter(all));
}

AppResponse responseWith(StepResult result) {
    AppResponse response;
    response.result = std::move(result);
    return response;
}

bool mustBeTriedAgain(const AppResponse& response) {
    return response.sliceIsOver || (isAbsentOrExcused(response) && !response.delivered);
}

} // namespace

RoutedStep::RoutedStep(const ProcessSource& source, const wire::Request& request, wire::KnownPlaces& places,
                       ReportScreen reportScreen, const Cancelled& cancelled)
    : source_(source), request_(request), whole_(std::get<wire::RunStep>(request.operation)), places_(places),
      reportScreen_(std::move(reportScreen)), cancelled_(cancelled), held_(whole_.earlierChecks) {}

AppResponse RoutedStep::run() {
    const Step& step = whole_.step;
    bool goesOn = !step.acts() || (lookBefore() && act());
    for (std::size_t at = 0; goesOn && !response_.result.skipped && at < step.checks.size(); ++at)
        goesOn = check(at);
    if (goesOn && (step.acts() || !step.checks.empty() || holdEarlierChecks()))
        finish();
    return std::move(response_);
}

ProcessClaims RoutedStep::survey(const Step& part, bool describes) {
    // A text that is to be typed may be a password, and only its own process needs it.
    wire::RunStep asked{.step = withoutUnseenText(part),
                        .watchedScopes = whole_.watchedScopes,
                        .sourceTexts = whole_.sourceTexts};
    // A step that only asks whether a handler is due has no part.
    if (part.acts() || !part.checks.empty() || (!whole_.step.acts() && whole_.step.checks.empty()))
        asked.interruptions = whole_.interruptions;
    for (const Check& each : part.checks)
        if (checksAbsence(each))
            addMissing(asked.watchedScopes, each.target.value_or(Target()).scope);
    ProcessClaims claims(source_.running(), {wire::Survey{std::move(asked)}, request_.timeout, describes},
                         cancelled_);
    for (const ProcessClaims::Entry& entry : claims.entries()) {
        addMissing(places_.titles, entry.claim.places.titles);
        addMissing(places_.scopes, entry.claim.places.scopes);
    }
    return claims;
}

AppResponse RoutedStep::keepTrying(const Step& part, std::chrono::milliseconds timeout, const Try& attempt) {
    std::optional<wire::Clock::time_point> deadline;
    while (!isCancelled(cancelled_)) {
        const ProcessClaims claims = survey(part);
        if (const auto& failure = claims.failure())
            return *failure;
        // The first survey may have waited for an app that was still starting.
        const auto now = wire::Clock::now();
        deadline = deadline.value_or(now + timeout);
        const auto left = std::chrono::ceil<std::chrono::milliseconds>(*deadline - now);
        const wire::WaitSlice slice{std::clamp<std::chrono::milliseconds>(left, 0ms, usualSlice),
                                    left <= usualSlice};
        if (std::optional<AppResponse> response =
                claims.entries().empty() ? std::nullopt : attempt(claims, slice))
            return std::move(*response);
        // A process that has gone during the last try gets the others one more.
        if (left < -wire::hostSilenceLimit)
            return responseWith(
                failedResult(Reason::AppUnresponsive, "no process of the app has responded in time"));
        std::this_thread::sleep_until(now + surveyPause);
    }
    return responseWith(failedResult(callerGaveUp()));
}

wire::RunStep RoutedStep::partOf(Step part, const std::optional<wire::WaitSlice>& slice) const {
    part.timeout = whole_.step.timeout;
    wire::RunStep request = part.acts() ? whole_
                                        : wire::RunStep{.baselines = whole_.baselines,
                                                        .strictness = whole_.strictness,
                                                        .interruptions = whole_.interruptions,
                                                        .sourceTexts = whole_.sourceTexts};
    request.step = std::move(part);
    request.earlierChecks.clear();
    request.awaitsTimers = false;
    request.slice = slice;
    return request;
}

AppResponse RoutedStep::send(const ProcessPtr& process, wire::RunStep part) {
    addMissing(involved_, {process});
    AppResponse response =
        process->request({std::move(part), request_.timeout, request_.describe, request_.trace}, cancelled_);
    wire::Amendments& amended = response.amendments;
    for (std::optional<Target>* target : {&amended.target, &amended.to})
        if (*target)
            makeUniqueAmong(source_.running(), process, **target);
    for (std::optional<Target>& target : amended.checkTargets)
        if (target)
            makeUniqueAmong(source_.running(), process, *target);
    return response;
}

std::vector<ProcessClaims::Place> RoutedStep::placesFor(const ProcessClaims& claims,
                                                        const std::optional<Target>& target,
                                                        bool expectsAbsence) const {
    if (target && target->ref)
        return {{ownerOfRef(source_.running(), *target->ref), target}};
    if (!expectsAbsence || (target && target->nth))
        return {claims.placeOf(target)};
    std::vector<ProcessClaims::Place> all;
    for (const ProcessClaims::Entry& entry : claims.entries())
        all.push_back({entry.process, target});
    return all;
}

std::optional<StepResult> RoutedStep::obstacle(const ProcessClaims& claims,
                                               const std::optional<Target>& target, bool expectsAbsence,
                                               bool explains) const {
    if (!target || target->ref)
        return std::nullopt;
    if (!expectsAbsence && claims.isAmbiguous(*target))
        return explains ? ambiguityAmong(source_.running(), *target, cancelled_) : StepResult();
    if (!expectsAbsence || !claims.isIncomplete())
        return std::nullopt;
    const auto hasItsWindow = [](const ProcessClaims::Entry& entry) {
        return entry.claim.matches > 0 || entry.claim.nearness != wire::Nearness::HasNoSuchWindow;
    };
    if (target->windowName().title && std::ranges::any_of(claims.entries(), hasItsWindow))
        return std::nullopt;
    return failedResult(
        Reason::NotActionable,
        "a process of the app is waiting for its child to end, so Reprise cannot see whether this is "
        "shown there. Name the child's 'window', or close the child first");
}

void RoutedStep::addHintsOfOthers(StepResult& result, const std::optional<Target>& target,
                                  const ProcessPtr& asked) const {
    if (!target || result.reason != Reason::NotFound)
        return;
    for (const ProcessPtr& process : source_.running())
        if (process != asked && !process->windows().empty())
            addMissing(result.details,
                       process->request({wire::FindMatches{*target}, 1s}, cancelled_).result.details);
}

bool RoutedStep::lookBefore() {
    if (!request_.describe)
        return true;
    const ProcessClaims claims = survey({}, true);
    for (const ProcessClaims::Entry& entry : claims.entries())
        windowsBefore_.emplace_back(entry.process, entry.process->windows());
    reportScreen_(wire::ScreenMoment::BetweenSteps);
    return absorb(claims.failure().value_or(AppResponse()));
}

std::optional<AppResponse> RoutedStep::tryAction(const ProcessClaims& claims, const wire::WaitSlice& slice) {
    const Step& step = whole_.step;
    const std::optional<Target> aim = aimOfAction(step);
    const auto* wait = step.as<steps::Wait>();
    const bool takesAnyMatch = wait && wait->until == steps::WaitGoal::Shown;
    if (auto result =
            takesAnyMatch ? std::nullopt : obstacle(claims, aim, waitsForAbsence(step), slice.isLast))
        return slice.isLast ? std::optional(responseWith(std::move(*result))) : std::nullopt;

    // Offscreen each process has a clipboard of its own.
    std::vector<ProcessClaims::Place> places =
        placesFor(claims, aim, waitsForAbsence(step) || step.is<steps::SetClipboard>());
    // Plugins are loaded only into the app itself.
    if (step.isDomainStep())
        places = {{source_.running().front()}};
    // The oldest comes last, because a shared clipboard goes with the process that has set it.
    std::ranges::reverse(places);
    AppResponse response;
    for (const auto& [process, target] : places) {
        wire::RunStep part =
            partOf({.action = step.action, .waive = step.waive, .optional = step.optional}, slice);
        if (target)
            *part.step.target() = *target;
        // A check that must stay watches while the timers fire.
        part.awaitsTimers = step.checks.empty() ? whole_.awaitsTimers : !step.checks.front().stays;
        part.checksFollow = !step.checks.empty();
        const bool maySkip =
            whole_.skipAfter && (slice.isLast || wire::Clock::now() >= start_ + *whole_.skipAfter);
        part.skipAfter = maySkip ? std::optional(0ms) : std::nullopt;
        response = send(process, std::move(part));
        if (mustBeTriedAgain(response))
            return std::nullopt;
        if (!response.result.passed) {
            addHintsOfOthers(response.result, response.delivered ? std::nullopt : aim, process);
            break;
        }
    }
    return response;
}

bool RoutedStep::act() {
    const Step part{whole_.step.action};
    AppResponse response =
        keepTrying(part, std::min(request_.timeout, whole_.locateTimeout.value_or(request_.timeout)),
                   std::bind_front(&RoutedStep::tryAction, this));
    const bool hasEndedProcess = response.app == AppState::Quit && response.delivered;
    if (!response.result.passed && !hasEndedProcess)
        return absorb(std::move(response));
    if (response.delivered)
        source_.awaitStarting(cancelled_);
    // The step goes on in the processes that are left, unless the app has ended with that one.
    if (response.app == AppState::Restarted || (hasEndedProcess && !survey({}).entries().empty())) {
        response.app = AppState::Running;
        response.result = {};
    }
    return absorb(std::move(response));
}

std::optional<AppResponse> RoutedStep::tryCheck(const Check& wanted, const ProcessClaims& claims,
                                                const wire::WaitSlice& slice) {
    if (auto result = obstacle(claims, wanted.target, checksAbsence(wanted), slice.isLast))
        return slice.isLast ? std::optional(responseWith(std::move(*result))) : std::nullopt;
    AppResponse response;
    for (const auto& [process, target] : placesFor(claims, wanted.target, checksAbsence(wanted))) {
        Check own = wanted;
        own.target = target;
        // An update takes what is shown when the check's whole time is up.
        const bool keepsIt = own.update.value_or(false) && claims.matches() > 0;
        wire::RunStep part = partOf(expectStep(own), keepsIt ? std::nullopt : std::optional(slice));
        if (!wanted.expectsShown())
            part.placesElsewhere = places_;
        AppResponse next = send(process, std::move(part));
        if (mustBeTriedAgain(next) && !(wanted.stays && !next.sliceIsOver))
            return std::nullopt;
        if (next.isExcused)
            next.result.fail(Reason::AppUnresponsive, "the process has begun to wait for its child to end");
        moveToEndOf(next.breaches, response.breaches);
        response = std::move(next);
        if (!response.result.passed) {
            addHintsOfOthers(response.result, wanted.target, process);
            break;
        }
    }
    return response;
}

AppResponse RoutedStep::verifyHeld() {
    for (const Check& held : held_) {
        Check once = held;
        once.stays.reset();
        once.update.reset();
        once.picture.reset();
        once.tolerance.reset();
        once.mask.clear();
        // The step's own rule for timers has been applied to it already.
        addRule(once.waive, StrictRule::Timers);
        AppResponse response =
            keepTrying(expectStep(once), 0ms, std::bind_front(&RoutedStep::tryCheck, this, once));
        if (response.result.passed)
            continue;
        if (response.result.reason == Reason::Expectation || response.result.hasLostTarget())
            response.result.message.insert(0, "an earlier check of the step no longer holds: ");
        return response;
    }
    return {};
}

/// Each process is looked at in turn, so that one which starts meanwhile counts too.
AppResponse RoutedStep::stayAbsent(const Check& wanted, std::chrono::milliseconds time) {
    Check once = wanted;
    addRule(once.waive, StrictRule::Timers);
    once.stays.reset();
    const auto start = wire::Clock::now();
    while (true) {
        const auto held = std::chrono::round<std::chrono::milliseconds>(wire::Clock::now() - start);
        // The last look comes after the timers, as it would in one process.
        if (held >= time)
            once.waive = wanted.waive;
        AppResponse response =
            keepTrying(expectStep(once), 0ms, std::bind_front(&RoutedStep::tryCheck, this, once));
        if (response.result.reason == Reason::Expectation)
            response.result.message.insert(0, describeBrokenStay(held, time));
        if (!response.result.passed || held >= time)
            return response;
        std::this_thread::sleep_for(2ms);
    }
}

bool RoutedStep::check(std::size_t position) {
    const Check& given = whole_.step.checks[position];
    const Strictness strictness = whole_.strictness.waiving(given.waive);
    const std::optional<std::chrono::milliseconds> absentFor =
        checksAbsence(given) ? given.stays : std::nullopt;
    Check wanted = given;
    if (absentFor) {
        wanted.stays.reset();
        addRule(wanted.waive, StrictRule::Timers);
    }
    std::optional<wire::Breach> apart;
    const Try together = [&](const ProcessClaims& claims,
                             const wire::WaitSlice& slice) -> std::optional<AppResponse> {
        std::optional<AppResponse> response = tryCheck(wanted, claims, slice);
        if (!response || !response->result.passed || strictness.waives(StrictRule::SameMoment))
            return response;
        AppResponse earlier = verifyHeld();
        if (earlier.result.passed)
            return response;
        if (earlier.interruption ||
            (earlier.result.reason != Reason::Expectation && !earlier.result.hasLostTarget()))
            return earlier;
        if (strictness.strict && !whole_.earlierAreOfOtherCalls)
            return slice.isLast ? std::optional(std::move(earlier)) : std::nullopt;
        // Checks in calls of their own were never meant to hold together.
        apart = {StrictRule::SameMoment,
                 whole_.earlierAreOfOtherCalls && position == 0 ? "" : earlier.result.message, 0};
        return response;
    };
    AppResponse response = keepTrying(
        expectStep(wanted), given.timeout.value_or(whole_.step.timeout.value_or(defaultTimeout)), together);
    if (response.result.passed && absentFor)
        response = stayAbsent(given, *absentFor);
    if (apart)
        response.breaches.push_back(*apart);
    if (apart || strictness.waives(StrictRule::SameMoment))
        held_.clear();
    for (const wire::UpdatedCheck& update : response.updatedChecks) {
        wanted.table = update.table ? update.table : wanted.table;
        if (update.outline)
            wanted.outline = *update.outline;
    }
    addMissing(held_, checksToHoldTogether({&wanted, 1}));
    return absorb(std::move(response), position);
}

/// The host has made a check of its own since they held.
bool RoutedStep::holdEarlierChecks() {
    if (held_.empty() || !whole_.strictness.enforces(StrictRule::SameMoment))
        return true;
    return absorb(
        keepTrying({}, request_.timeout, [this](const ProcessClaims&, const wire::WaitSlice& slice) {
            AppResponse response = verifyHeld();
            const bool mayCome =
                response.result.reason == Reason::Expectation || response.result.hasLostTarget();
            response.failedCheck.reset();
            return mayCome && !slice.isLast ? std::nullopt : std::optional(std::move(response));
        }));
}

bool RoutedStep::finish() {
    // An action with no checks has waited for its timers itself.
    if (whole_.awaitsTimers && whole_.strictness.enforces(StrictRule::Timers) &&
        (!whole_.step.acts() || !whole_.step.checks.empty())) {
        for (const ProcessPtr& process : involved_.empty() ? source_.running() : involved_) {
            const wire::RunStep waiting{.step = {.timeout = whole_.step.timeout},
                                        .strictness = whole_.strictness};
            if (AppResponse response = process->request({waiting, request_.timeout}, cancelled_);
                !isAbsentOrExcused(response) && !absorb(std::move(response)))
                return false;
        }
    }
    const ProcessClaims claims = survey({}, request_.describe);
    // The app may quit a moment after the step that tells it to.
    if (const auto& failure = claims.failure(); failure && !isAbsentOrExcused(*failure))
        return absorb(*failure);

    StepResult& result = response_.result;
    result.pending.reset();
    Strings changed;
    wire::Clock::time_point frontOfPending;
    for (const ProcessClaims::Entry& entry : claims.entries()) {
        if (entry.told.pending && entry.process->cameToFrontAt() >= frontOfPending) {
            result.pending = entry.told.pending;
            frontOfPending = entry.process->cameToFrontAt();
        }
        std::ranges::copy(entry.told.changed.value_or(Strings()), std::back_inserter(changed));
    }
    if (!request_.describe)
        return true;
    const Processes running = source_.running();
    for (const auto& [process, windows] : windowsBefore_)
        if (std::ranges::find(running, process) == running.end())
            for (const std::string& window : windows)
                changed.push_back("- " + window);
    if (whole_.step.acts())
        result.changed = std::move(changed);
    reportScreen_(whole_.step.acts() ? wire::ScreenMoment::AfterAgentsStep
                                     : wire::ScreenMoment::BetweenSteps);
    return true;
}

bool RoutedStep::absorb(AppResponse part, std::optional<std::size_t> check) {
    const std::size_t position = check.value_or(0);
    for (wire::Breach& breach : part.breaches)
        breach.check = breach.check ? check : std::nullopt;
    for (wire::UpdatedCheck& update : part.updatedChecks)
        update.position = position;
    const bool isOfCheck = part.app == AppState::Running && part.result.reason != Reason::AppUnresponsive;
    part.failedCheck = !part.result.passed && isOfCheck ? check : std::nullopt;

    AppResponse earlier = std::exchange(response_, std::move(part));
    response_.delivered = response_.delivered || earlier.delivered;
    response_.isExcused = false;
    earlier.amendments.add(std::move(response_.amendments), position);
    response_.amendments = std::move(earlier.amendments);
    for (auto& [name, png] : earlier.pictures.toStore)
        response_.pictures.toStore[name] = std::move(png);
    if (earlier.frame)
        response_.frame = std::move(earlier.frame);
    const auto putFirst = [](auto& first, auto& later) {
        moveToEndOf(first, later);
        later = std::move(first);
    };
    putFirst(earlier.waited, response_.waited);
    putFirst(earlier.breaches, response_.breaches);
    putFirst(earlier.updatedChecks, response_.updatedChecks);

    StepResult& result = response_.result;
    putFirst(earlier.result.warnings, result.warnings);
    putFirst(earlier.result.notes, result.notes);
    result.shows = result.shows ? result.shows : earlier.result.shows;
    result.value = result.value ? result.value : earlier.result.value;
    result.skipped = result.skipped || earlier.result.skipped;
    result.changed.reset();
    return result.passed;
}

} // namespace reprise
