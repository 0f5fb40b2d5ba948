#include "engine/prove/shown_steps.h"

#include "formats/base/common_subsequence.h"
#include "formats/base/text.h"
#include "formats/codec/json.h"

namespace reprise {
namespace {

constexpr std::size_t mostRecordingsSearched = 500;
constexpr const char* changedSinceShown = "was changed after it was shown";

/// A step's screen, and how the step stood when it was made.
struct LoggedScreen {
    ShownScreen screen;
    ScreenLines before;
    Action action;
    /// The last of the screens of the step before it in the recording.
    std::optional<std::int64_t> follows;
};

std::optional<std::int64_t> screenBefore(const std::vector<Entry>& entries, std::size_t at) {
    while (at > 0)
        if (entries[--at].screen)
            return entries[at].screen;
    return std::nullopt;
}

/// A `type` step that was put in place of keystrokes can give way to them again, if it enters what they left
/// in the field. One with another value is an edit, which a proof must not take back.
void keepAsLiteralForm(StepToProve& step, std::vector<Step> shownSteps) {
    const auto* typing = step.entry.step.as<steps::Type>();
    if (!typing || !typing->text || !step.shown || std::ranges::none_of(shownSteps, &Step::is<steps::Keys>))
        return;
    const std::string value = " = " + compactJson(json::value(*typing->text));
    const auto holdsValue = [&](const ScreenLine& line) {
        return step.shown->changed.contains(line) && line.text.find(value) != std::string::npos;
    };
    for (Step& shown : shownSteps)
        shown.checks.clear();
    if (std::ranges::any_of(step.shown->lines, holdsValue))
        step.entry.literal = std::move(shownSteps);
}

/// What a recording's events tell beyond its fold.
struct DemonstrationHistory {
    /// By the `seq` of their events.
    std::map<std::int64_t, LoggedScreen> screens;
    std::vector<Action> editedActions;
    ScreenLines current;
    std::int64_t lastStepTime = 0;

    /// `recording` is as it was before the event.
    void note(const Event& event, const Recording& recording) {
        std::visit(Overloaded{[&](const events::ScreenSeen& seen) { noteScreen(event, seen, recording); },
                              [&](const events::Inserted&) { lastStepTime = event.time; },
                              [&](const events::Stopped&) { noteEnd(event, recording); },
                              [&](const events::Exported&) { noteEnd(event, recording); },
                              [&](const events::Edited& edited) {
                                  if (recording.entries.at(edited.at).step.action != edited.step.action)
                                      editedActions.push_back(edited.step.action);
                              },
                              [](const auto&) {}},
                   event.change);
    }

    void noteScreen(const Event& event, const events::ScreenSeen& seen, const Recording& recording) {
        ScreenLines before = current;
        seen.delta.applyTo(current);
        if (!seen.at || *seen.at >= recording.entries.size())
            return;
        const Entry& entry = recording.entries[*seen.at];
        // A step is looked at again when more of its effects have come.
        if (const auto earlier = screens.find(entry.screen.value_or(0)); earlier != screens.end())
            before = earlier->second.before;
        screens[event.seq] = {{current, {}, seen.unsurePlaces, seen.png, event.time},
                              std::move(before),
                              entry.step.action,
                              screenBefore(recording.entries, *seen.at)};
    }

