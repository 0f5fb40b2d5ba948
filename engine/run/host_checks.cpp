#include "engine/run/host_checks.h"

#include "formats/base/line_diff.h"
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

StepResult lookAtFile(const Check& check, const HostChecks& host) {
    const fs::path file = host.runDir / check.file.value_or("");
    // The app may turn the file into a link at any time, so this is asked before every look.
    if (!isInside(file, host.runDir))
        throw badInput("a check reads only files under ${run.dir}, which is " + host.runDir.string() + ".");
    std::error_code error;
    if (fs::equivalent(file, host.secretsFile, error))
        throw badInput("a check never reads the file of secrets.");

    const std::string name = "the file " + inQuotes(file.string());
    const bool exists = fs::exists(file, error);
    if (!exists && check.expectsShown())
        return failedResult(Reason::NotFound, name + " does not exist", {describeFolder(file.parent_path())});
    if (exists && !check.expectsShown())
        return unmetExpectation("expected " + name + " not to exist, but it does", false, true);
    const std::string content = check.checksText() ? validUtf8(readFile(file)) : "";
    const auto unmet = check.unmetText(content);
    if (!unmet)
        return {};
    const Strings diff = check.text && *check.text != content ? textDiff(*check.text, content) : Strings();
    StepResult failure = unmetExpectation(diff.empty() ? "expected " + name + " to " + unmet->words
                                                       : name + " does not have the expected text",
                                          unmet->expected, clipped(content, 2000));
    failure.details = diff;
    return failure;
}

/// The check holds if one of the texts meets it, or with "shown":false if none does.
StepResult lookAtTexts(const Check& check, const Strings& texts, const std::string& what,
                       CheckedValue actual) {
    const auto found =
        std::ranges::find_if(texts, [&](const std::string& text) { return !check.unmetText(text); });
    if ((found != texts.end()) == check.expectsShown())
        return {};
    if (found != texts.end())
        return unmetExpectation(
            "expected no such " + what + ", but there is " + inQuotes(clipped(*found, 300)), false, true);
    const auto unmet = check.unmetText(texts.empty() ? "" : texts.back());
    return unmetExpectation(unmet ? "expected some " + what + " to " + unmet->words + ", but none does"
                                  : "there is no " + what,
                            unmet ? CheckedValue(unmet->expected) : CheckedValue(true), std::move(actual));
}

/// One line may meet the check, so that `text` and ^…$ need not spell out all that was ever printed.
StepResult lookAtOutput(const Check& check, const Driver& driver) {
    const std::string output = replaced(driver.wholeOutput(), "\r\n", "\n");
    Strings texts = splitLines(output);
    if (!output.empty())
        texts.push_back(output);
    return lookAtTexts(check, texts, "output of the app", driver.outputTail());
}

StepResult lookAtUrls(const Check& check, const Driver& driver) {
    const std::optional<Strings> urls = driver.openedUrls();
    if (!urls)
        throw badInput(
            "Reprise notes the URLs only of an app that it has started fresh. Launch it with --fresh.");
    return lookAtTexts(check, *urls, "opened URL", *urls);
}

} // namespace

StepResult HostChecks::run(const Check& check, std::chrono::milliseconds timeout) const {
    using namespace std::chrono_literals;
    using Clock = std::chrono::steady_clock;
    const auto deadline = Clock::now() + timeout;
    std::optional<Clock::time_point> heldSince;
    for (auto pause = 1ms;; pause = std::min(2 * pause, 25ms)) {
        const auto now = Clock::now();
        StepResult result = check.file     ? lookAtFile(check, *this)
                            : check.output ? lookAtOutput(check, driver)
                                           : lookAtUrls(check, driver);
        if (result.passed && !heldSince)
            heldSince = now;
        const auto held = std::chrono::floor<std::chrono::milliseconds>(now - heldSince.value_or(now));
        if (heldSince && !result.passed)
            result.message = describeBrokenStay(held, check.stays.value_or(0ms)) + result.message;
        if (result.passed ? held >= check.stays.value_or(0ms) : heldSince || now >= deadline)
            return result;
        if (isCancelled(cancelled))
            return failedResult(callerGaveUp());
        if (StepResult other = meanwhile(); !other.passed)
            return other;
        std::this_thread::sleep_for(pause);
    }
}

} // namespace reprise
