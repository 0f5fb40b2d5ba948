#include "formats/model/app_error.h"

#include "formats/base/pattern.h"
#include "formats/base/refusal.h"
#include "formats/base/text.h"

#include <algorithm>
#include <array>

namespace reprise {
namespace {

/// A part of a message that differs from run to run.
struct VaryingPart {
    Pattern atStart;
    const char* replacement;
};

/// The text as a pattern, with a wildcard for each part that varies.
std::string withWildcards(std::string_view text) {
    static const std::array parts{
        // A temporary file's name varies, and of any other file only the folder does.
        VaryingPart{
            Pattern(R"(^(?:file://)?/(?:[^\s'"()]*/)?(?:tmp|qt_temp|qt-temp)[^\s'"()/]+(?=[\s'"()]|$))"),
            R"(\S+)"},
        VaryingPart{Pattern(R"(^(?:file://)?/[^\s'"()]+/)"), R"(\S*/)"},
        VaryingPart{Pattern("^0x[0-9a-fA-F]+"), R"(0x\w+)"},
        VaryingPart{Pattern(R"(^(?=[0-9]*[a-f])(?=[a-f]*[0-9])[0-9a-f][0-9a-f-]{7,}\b)"), R"([\w-]+)"},
        VaryingPart{Pattern(R"(^(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun) [A-Z][a-z]{2} +\d+)"), R"(\w+ \w+ +\d+)"},
        // A line and column; a date, time, duration or fraction. A short plain number is mostly an error's
        // code.
        VaryingPart{Pattern(R"(^:\d+(?::\d+)?(?=: ))"), R"([:\d]+)"},
        VaryingPart{Pattern(R"(^\d+(?:[-:.,]\d+)+)"), R"(\d[-:.,\d]*)"},
        VaryingPart{Pattern(R"(^(?:\d{4,}|\d+(?= ?m?s\b)))"), R"(\d+)"},
        // A secret that has been masked.
        VaryingPart{Pattern("^•••"), ".+"}};
    std::string pattern;
    while (!text.empty()) {
        std::size_t length = 0;
        const bool startsCharacter = (text.front() & 0xC0) != 0x80;
        for (const VaryingPart& part : parts) {
            if (const auto found = length == 0 && startsCharacter ? part.atStart.find(text) : std::nullopt) {
                pattern += part.replacement;
                length = found->size();
            }
        }
        if (length == 0)
            pattern += Pattern::quote(text.substr(0, ++length));
        text.remove_prefix(length);
    }
    return pattern;
}

} // namespace

std::string AppError::describe() const {
    switch (kind) {
    case AppErrorKind::Exception:
        return "the app raised an uncaught exception: " + text;
    case AppErrorKind::Qml:
        return "the app raised a QML error: " + text;
    case AppErrorKind::Critical:
        break;
    }
    return "the app logged a critical message: " + text;
}

void requireAllowPattern(const std::string& pattern) {
    if (pattern.empty())
        throw badInput(
            R"(an empty pattern in 'allow' would allow every error. Write ".*" if you mean that.)");
    try {
        const Pattern compiled(pattern);
    } catch (const Refusal& refusal) {
        throw badInput(replaced(refusal.what(), "'matches'", "this pattern in 'allow'") +
                       R"( Write \\ before a bracket that is meant as text.)");
    }
}

bool isAllowed(const Strings& allow, const std::string& errorText) {
    return std::ranges::any_of(allow, [&](const std::string& pattern) {
        return errorText.find(pattern) != std::string::npos || Pattern(pattern).find(errorText);
    });
}

std::string allowPatternFor(const AppError& error) {
    constexpr std::size_t longest = 300;
    // A QML error starts with its file and line. The line moves with every edit, and the folder with the
    // checkout.
    static const Pattern qmlPlace(R"(^.*?(?=[^/:]*:-?\d+(?::\d+)?: ))");
    const std::string folder = error.kind == AppErrorKind::Qml ? qmlPlace.find(error.text).value_or("") : "";
    const std::string whole = error.text.substr(folder.size());
    const std::string start = validUtf8(whole.substr(0, longest));
    return (folder.empty() ? "^" : "") + replaced(withWildcards(start), "\n", R"(\n)") +
           (start == whole ? "$" : "");
}

} // namespace reprise
