#include "engine/compare/run_differences.h"

#include "engine/compare/step_lines.h"
#include "engine/compare/step_times.h"
#include "formats/base/text.h"
#include "formats/reports/pages/page.h"

#include <algorithm>

namespace reprise {
namespace {

/// Something that goes either way falls the same way in five runs of each build, and the other way between
/// them, once in 500 tests. An app that has been seen to vary may have many such things.
constexpr std::size_t runsToConfirmInCalmApp = 5;
constexpr std::size_t runsToConfirmInVaryingApp = 8;
constexpr std::size_t mostVaryingLines = 20;

using RunsOfBuild = std::vector<const ObservedRun*>;

RunsOfBuild runsThatReach(const std::vector<ObservedRun>& runs, std::size_t number) {
    RunsOfBuild reaching;
    for (const ObservedRun& run : runs)
        if (number < run.size())
            reaching.push_back(&run);
    return reaching;
}

RunsOfBuild runsThatGoOn(RunsOfBuild runs, std::size_t number) {
    std::erase_if(runs, [&](const ObservedRun* run) { return run->at(number).endsRun; });
    return runs;
}

RunsOfBuild runsThatFail(RunsOfBuild runs, std::size_t number) {
    std::erase_if(runs, [&](const ObservedRun* run) { return run->at(number).passed; });
    return runs;
}

StepTimes timesOfStep(const RunsOfBuild& runs, std::size_t number) {
    StepTimes times;
    for (const ObservedRun* run : runs)
        if (const ObservedStep& step = run->at(number); step.passed && step.time)
            times.push_back(*step.time);
    return times;
}

std::string describeStepTimes(const StepTimes& times) {
    const auto [best, worst] = std::ranges::minmax(times);
    return duration(static_cast<double>(best.count())) + " at best and " +
           duration(static_cast<double>(worst.count())) + " at worst, in " + counted(times.size(), "run");
}

std::string pictureAfterStep(const RunsOfBuild& runs, std::size_t number) {
    const auto found =
        std::ranges::find_if(runs, [&](const ObservedRun* run) { return !run->at(number).png.empty(); });
    return found == runs.end() ? "" : (*found)->at(number).png;
}

/// Output comes through a pipe, and is read a step late in some runs. No run reads it too early.
std::size_t stepThatPrinted(const ScreenLine& line, const RunsOfBuild& runs, std::size_t number) {
    // Atomic groups keep the search short, however many parts vary.
    const Pattern pattern(
        "^(?>" + replaced(Pattern::quote(line.text), Pattern::quote(LinePattern::varies), ")(?>.*?") + "$)");
    const auto hasPrinted = [&](const ObservedStep& step) {
        const auto printed = step.emitted.find(DifferenceKind::Output);
        return printed != step.emitted.end() &&
               std::ranges::any_of(printed->second,
                                   [&](const std::string& text) { return pattern.find(text).has_value(); });
    };
    const bool cameBefore = number > 0 && std::ranges::any_of(runs, [&](const ObservedRun* run) {
                                return !hasPrinted(run->at(number)) && hasPrinted(run->at(number - 1));
                            });
    return cameBefore ? number - 1 : number;
}

class DifferenceFinder {
public:
    DifferenceFinder(const OfBuilds<std::vector<ObservedRun>>& runs, std::size_t steps, bool comparesTime)
        : runs_(runs), steps_(steps), comparesTime_(comparesTime) {}

    RunDifferences find() && {
        for (std::size_t number = 0; compareStep(number); ++number) {
        }
        for (const auto& [number, kinds] : suspicions_)
            report(number, kinds);
        for (const std::string& line : varying_)
            if (found_.varying.size() < mostVaryingLines)
                found_.varying.push_back(line);
        return std::move(found_);
    }

private:
    struct Suspicion {
        LinesOfBuilds lines;
        /// Of the build that has fewer.
        std::size_t runs = 0;
    };

    RunsOfBuilds reaching(std::size_t number) const {
        return {runsThatReach(runs_.ofOld, number), runsThatReach(runs_.ofNew, number)};
    }

    std::string nameOfStep(std::size_t number) const {
        if (number == 0 || number > steps_)
            return number == 0 ? "The app's start" : "The app's exit";
        return "Step " + std::to_string(number);
    }

    /// False if no later step can be compared.
    bool compareStep(std::size_t number) {
        using enum DifferenceKind;
        const RunsOfBuilds all = reaching(number);
        if (all.ofOld.empty() || all.ofNew.empty())
            return false;
        compareLines(all, number, Outcome);
        noteFailures(all, number);
        const RunsOfBuilds going{runsThatGoOn(all.ofOld, number), runsThatGoOn(all.ofNew, number)};
        const bool goesOn = !going.ofOld.empty() && !going.ofNew.empty();
        // Where only one build has made the step, its effects differ as a matter of course.
        for (const DifferenceKind kind :
             goesOn ? std::vector{Screen, Files, Urls, Errors, Output} : std::vector{Errors, Output})
            compareLines(goesOn ? going : all, number, kind);
        if (goesOn && comparesTime_)
            compareTimes(going, number);
        if (number > 0 && number <= steps_ && (goesOn || suspicions_.contains(number)))
            ++found_.comparedSteps;
        if (!goesOn && number < steps_)
            found_.notes.push_back("The steps after " + lowered(nameOfStep(number)) + " were not compared.");
        return goesOn;
    }