    /// The app is looked at once more as the recording is stopped or exported.
    void noteEnd(const Event& event, const Recording& recording) {
        if (!recording.open || !recording.endsWhereAppIs || recording.laterSteps > 0 ||
            !recording.results.empty())
            return;
        if (const auto last = screens.find(recording.entries.back().screen.value_or(0));
            last != screens.end())
            last->second.screen.lasted = std::chrono::milliseconds(event.time - lastStepTime);
    }
};

StepsToProve stepsWithScreens(std::span<const Event> events, Recording& recording) {
    DemonstrationHistory history;
    for (const Event& event : events) {
        history.note(event, recording);
        apply(recording, event);
    }

    StepsToProve steps;
    std::optional<std::int64_t> firstTime;
    for (const Entry& entry : recording.entries) {
        StepToProve& step = steps.emplace_back(StepToProve{entry});
        const auto found = history.screens.find(entry.screen.value_or(0));
        if (found == history.screens.end()) {
            if (std::ranges::count(history.editedActions, entry.step.action) > 0)
                step.edit = changedSinceShown;
            continue;
        }
        const LoggedScreen& own = found->second;
        ShownScreen& screen = step.shown.emplace(own.screen);
        std::ranges::set_symmetric_difference(own.before, screen.lines,
                                              std::inserter(screen.changed, screen.changed.end()));
        firstTime = firstTime.value_or(screen.time);
        screen.sinceFirst = std::chrono::milliseconds(std::max<std::int64_t>(0, screen.time - *firstTime));
        if (own.action != entry.step.action) {
            step.edit = changedSinceShown;
            keepAsLiteralForm(step, {{own.action}});
        } else if (own.follows != screenBefore(recording.entries, steps.size() - 1)) {
            step.edit = "followed other steps when it was shown";
        }
    }
    return steps;
}

/// Looks only at exports whose `seq` is less than `before`.
void addScreensOfFile(StepsToProve& steps, const std::string& file, std::int64_t before, EventLog& log) {
    const auto isExport = [&](const Change& change) {
        const auto* exported = std::get_if<events::Exported>(&change);
        return exported && exported->file == file;
    };
    for (const Event& start : log.starts(RecordingPurpose::Record, mostRecordingsSearched)) {
        if (!log.lastOf(start.recording, isExport))
            continue;
        std::vector<Event> events = log.eventsOf(start.recording);
        while (!events.empty() && (events.back().seq >= before || !isExport(events.back().change)))
            events.pop_back();
        if (!events.empty())
            return addShownScreens(steps, stepsOfRecording(events, log));
    }
}

const Action& actionOf(const StepToProve& step) {
    return step.entry.step.action;
}

/// The screen after the last of these steps, with what any of them has changed.
std::optional<ShownScreen> screenAfter(std::span<const StepToProve> steps) {
    std::optional<ShownScreen> screen;
    std::set<ScreenLine> changed;
    for (const StepToProve& step : steps) {
        if (step.shown)
            changed.insert(step.shown->changed.begin(), step.shown->changed.end());
        if (step.shown || !onlyWatches(step.entry.step))
            screen = step.shown;
    }
    if (screen)
        screen->changed = std::move(changed);
    return screen;
}

} // namespace

StepsToProve stepsOfRecording(std::span<const Event> events, EventLog& log) {
    Recording recording;
    StepsToProve steps = stepsWithScreens(events, recording);
    const auto load = std::find_if(events.rbegin(), events.rend(), [&](const Event& event) {
        const auto* loaded = std::get_if<events::Loaded>(&event.change);
        return loaded && loaded->file == recording.origin.file;
    });
    if (load != events.rend())
        addScreensOfFile(steps, recording.origin.file, load->seq, log);
    return steps;
}

StepsToProve stepsOfFile(const events::Loaded& loaded, EventLog& log) {
    StepsToProve steps;
    for (const Entry& entry : loaded.test.entries)
        steps.push_back({entry});
    addScreensOfFile(steps, loaded.file, INT64_MAX, log);
    return steps;
}

void addShownScreens(StepsToProve& steps, const StepsToProve& logged) {
    auto pairs = longestCommonSubsequence(steps, logged, actionOf);
    if (steps.empty() || 2 * pairs.size() + 1 < std::min(steps.size(), logged.size()))
        return;
    // The end of both closes the last gap.
    pairs.emplace_back(steps.size(), logged.size());
    const auto loggedFrom = [&](std::size_t first, std::size_t end) {
        return std::span(logged).subspan(first, end - first);
    };
    // A step with no screen hands the effects of those before it on to the next that has one.
    std::optional<std::size_t> firstUncompared;
    const auto give = [&](StepToProve& step, std::size_t first, std::size_t end, const std::string& edit) {
        first = std::min(first, std::exchange(firstUncompared, std::nullopt).value_or(first));
        if (step.entry.screen)
            return;
        step.shown = screenAfter(loggedFrom(first, end));
        step.edit = edit;
        if (!step.shown)
            firstUncompared = first;
    };
    std::size_t nextStep = 0;
    std::size_t nextLogged = 0;
    for (const auto& [at, loggedAt] : pairs) {
        const bool hasNewSteps = at > nextStep;
        const bool lacksSteps = loggedAt > nextLogged;
        const std::string lacking = lacksSteps ? inQuotes(describeStep(logged[nextLogged].entry.step)) : "";
        if (hasNewSteps && lacksSteps) {
            give(steps[at - 1], nextLogged, loggedAt, "was " + lacking + " when it was shown");
            std::vector<Step> replaced;
            for (const StepToProve& each : loggedFrom(nextLogged, loggedAt))
                replaced.push_back(each.entry.step);
            if (at == nextStep + 1)
                keepAsLiteralForm(steps[at - 1], std::move(replaced));
        } else if (lacksSteps && at == steps.size()) {
            give(steps.back(), nextLogged - 1, loggedAt, "was followed by " + lacking + " when it was shown");
        }
        if (at == steps.size())
            break;
        if (lacksSteps && !hasNewSteps)
            give(steps[at], nextLogged, loggedAt + 1, "came after " + lacking + " when it was shown");
        else
            give(steps[at], loggedAt, loggedAt + 1,
                 hasNewSteps && !lacksSteps ? "followed other steps when it was shown"
                                            : logged[loggedAt].edit);
        if (steps[at].entry.literal.empty())
            steps[at].entry.literal = logged[loggedAt].entry.literal;
        nextStep = at + 1;
        nextLogged = loggedAt + 1;
    }
}

bool onlyWatches(const Step& step) {
    return !step.acts() || step.is<steps::Wait>() || step.is<steps::Remember>() ||
           step.is<steps::Screenshot>();
}

std::vector<std::size_t> actingStepsComparedAt(const StepsToProve& steps, std::size_t at) {
    std::size_t first = at;
    while (first > 0 && !steps[first - 1].shown)
        --first;
    std::vector<std::size_t> acting;
    for (std::size_t each = first; each <= at; ++each)
        if (!onlyWatches(steps[each].entry.step))
            acting.push_back(each);
    return acting;
}

std::vector<Entry> entriesOf(const StepsToProve& steps) {
    std::vector<Entry> entries;
    std::ranges::transform(steps, std::back_inserter(entries), &StepToProve::entry);
    return entries;
}

} // namespace reprise
