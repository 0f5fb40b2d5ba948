#include "engine/run/test_export.h"

#include "formats/base/text.h"

namespace reprise {

events::Exported exportInFormat(ExportFormat format, const Recording& recording, const fs::path& testsFolder,
                                const std::string& name, const std::string& description) {
    if (format == ExportFormat::Cpp)
        return {exportRecordingAsCpp(recording, testsFolder, name, description).string()};
    return exportRecording(recording, testsFolder, name, description);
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
    if (!recording.lostInput.empty())
        warnings.push_back(
            "The test lacks " + counted(recording.lostInput.size(), "step") +
            " that failed after input had reached the app. The last was: " + recording.lostInput.back() +
            ". Replay the test to see whether it needs that input.");
    return warnings;
}

} // namespace reprise
