#pragma once

#include "engine/run/secrets.h"
#include "engine/run/step_outcome.h"
#include "engine/run/test_store.h"
#include "engine/run/values.h"
#include "engine/run/vocabulary.h"
#include "formats/steps/step_texts.h"

#include <set>

namespace reprise {

/// Runs one step and its checks: it fills in values and secrets, and unfolds domain steps. The results that
/// it gives have their secrets masked.
class StepRunner {
public:
    StepRunner(Driver& driver, Secrets& secrets, const fs::path& testsFolder)
        : values_(driver), vocabulary_(driver, testsFolder), driver_(driver), secrets_(secrets),
          picturesFolder_(testsFolder / picturesFolderName) {}

    /// Throws Refusal if the step is refused before any input has gone out. After that, a refusal is a
    /// failure.
    StepOutcome run(const Step& step, const RunOptions& options);
    /// Runs each of the options' handlers whose dialog is shown now. The result is masked.
    StepResult runDueHandlers(const RunOptions& options);
    /// For a request that is not a step, such as a read. It throws Refusal by the same rule.
    AppResponse request(wire::Request request, const Cancelled& cancelled = {});
    /// Throws Refusal for what would stop the step halfway: a secret with no value, or a domain step that is
    /// unknown, is given the wrong values or uses itself.
    void requireRunnable(const Step& step);

    /// Fills in the `${name}`s of a request that is not a step. Throws Refusal.
    template <class Operation>
    Operation withValues(Operation operation) const {
        Variables variables = values_.all();
        secrets_.addValuesFor(operation, variables);
        addClockValues(placeholdersOf(operation), variables, defaultTimeout, {});
        return expanded(std::move(operation), variables);
    }
    SecretMask mask() const { return secrets_.mask(); }

    Values& values() { return values_; }
    const Values& values() const { return values_; }
    const Vocabulary& vocabulary() const { return vocabulary_; }

private:
    /// The domain steps that a step is inside of, outermost first, and the parameters of the innermost.
    struct CallStack {
        Strings names;
        Variables parameters;

        /// Throws Refusal if that step is running already.
        CallStack entering(const std::string& name) const;
    };

    /// How often something has happened in the current run, this time included.
    int countInRun(const std::string& what);
    /// Asks the app for each `${run.date}` and `${run.time}` among the names. It fails if the app does not
    /// respond.
    StepResult addClockValues(const Strings& names, Variables& variables, std::chrono::milliseconds timeout,
                              const Cancelled& cancelled) const;
    StepOutcome masked(StepOutcome outcome) const;
    StepOutcome runUnmasked(const Step& step, const RunOptions& options, const CallStack& stack);
    StepOutcome runActionThenChecks(const Step& step, const RunOptions& options, const CallStack& stack);
    StepOutcome runOrdinary(const Step& written, Step concrete, const RunOptions& options,
                            const CallStack& stack);
    StepOutcome runInApp(const Step& written, wire::RunStep request, const RunOptions& options);

    /// It is in restart_step.cpp. The step has no checks.
    StepOutcome runRestart(const Step& written, const RunOptions& options);

    StepOutcome runScreenshot(const Step& written, const steps::Screenshot& concrete,
                              const RunOptions& options);

    // These are in handlers.cpp.
    /// The handlers that can fire now, by position: those whose `when` has all its values.
    std::map<std::size_t, Target> activeHandlers(const RunOptions& options) const;
    StepResult fireHandler(std::size_t position, const Target& when, const RunOptions& options);

    // These are in domain_steps.cpp.
    StepOutcome runLogin(const Step& written, Step concrete, const RunOptions& options,
                         const CallStack& stack);
    StepOutcome runDomainStep(const Step& written, const steps::Do& call, const RunOptions& options,
                              const CallStack& stack);
    StepOutcome runFile(const DomainStep& definition, const Parameters& values, const RunOptions& options,
                        const CallStack& outer);
    /// The call of the domain step "login". Nothing if a plugin logs in. Throws Refusal if there is no way
    /// to.
    std::optional<steps::Do> loginCall(const std::string& alias) const;
    void requireRunnable(const Step& step, const CallStack& stack, std::set<std::string>& checkedFiles);

    Values values_;
    const Vocabulary vocabulary_;
    Driver& driver_;
    Secrets& secrets_;
    fs::path picturesFolder_;

    std::mutex countsMutex_;
    std::string countedRun_;
    std::map<std::string, int> counts_;
};

} // namespace reprise
