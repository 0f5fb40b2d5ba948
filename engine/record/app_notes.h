#pragma once

#include "engine/log/journal.h"
#include "engine/record/person.h"

namespace reprise {

/// Notes in the live recording what the app does by itself and an export must know of: its errors, the
/// effects of a person's steps, and a dialog that closes after the last step. Thread-safe.
class AppNotes {
public:
    /// `allow` is the project's.
    AppNotes(Driver& driver, Turns& turns, const Secrets& secrets, Journal& journal, Person& person,
             Strings allow)
        : driver_(driver), turns_(turns), secrets_(secrets), journal_(journal), person_(person),
          allow_(std::move(allow)) {}

    /// Also shows them in the palette.
    void noteErrors(const std::vector<AppError>& errors);
    /// For those that no step has reported.
    void noteNewErrors();
    /// While this lease lasts, a client's test judges the app's errors.
    void leaveErrorsTo(const std::string& lease);
    bool isClientTestRunning();
    /// Every run of the test will meet these.
    void noteStartupErrors();
    /// Has the person's last step waive the rule that its replay would break.
    void noteEnteredValueLost();
    /// They are those of the last step, if the person made that.
    void noteEffects(const Strings& effects);
    /// Deletes the person's step that waits in this way.
    void withdrawWait(const Step& wait);
    /// They reach the recording with `noteEnd`, if it uses them.
    void noteSourceTexts(const SourceTexts& seen);
    /// Call it before the recording is stopped or exported.
    void noteEnd();

private:
    void addToRecording(const std::vector<AppError>& errors);
    void addSourceTexts();

    Driver& driver_;
    Turns& turns_;
    const Secrets& secrets_;
    Journal& journal_;
    Person& person_;
    const Strings allow_;
    std::mutex testLeaseMutex_;
    std::string testLease_;
    std::mutex sourceTextsMutex_;
    SourceTexts sourceTexts_;
};

} // namespace reprise
