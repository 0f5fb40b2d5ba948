#include "cli/base/project.h"

#include "cli/base/exit_code.h"
#include "engine/run/test_store.h"
#include "formats/base/refusal.h"

namespace reprise {
namespace {

std::optional<ProjectConfig> projectInCurrentFolder() {
    if (std::error_code error; !fs::exists(projectFileName, error))
        return std::nullopt;
    try {
        return readProjectFile(readFile(projectFileName), projectFileName);
    } catch (const Refusal& refusal) {
        throw UsageError(refusal.what());
    }
}

} // namespace

ProjectConfig projectDefaults() {
    return projectInCurrentFolder().value_or(ProjectConfig());
}

bool isProjectFile(const fs::path& file) {
    std::error_code error;
    return fs::equivalent(file, projectFileName, error) && projectInCurrentFolder().has_value();
}

Option startTimeoutOption(const std::string& app) {
    return {"start-timeout", "SECONDS",
            "How long " + app + " may take to start (" + std::to_string(defaultStartTimeout.count()) + ")"};
}

Option childrenOption() {
    return {"children", "", "Also drive the Qt processes that the app starts"};
}

std::chrono::seconds startTimeoutFrom(const Options& options) {
    return std::chrono::seconds(
        options.number("start-timeout", defaultStartTimeout.count(), 1, longestStartTimeout.count()));
}

std::int64_t jobsFrom(const Options& options) {
    return options.number("jobs", 1, 1, mostJobs);
}

fs::path testsFolderFor(const Options& options, const ProjectConfig& project) {
    return options.text("tests-dir", project.testsDir.value_or(defaultTestsFolderName));
}

} // namespace reprise
