#include "engine/run/test_export.h"

#include "formats/base/text.h"
#include "formats/files/effect_marks.h"

namespace reprise {
namespace {

/// Their numbers. Waivers that only keep the order in which things were done do not count.
Strings stepsThatWaive(const std::vector<Entry>& entries) {
    const auto weakens = [](const StrictRules& rules) {
        return std::ranges::any_of(rules, [](StrictRule rule) {
            return rule != StrictRule::SameMoment && rule != StrictRule::EarlierTimers;
        });
    };
    Strings numbers;
    for (std::size_t at = 0; at < entries.size(); ++at)
        if (weakens(entries[at].step.waive) ||
            std::ranges::any_of(entries[at].step.checks, weakens, &Check::waive))
            numbers.push_back(std::to_string(at + 1));
    return numbers;
}

} // namespace

events::Exported exportInFormat(ExportFormat format, const Recording& recording, const fs::path& testsFolder,
                                const std::string& name, const std::string& description) {
    if (format == ExportFormat::Cpp)
        return {exportRecordingAsCpp(recording, testsFolder, name, description).string()};
    if (format == ExportFormat::Python)
        return {exportRecordingAsPython(recording, testsFolder, name, description).string()};
    Recording marked = recording;
    addEffectMarks(marked.entries.edit());
    return exportRecording(marked, testsFolder, name, description);
}

Strings exportWarningsFor(const std::vector<Entry>& entries) {
    constexpr std::size_t mostStepsNamed = 3;
    const auto isAbsolute = [](const std::string& path) { return fs::path(path).is_absolute(); };
    Strings warnings;
    for (std::size_t at = 0; at < entries.size() && warnings.size() < mostStepsNamed; ++at) {
        const Step& step = entries[at].step;
        const std::string name = "Step " + std::to_string(at + 1);
        if (step.is<steps::Gap>())
            warnings.push_back(name +
                               " could not be recorded, and the test will fail there. Delete or replace it.");
        else if (std::ranges::any_of(filePathsOf(step), isAbsolute))
            warnings.push_back(name + " uses a file outside the app's working folder, which a later run may "
                                      "find changed or missing.");
    }
    if (std::ranges::all_of(entries, [](const Entry& entry) { return entry.step.checks.empty(); }))
        warnings.emplace_back("The test has no checks, so it only shows that its steps can be done.");
    return warnings;
}

Strings exportWarningsFor(const Recording& recording) {
    Strings warnings = exportWarningsFor(recording.entries);
    if (const Strings patterns = patternsToAllow(recording); !patterns.empty())
        warnings.push_back("The app raised " + counted(patterns.size(), "error") +
                           " while this was recorded, the last of them " +
                           inQuotes(clipped(recording.appErrors.back().text, 200)) +
                           ". The test lists that under 'allow', so that only new errors fail it. Mend the "
                           "app, and take it out.");
    if (const Strings steps = stepsThatWaive(recording.entries); !steps.empty())
        warnings.push_back("Version 2 would have failed " +
                           std::string(steps.size() == 1 ? "step " : "steps ") +
                           clipped(joined(steps, ", "), 60) +
                           ", so the test has 'waive' there. It proves less than it seems to.");
    if (!recording.origin.file.empty() && !recording.origin.header.isStrict())
        warnings.emplace_back(
            "The test came from a file of version 1, and is now of version 2, which is stricter.");
    if (!recording.lostInput.empty())
        warnings.push_back(
            "The test lacks " + counted(recording.lostInput.size(), "step") +
            " that failed after input had reached the app. The last was: " + recording.lostInput.back() +
            ". Replay the test to see whether it needs that input.");
    return warnings;
}

} // namespace reprise
