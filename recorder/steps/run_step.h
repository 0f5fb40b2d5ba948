#pragma once
#include "recorder/runtime/job.h"
#include "recorder/ui/screen_state.h"

namespace reprise::probe {

/// While one lives, the step's texts also match their translations.
class LanguageOfStep {
public:
    explicit LanguageOfStep(const wire::RunStep& request);
    ~LanguageOfStep();
    LanguageOfStep(const LanguageOfStep&) = delete;
    LanguageOfStep& operator=(const LanguageOfStep&) = delete;
};

/// Does a step's action, and then makes its checks. Throws Failure.
Task<> handle(Job& job, const wire::RunStep& request);
/// Names the dialog that waits for an answer, if one does.
void addPendingDialog(StepResult& result);
/// Tells the host what has changed since it was last told. The request must end with this.
void notifyScreen(Job& job, wire::ScreenMoment moment, const ScreenState& screen);

} // namespace reprise::probe
