#pragma once

#include "formats/base/text.h"
#include "formats/model/result.h"

/// The files that are kept of a failure. They share a stem, and each has its own ending.
namespace reprise::evidence {

constexpr const char* pictureEnding = ".png";
constexpr const char* outlineEnding = ".outline.txt";
constexpr const char* traceEnding = ".html";
/// These two belong to a failed picture check.
constexpr const char* actualEnding = ".actual.png";
constexpr const char* differenceEnding = ".difference.png";
/// The ending of what a `screenshot` step writes starts with this.
constexpr const char* screenshotMark = ".screenshot-";

constexpr int mostOutlineBytes = 200'000;

/// What the files of a test with this name start with.
inline std::string stemFor(const std::string& testName) {
    const std::string words = slug(testName, '-').substr(0, 100);
    return words.empty() ? "test" : words;
}

/// Whether the app can still be asked for a picture and an outline.
inline bool appRespondsAfter(const StepResult& result) {
    return result.reason != Reason::AppCrashed && result.reason != Reason::AppUnresponsive;
}

/// A member of a result that may name a file of evidence, and the ending of that file.
struct File {
    /// Null if the result has no text there.
    std::string* path;
    std::string ending;

    bool isNamed() const { return path && path->ends_with(ending); }
};

inline std::vector<File> filesOf(RunResult& result) {
    std::vector<File> files{
        {&result.picture, pictureEnding},
        {&result.outline, outlineEnding},
        {&result.trace, traceEnding},
        {result.actual ? std::get_if<std::string>(&*result.actual) : nullptr, actualEnding},
        {&result.difference, differenceEnding}};
    for (std::string& path : result.screenshots) {
        const std::string name = path.substr(path.rfind('/') + 1);
        const std::size_t mark = name.find(screenshotMark);
        files.push_back({&path, mark == std::string::npos ? name : name.substr(mark)});
    }
    return files;
}

} // namespace reprise::evidence
