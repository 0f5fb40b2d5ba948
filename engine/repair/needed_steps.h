#pragma once

#include "engine/run/step_runner.h"
#include "formats/files/entry.h"

/// A wrong value often comes of a step that does too little. The app with the bug then fails alike with and
/// without that step, so runs of that app alone cannot show that the step is needed.
namespace reprise {

/// Whether a correct app may need step `at` to show the expected value, although this app does not. `changed`
/// is what the step has changed on screen now, as in StepResult.
bool mayBeNeededUnseen(const std::vector<Entry>& entries, std::size_t at, const Strings& changed);

/// All that the app shows as a test fails. A step whose effect is still to be seen then may be needed too.
class EndScreen {
public:
    explicit EndScreen(StepRunner& steps);

    /// Lines that another run of the same steps has otherwise, such as a clock's, no longer count.
    void ignoreDifferencesTo(const EndScreen& again);
    bool isShownBy(const EndScreen& other) const;

private:
    /// Nothing for one that does not count.
    std::vector<std::optional<std::string>> lines_;
    bool isSteady_ = true;
};

} // namespace reprise
