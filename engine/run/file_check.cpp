#include "engine/run/file_check.h"

#include "formats/base/text.h"

#include <thread>

namespace reprise {
namespace {

StepResult unmetExpectation(const std::string& message, CheckedValue expected, CheckedValue actual) {
    StepResult failure = failedResult(Reason::Expectation, message);
    failure.expected = std::move(expected);
    failure.actual = std::move(actual);
    return failure;
}

std::string describeFolder(const fs::path& folder) {
    constexpr std::size_t most = 10;
    Strings names;
    std::error_code error;
    for (fs::directory_iterator each(folder, error);
         !error && each != fs::directory_iterator() && names.size() < most; each.increment(error))
        names.push_back(validUtf8(each->path().filename().string()));
    return "its folder holds: " + (names.empty() ? "nothing" : joined(names, ", "));
}

StepResult lookOnce(const Check& check, const fs::path& file) {
    const std::string name = "the file " + inQuotes(file.string());
    std::error_code error;
    const bool exists = fs::exists(file, error);
    if (!exists && check.expectsShown())
        return failedResult(Reason::NotFound, name + " does not exist", {describeFolder(file.parent_path())});
    if (exists && !check.expectsShown())
        return unmetExpectation("expected " + name + " not to exist, but it does", false, true);
    if (check.checksText()) {
        const std::string content = validUtf8(readFile(file));
        if (const auto unmet = check.unmetText(content))
            return unmetExpectation("expected " + name + " to " + unmet->words, unmet->expected,
                                    clipped(content, 2000));
    }
    return {};
}

} // namespace

StepResult checkFile(const Check& check, const fs::path& runDir, const fs::path& secretsFile,
                     std::chrono::milliseconds timeout, const Cancelled& cancelled) {
    using namespace std::chrono_literals;
    const fs::path file = runDir / check.file.value();
    const auto deadline = std::chrono::steady_clock::now() + timeout;
    for (auto pause = 1ms;; pause = std::min(2 * pause, 25ms)) {
        // The app may turn the file into a link at any time, so this is asked before every look.
        if (!isInside(file, runDir))
            throw badInput("a check reads only files under ${run.dir}, which is " + runDir.string() + ".");
        if (std::error_code error; fs::equivalent(file, secretsFile, error))
            throw badInput("a check never reads the file of secrets.");
        StepResult result = lookOnce(check, file);
        if (result.passed || std::chrono::steady_clock::now() >= deadline)
            return result;
        if (isCancelled(cancelled))
            return failedResult(callerGaveUp());
        std::this_thread::sleep_for(pause);
    }
}

} // namespace reprise