    void compareLines(const RunsOfBuilds& runs, std::size_t number, DifferenceKind kind) {
        const auto [ofOld, ofNew] = linesAfterStep(runs, number, kind);
        if (ofOld.empty() || ofNew.empty())
            return;
        const OfBuilds<SteadyLines> steady{SteadyLines(ofOld), SteadyLines(ofNew)};
        hasVaried_ = hasVaried_ || !steady.ofOld.areRunsAlike() || !steady.ofNew.areRunsAlike();
        for (const SteadyLines* side : {&steady.ofOld, &steady.ofNew})
            std::ranges::copy(linesInWords(side->varying(), kind), std::inserter(varying_, varying_.end()));

        LinesOfBuilds lines{steady.ofOld.missingFrom(ofNew), steady.ofNew.missingFrom(ofOld)};
        if (kind == DifferenceKind::Screen || kind == DifferenceKind::Files) {
            dropNeedlessOrders(lines);
            lines = reported_[kind].takeNewStates(lines);
        } else if (kind != DifferenceKind::Outcome) {
            lines = reported_[kind].takeNewEmissions(lines);
        }
        const std::size_t fewestRuns = std::min(ofOld.size(), ofNew.size());
        const auto suspicionOf = [&](const ScreenLine& line, const RunsOfBuild& side) -> Suspicion& {
            const std::size_t cause =
                kind == DifferenceKind::Output ? stepThatPrinted(line, side, number) : number;
            found_.suspectedSteps.insert(cause);
            Suspicion& suspicion = suspicions_[cause][kind];
            suspicion.runs = fewestRuns;
            return suspicion;
        };
        for (const ScreenLine& line : lines.ofOld)
            suspicionOf(line, runs.ofOld).lines.ofOld.push_back(line);
        for (const ScreenLine& line : lines.ofNew)
            suspicionOf(line, runs.ofNew).lines.ofNew.push_back(line);
    }

    void compareTimes(const RunsOfBuilds& runs, std::size_t number) {
        const StepTimes ofOld = timesOfStep(runs.ofOld, number);
        const StepTimes ofNew = timesOfStep(runs.ofNew, number);
        if (seemsSlower(ofOld, ofNew) || seemsSlower(ofNew, ofOld))
            suspicions_[number][DifferenceKind::Time] = {
                {{{"", describeStepTimes(ofOld)}}, {{"", describeStepTimes(ofNew)}}},
                std::min(ofOld.size(), ofNew.size())};
    }

    void noteFailures(const RunsOfBuilds& runs, std::size_t number) {
        const RunsOfBuild ofOld = runsThatFail(runs.ofOld, number);
        const RunsOfBuild ofNew = runsThatFail(runs.ofNew, number);
        const bool oldAlways = ofOld.size() == runs.ofOld.size();
        const bool newAlways = ofNew.size() == runs.ofNew.size();
        if ((ofOld.empty() && (ofNew.empty() || newAlways)) || (oldAlways && ofNew.empty()))
            return;
        const auto share = [](const RunsOfBuild& failing, const RunsOfBuild& all) {
            return std::to_string(failing.size()) + " of " + counted(all.size(), "run");
        };
        const ObservedStep& failure = (ofNew.empty() ? ofOld : ofNew).front()->at(number);
        found_.notes.push_back(nameOfStep(number) + ", " +
                               (oldAlways && newAlways
                                    ? "on both builds"
                                    : "in " + share(ofOld, runs.ofOld) + " of the old build and " +
                                          share(ofNew, runs.ofNew) + " of the new") +
                               ": " + failure.outcome.begin()->text);
        if (!ofOld.empty() && !ofNew.empty())
            return;
        found_.isUnsteady = true;
        if (std::min(runs.ofOld.size(), runs.ofNew.size()) < runsToConfirmInVaryingApp)
            found_.wantsMoreRuns = true;
    }

    void report(std::size_t number, const std::map<DifferenceKind, Suspicion>& kinds) {
        const RunsOfBuilds runs = reaching(number);
        DifferingStep step{.step = number,
                           .sentence = runs.ofOld.front()->at(number).sentence,
                           .oldPng = pictureAfterStep(runs.ofOld, number),
                           .newPng = pictureAfterStep(runs.ofNew, number)};
        const std::size_t runsToConfirm = hasVaried_ ? runsToConfirmInVaryingApp : runsToConfirmInCalmApp;
        for (const auto& [kind, suspicion] : kinds) {
            if (suspicion.runs < (kind == DifferenceKind::Time ? timesToConfirm : runsToConfirm))
                found_.wantsMoreRuns = true;
            else
                step.differences.push_back({kind, linesInWords(suspicion.lines.ofOld, kind),
                                            linesInWords(suspicion.lines.ofNew, kind)});
        }
        if (!step.differences.empty())
            found_.confirmed.push_back(std::move(step));
    }

    const OfBuilds<std::vector<ObservedRun>>& runs_;
    const std::size_t steps_;
    const bool comparesTime_;
    RunDifferences found_;
    std::map<std::size_t, std::map<DifferenceKind, Suspicion>> suspicions_;
    std::map<DifferenceKind, ReportedLines> reported_;
    std::set<std::string> varying_;
    bool hasVaried_ = false;
};

} // namespace

RunDifferences differencesOf(const OfBuilds<std::vector<ObservedRun>>& runs, std::size_t steps,
                             bool comparesTime) {
    return DifferenceFinder(runs, steps, comparesTime).find();
}

} // namespace reprise
