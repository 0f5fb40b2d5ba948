#include "engine/record/app_notes.h"
#include "formats/steps/step_texts.h"

namespace reprise {

void AppNotes::addToRecording(const std::vector<AppError>& errors) {
    // An app may put a counter in each message, and the test gets one pattern for them all.
    const auto isNew = [](const Recording& recording, const AppError& error) {
        return recording.open && !isAllowed(recording.origin.header.allow, error.text) &&
               std::ranges::count(recording.appErrors, allowPatternFor(error), allowPatternFor) == 0;
    };
    for (const AppError& error : secrets_.mask().applied(errors))
        if (journal_.read([&](const Recording& recording) { return isNew(recording, error); }))
            if (const auto fault = journal_.note(Actor::Host, events::AppErrorSeen{error}))
                person_.showNotice(Notice::Kind::Error, fault->what());
}

void AppNotes::noteErrors(const std::vector<AppError>& errors) {
    if (errors.empty())
        return;
    std::string sentence = secrets_.mask().text(clipped(errors.front().describe(), 300));
    sentence.front() = 'T';
    person_.showNotice(Notice::Kind::Error, sentence);
    addToRecording(errors);
}

void AppNotes::leaveErrorsTo(const std::string& lease) {
    const std::lock_guard lock(testLeaseMutex_);
    testLease_ = lease;
}

bool AppNotes::isClientTestRunning() {
    std::unique_lock lock(testLeaseMutex_);
    const Caller test{.lease = testLease_};
    lock.unlock();
    return !test.lease.empty() && !turns_.whyNot(test);
}

void AppNotes::noteNewErrors() {
    // A replay or a test judges them, and they are no part of the demonstration.
    if (!turns_.isReplaying() && !isClientTestRunning())
        noteErrors(driver_.peekNewErrors(allow_));
}

void AppNotes::noteStartupErrors() {
    addToRecording(driver_.startupErrors(allow_));
}

void AppNotes::noteEnteredValueLost() {
    std::int64_t rev = 0;
    const auto waiver = journal_.read([&](const Recording& recording) -> std::optional<events::Edited> {
        const auto soFar = recording.stepsSoFar();
        if (!recording.open || soFar.empty() || !soFar.back().step.is<steps::Type>())
            return std::nullopt;
        rev = recording.rev;
        events::Edited edit{soFar.size() - 1, soFar.back().step};
        addRule(edit.step.waive, StrictRule::TypedValue);
        return edit;
    });
    if (waiver)
        journal_.edit(Actor::Host, rev, [&](const Recording&) { return *waiver; });
}

void AppNotes::noteEffects(const Strings& effects) {
    const auto at = journal_.read(positionOfPersonsLastStep);
    if (!at)
        return;
    if (const auto fault =
            journal_.note(Actor::Host, secrets_.mask().applied(events::EffectsSeen{*at, effects})))
        person_.showNotice(Notice::Kind::Error, fault->what());
}

void AppNotes::withdrawWait(const Step& wait) {
    const Step recorded = generalised(wait, driver_.variables().at("run.dir"));
    const auto isWithdrawn = [&](const Entry& entry) {
        return entry.author == Actor::Person && entry.step.action == recorded.action &&
               entry.step.checks.empty();
    };
    std::int64_t rev = 0;
    const auto deletion = journal_.read([&](const Recording& recording) -> std::optional<events::Deleted> {
        const auto soFar = recording.stepsSoFar();
        const auto found = std::ranges::find_if(soFar, isWithdrawn);
        if (!recording.open || found == soFar.end())
            return std::nullopt;
        rev = recording.rev;
        return events::Deleted{static_cast<std::size_t>(found - soFar.begin())};
    });
    if (deletion)
        journal_.edit(Actor::Host, rev, [&](const Recording&) { return *deletion; });
}

void AppNotes::noteSourceTexts(const SourceTexts& seen) {
    const SecretMask mask = secrets_.mask();
    const std::lock_guard lock(sourceTextsMutex_);
    sourceTexts_.language = seen.language;
    for (const auto& [text, sources] : seen.texts)
        if (!mask.isShownIn(text))
            sourceTexts_.texts[text] = sources;
}

void AppNotes::addSourceTexts() {
    std::unique_lock lock(sourceTextsMutex_);
    SourceTexts known = sourceTexts_;
    lock.unlock();
    if (known.empty())
        return;
    const auto changed = journal_.read([&](const Recording& recording) -> std::optional<SourceTexts> {
        const SourceTexts& stored = recording.origin.header.sourceTexts;
        // A loaded test keeps the language that it was written in.
        if (!recording.open || (!stored.empty() && stored.language != known.language))
            return std::nullopt;
        for (const auto& [text, sources] : stored.texts)
            known.texts[text] = sources;
        // A handler holds both steps and a target, so all are searched as one list of those.
        std::vector<Handler> all = recording.origin.header.handlers;
        for (const Entry& entry : recording.entries)
            all.push_back({.steps = {entry.step}});
        const SourceTexts used = known.usedBy(all);
        return used.empty() || used == stored ? std::nullopt : std::optional(used);
    });
    if (changed)
        journal_.append(Actor::Host, events::SettingsChanged{{.sourceTexts = changed}});
}

void AppNotes::noteEnd() {
    if (turns_.isReplaying())
        return;
    noteStartupErrors();
    noteNewErrors();
    addSourceTexts();
    // An agent's last step may have had effects since it ended.
    if (journal_.read(positionOfAgentsLastStep)) {
        driver_.request({.operation = wire::Flush(), .timeout = std::chrono::seconds(1), .describe = true},
                        {});
        person_.flush();
    }
    const bool leftDialog = journal_.read([](const Recording& recording) {
        return recording.open && recording.endsWhereAppIs && recording.laterSteps == 0 &&
               !recording.entries.empty() && recording.entries.back().leavesDialog;
    });
    if (!leftDialog)
        return;
    const AppResponse response = driver_.request({wire::Flush(), std::chrono::seconds(1)}, {});
    if (response.app != AppState::Running || (response.result.passed && !response.result.pending))
        journal_.append(Actor::Host, events::LastDialogClosed());
}

} // namespace reprise
