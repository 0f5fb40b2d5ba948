#include "recorder/steps/error_boxes.h"

#include "recorder/runtime/context.h"
#include "recorder/ui/expected_windows.h"
#include "recorder/ui/screen.h"

namespace reprise::probe {

bool requireExpectedIfError(Job& job, const Element& window) {
    return !context().expectedWindows().contains(window) && refuseToDismissIfError(job, window);
}

bool refuseToDismissIfError(Job& job, const Element& window) {
    if (!screen::isErrorBox(window))
        return false;
    job.breach(underRule(
        StrictRule::ErrorBox,
        fatal("the step would dismiss the error box " + screen::describeBlocker(window) +
              R"(. If that is meant to open, check it first, or name it with "window":"dialog:TITLE")")));
    return true;
}

} // namespace reprise::probe
