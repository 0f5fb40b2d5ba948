#pragma once

#include "engine/app/process_claims.h"

namespace reprise {

/// One step in an app of several processes. Its action and each of its checks go to the process that has
/// their target, and a check of absence goes to all. A probe gives back what it cannot do yet, so that a
/// child which comes meanwhile is seen.
class RoutedStep {
public:
    /// Tells the host's listener what all processes show now.
    using ReportScreen = std::function<void(wire::ScreenMoment)>;

    /// `request` has a wire::RunStep. `places` are those that any process has had in this run.
    RoutedStep(const ProcessSource& source, const wire::Request& request, wire::KnownPlaces& places,
               ReportScreen reportScreen, const Cancelled& cancelled);

    AppResponse run();

private:
    /// What each try is given: the claims to the part's aim, and how long a probe may wait. It gives nothing
    /// to be tried again.
    using Try = std::function<std::optional<AppResponse>(const ProcessClaims&, const wire::WaitSlice&)>;

    bool lookBefore();
    bool act();
    bool check(std::size_t position);
    bool holdEarlierChecks();
    bool finish();

    ProcessClaims survey(const Step& part, bool describes = false);
    AppResponse keepTrying(const Step& part, std::chrono::milliseconds timeout, const Try& attempt);
    /// The request for one part, with nothing else of the step.
    wire::RunStep partOf(Step part, const std::optional<wire::WaitSlice>& slice) const;
    AppResponse send(const ProcessPtr& process, wire::RunStep part);
    /// Where a part with this aim must go. For absence that is every process that could show it.
    std::vector<ProcessClaims::Place>
    placesFor(const ProcessClaims& claims, const std::optional<Target>& target, bool expectsAbsence) const;
    /// Set if the claims alone keep a part from going on.
    std::optional<StepResult> obstacle(const ProcessClaims& claims, const std::optional<Target>& target,
                                       bool expectsAbsence, bool explains) const;

    std::optional<AppResponse> tryAction(const ProcessClaims& claims, const wire::WaitSlice& slice);
    std::optional<AppResponse> tryCheck(const Check& wanted, const ProcessClaims& claims,
                                        const wire::WaitSlice& slice);
    AppResponse stayAbsent(const Check& wanted, std::chrono::milliseconds time);
    /// Whether the checks that have held still do, each in its own process.
    AppResponse verifyHeld();
    void addHintsOfOthers(StepResult& result, const std::optional<Target>& target,
                          const ProcessPtr& asked) const;
    /// Adds a part's response to the step's. False if the step ends with it.
    bool absorb(AppResponse part, std::optional<std::size_t> check = std::nullopt);

    const ProcessSource& source_;
    const wire::Request& request_;
    const wire::RunStep& whole_;
    wire::KnownPlaces& places_;
    const ReportScreen reportScreen_;
    const Cancelled& cancelled_;
    const wire::Clock::time_point start_ = wire::Clock::now();

    AppResponse response_;
    std::vector<Check> held_;
    /// Those that have been sent a part, and so may have timers of this step.
    Processes involved_;
    /// As the step began, if its changes are asked for.
    std::vector<std::pair<ProcessPtr, Strings>> windowsBefore_;
};

} // namespace reprise
