#include "recorder/steps/interruptions.h"

#include "recorder/runtime/context.h"
#include "recorder/ui/expected_windows.h"
#include "recorder/ui/locate.h"

namespace reprise::probe {

void requireNoInterruption(const wire::RunStep& request) {
    for (std::size_t position = 0; position < request.interruptions.size(); ++position) {
        Target when = request.interruptions[position];
        // This spares each step a search through the main window.
        if (when.role == Role::Dialog && when.window.empty())
            when.window = WindowName{WindowKind::Dialog}.text();
        Elements shown = matchesOf(when);
        if (!shown.empty() && (when.namesPart() || when.nth))
            shown = {locateIfThere(when)};
        for (const ElementPtr& element : shown) {
            if (!element || element->blocker() || !element->whyUnseen().isEmpty())
                continue;
            // The handler names it, so its steps may dismiss it even if it is an error box.
            context().expectedWindows().add(*element->window());
            throw Failure{
                .message = element->describe() + " is in the way", .final = true, .interruption = position};
        }
    }
}

} // namespace reprise::probe
