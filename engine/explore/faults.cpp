#include "engine/explore/faults.h"

#include "engine/explore/moves.h"
#include "formats/base/pattern.h"
#include "formats/base/text.h"
#include "formats/steps/base/sentence.h"

#include <algorithm>

namespace reprise {
namespace {

/// The message without what the explorer has typed, and without numbers, paths and quoted texts.
std::string withoutValues(std::string message) {
    static const Pattern values(
        R"re("[^"]*"|(?<!\w)'[^']*'|(?<!\w)/\S*/|0x\w+|(?<![:\d])-?\d++(?!:)[.,\d]*|w{8,})re");
    static const Pattern gaps(R"(\s+)");
    for (const TypedValue& value : valuesToType())
        if (value.text.size() > 2)
            message = replaced(std::move(message), value.text, "");
    return gaps.replaceAll(values.replaceAll(clipped(message, 2000), ""), "");
}

/// What an assertion, the C++ runtime or the allocator printed as it ended the app.
std::string lastWordsIn(const std::string& output) {
    static const Pattern lastWords(
        R"((?s)^.*(?:^|\n)[^\n]*?((?:ASSERT|Assertion|what\(\):|ERROR: \w+Sanitizer: [\w-]+)[^\n]*))");
    constexpr std::size_t tail = 1500;
    return lastWords.find(validUtf8(output.substr(output.size() - std::min(output.size(), tail))))
        .value_or("");
}

/// What a stack tells of the place of a fault.
struct StackPlace {
    /// The frames of the app's own code, innermost first, up to where Qt has called it.
    Strings own;
    /// For a fault inside Qt: the innermost frames outside the C and C++ libraries.
    Strings inner;
    /// It does not get as far as Qt's event loop, as in an endless recursion.
    bool isCutShort = true;

    explicit StackPlace(const Strings& stack) {
        static const Pattern ofRuntime(
            R"( in (?:libc[.-]|libstdc\+\+|libc\+\+|libgcc|libpthread|libm[.-]|ld-linux|linux-vdso|an unknown library))"
            R"(|^(?:\w+ )?(?:std|__gnu_cxx)::| at \S*(?:/include/c\+\+/|/sysdeps/|/nptl/|/stdlib/|/malloc/))"
            R"(|^File "[^"]*/lib/python\d[^"/]*/(?!\w+-packages/))"
            R"(|^(?:__assert|QMessageLogger::|qAbort|qt_assert|qTerminate|qBadAlloc))");
        static const Pattern ofQt(
            R"( in (?:libQt\d|libglib|libpython|python\d|Qt\w+\.abi3|libpyside|libshiboken))"
            R"(| at \S*/(?:Qt[A-Z]\w+|qtbase|qtdeclarative)/)");
        static const Pattern delivery(
            R"(^(?:QApplicationPrivate::notify_helper|QCoreApplication::notifyInternal))");
        constexpr std::size_t mostInner = 3;
        for (const std::string& frame : stack) {
            if (ofRuntime.find(frame))
                continue;
            const bool isOfQt = ofQt.find(frame).has_value();
            if (delivery.find(frame) || (isOfQt && !own.empty() && !frame.starts_with("QtPrivate::"))) {
                isCutShort = false;
                break;
            }
            if (inner.size() < mostInner)
                inner.push_back(frame);
            if (!isOfQt)
                own.push_back(frame);
        }
    }

    bool startsAlike(const StackPlace& other) const {
        return own.empty() || other.own.empty() ? own.empty() == other.own.empty() && inner == other.inner
                                                : own.front() == other.own.front();
    }

    /// A loop or a recursion is caught at another place each time, but within the same calls.
    bool overlaps(const StackPlace& other) const {
        if (own.empty() || other.own.empty())
            return own.empty() == other.own.empty();
        const auto functionOf = [](const std::string& frame) {
            const bool isNamed = !frame.starts_with('?') && !frame.starts_with("operator()");
            return isNamed ? frame.substr(0, frame.rfind(':', frame.size() - 1)) : frame;
        };
        const auto holds = [&](const StackPlace& place, const std::string& frame) {
            return std::ranges::count(place.own, functionOf(frame), functionOf) > 0;
        };
        // With no symbols, only the frames outside the loop are the same.
        const bool hasSameCaller =
            own.front().starts_with('?') &&
            std::ranges::any_of(own, [&](const auto& frame) { return holds(other, frame); });
        return holds(other, own.front()) || holds(*this, other.own.front()) || hasSameCaller;
    }
};

SeenFault faultOfEnding(const StepResult& result) {
    const std::string output = result.output.value_or("");
    if (result.reason == Reason::AppUnresponsive)
        return {FindingKind::Freeze, "the app stopped responding", result.stack, output};
    const std::string lastWords =
        result.signal == "SIGABRT" || result.signal.empty() ? lastWordsIn(output) : "";
    const std::string ending = result.signal.empty()
                                   ? "exited with code " + std::to_string(result.exitCode.value_or(0))
                                   : "crashed with " + result.signal;
    return {FindingKind::Crash,
            "the app " + ending + (lastWords.empty() ? "" : ": " + clipped(lastWords, 300)), result.stack,
            output, ending + withoutValues(lastWords)};
}

std::optional<Check> ofAnyMatch(std::optional<Check> invariant) {
    if (invariant && invariant->target)
        invariant->target->nth.reset();
    return invariant;
}

/// Such as "Loans::renew", or empty.
std::string functionIn(const Strings& stack) {
    static const Pattern native(R"(^(?:[\w:]+::)??((?:\w+::)?\w+)(?:\[\w+:\w+\])?(?:\(| at | in ))");
    static const Pattern python(R"(^File .* in (\w+)$)");
    const StackPlace place(stack);
    Strings frames = place.own;
    frames.insert(frames.end(), place.inner.begin(), place.inner.end());
    for (const std::string& frame : frames) {
        const std::string plain = replaced(frame, "(anonymous namespace)::", "");
        if (auto name = python.find(plain))
            return *name;
        if (auto name = native.find(plain); name && !name->ends_with("operator"))
            return *name;
    }
    return {};
}

} // namespace

std::vector<SeenFault> faultsIn(const StepResult& result) {
    std::vector<SeenFault> faults;
    for (const AppError& error : result.errors)
        faults.push_back({FindingKind::AppError, error.describe(), error.stack, result.output.value_or(""),
                          nameOf(error.kind) + withoutValues(error.text), error});
    // PyQt aborts after an uncaught exception, and Python exits with 1.
    const bool followsException =
        std::ranges::count(result.errors, AppErrorKind::Exception, &AppError::kind) > 0 &&
        (result.signal == "SIGABRT" || result.exitCode == 1);
    const bool hasCrashed =
        result.reason == Reason::AppCrashed && (!result.signal.empty() || result.exitCode.value_or(0) != 0);
    if ((hasCrashed && !followsException) || result.reason == Reason::AppUnresponsive)
        faults.push_back(faultOfEnding(result));
    return faults;
}

SeenFault brokenInvariant(const Check& invariant, const StepResult& failure) {
    return {.kind = FindingKind::Invariant,
            .message = (invariant.say ? *invariant.say + ": " : "") + failure.message,
            .gist = describeCheck(invariant),
            .invariant = invariant};
}

bool appliesOnlyIfShown(const Check& invariant) {
    return invariant.target && invariant.expectsShown() && invariant.checksContent();
}

bool breaksInvariant(const Check& invariant, const StepResult& result) {
    return result.reason == Reason::Expectation ||
           (!appliesOnlyIfShown(invariant) && result.hasLostTarget() && result.reason != Reason::Ambiguous);
}

bool isSameFault(const SeenFault& one, const SeenFault& other) {
    if (one.kind != other.kind)
        return false;
    if (one.kind == FindingKind::Invariant)
        return ofAnyMatch(one.invariant) == ofAnyMatch(other.invariant);
    if (one.kind == FindingKind::AppError && one.gist == other.gist &&
        one.error.value_or(AppError()).kind != AppErrorKind::Exception)
        return true;
    const StackPlace place(one.stack);
    const StackPlace otherPlace(other.stack);
    if (one.kind == FindingKind::Freeze)
        return place.overlaps(otherPlace);
    if (one.kind == FindingKind::Crash)
        return one.gist == other.gist &&
               (place.startsAlike(otherPlace) || (place.isCutShort && otherPlace.isCutShort &&
                                                  !place.own.empty() && place.overlaps(otherPlace)));
    // An app may log all its errors through one function, so the same place is not enough.
    constexpr std::ptrdiff_t sameStart = 16;
    const bool startsAlike = std::ranges::mismatch(one.gist, other.gist).in1 - one.gist.begin() >= sameStart;
    return place.startsAlike(otherPlace) && (one.gist == other.gist || (startsAlike && !place.own.empty()));
}

std::string nameFor(const SeenFault& fault) {
    static const Pattern folders(R"((?<![\w:])/\S*/)");
    static const Pattern wordStart("(?<=[a-z])(?=[A-Z])");
    constexpr std::size_t longest = 50;
    std::string words = fault.invariant ? "invariant " + replaced(fault.gist, checkOpening, "")
                        : fault.error   ? "error " + folders.replaceAll(fault.error->text, "")
                                        : nameOf(fault.kind);
    if (const std::string function = fault.invariant || fault.error ? "" : functionIn(fault.stack);
        !function.empty())
        words += " in " + wordStart.replaceAll(function, " ");
    const std::string name = slug(words, '-');
    return name.size() > longest ? name.substr(0, name.rfind('-', longest)) : name;
}

} // namespace reprise
