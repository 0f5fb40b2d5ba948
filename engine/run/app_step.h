#pragma once

#include "engine/app/driver.h"
#include "engine/run/secrets.h"
#include "engine/run/step_outcome.h"

namespace reprise {

/// One run of a step that the probe carries out. The action and the checks after it travel as one request.
/// They are split by a check that the host makes itself, by a soft check that fails, and by a handler.
class AppStep {
public:
    /// Runs the handler at this position among the request's interruptions.
    using FireHandler = std::function<StepResult(std::size_t)>;

    /// `request` holds the step with its values filled in.
    AppStep(Driver& driver, Secrets& secrets, fs::path picturesFolder, const RunOptions& options,
            wire::RunStep request, FireHandler fireHandler);

    /// `written` is the step with its `${name}`s, which is what gets logged. The outcome is not masked yet.
    /// Throws Refusal if the step is refused before any input has gone out.
    StepOutcome run(const Step& written);

private:
    void prepareRequest();
    StepOutcome runNextPart();
    StepOutcome runHostCheck();
    StepResult fireHandlerIfDue();
    void goOnIfSoft(StepOutcome& part, const Step& written);
    StepOutcome runInApp();
    wire::RunStep takeNextRequest();
    std::vector<Check> checksThatHaveHeld() const;
    void addBreaches(StepOutcome& part, const std::vector<wire::Breach>& breaches, std::size_t firstCheck);

    Step durableStep(Step step) const;
    Step withoutPassword(Step step, bool isHarmless) const;

    Driver& driver_;
    Secrets& secrets_;
    fs::path picturesFolder_;
    const RunOptions& options_;
    std::string runDir_;
    FireHandler fireHandler_;

    /// Its action is Expect once the real one has been sent. Its checks are in checks_.
    wire::RunStep request_;
    std::vector<Check> checks_;
    std::size_t nextCheck_ = 0;
    std::chrono::milliseconds timeout_{0};
    std::optional<std::string> typedText_;

    StepOutcome outcome_;
    wire::Amendments amendments_;
    /// With the positions of their checks in the whole step.
    std::vector<wire::Breach> breaches_;
    /// What the checks that have been updated expected before.
    std::vector<wire::UpdatedCheck> replaced_;
};

} // namespace reprise
