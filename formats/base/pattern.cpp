#include "formats/base/pattern.h"

#include "formats/base/refusal.h"
#include "formats/base/text.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

#include <algorithm>
#include <array>
#include <chrono>

namespace reprise {
namespace {

constexpr std::size_t longestPatternBytes = 100'000;
constexpr std::uint32_t firstMatchLimit = 1000;
constexpr std::uint32_t matchLimit = 50'000'000;
constexpr std::uint32_t heapLimitKilobytes = 256 * 1024;
constexpr std::chrono::seconds searchTimeLimit{2};

template <class Object>
using Pcre2Pointer = std::unique_ptr<Object, void (*)(Object*)>;

/// PCRE2 counts towards its match limit afresh at each position where a match may start. A callout at the
/// start of the pattern runs this at each of them, which bounds the search as a whole.
int checkSearchDeadline(pcre2_callout_block* /*position*/, void* deadline) {
    const bool isLate =
        std::chrono::steady_clock::now() > *static_cast<std::chrono::steady_clock::time_point*>(deadline);
    return isLate ? PCRE2_ERROR_MATCHLIMIT : 0;
}

/// Stored tests may use `\<` and `\>` for the start and the end of a word, which PCRE2 spells differently.
std::string withWordEdges(std::string_view source) {
    std::string result;
    bool inClass = false;
    while (!source.empty()) {
        std::size_t length = source.front() == '\\' ? 2 : 1;
        if (source.starts_with("\\Q"))
            length = source.find("\\E");
        else if (!inClass && (source.starts_with("[]") || source.starts_with("[^]")))
            length = source.find(']') + 1; // This bracket is a member of the class.
        else if (inClass && source.starts_with("[:") && source.find(":]") != std::string_view::npos)
            length = source.find(":]") + 2;
        const std::string_view token = source.substr(0, length);
        source.remove_prefix(token.size());

        if (!inClass && (token == "\\<" || token == "\\>"))
            result += token == "\\<" ? "[[:<:]]" : "[[:>:]]";
        else
            result += token;
        inClass = inClass ? token != "]" : token.front() == '[';
    }
    return result;
}

std::string pcre2Message(int error) {
    std::array<PCRE2_UCHAR, 256> message{};
    pcre2_get_error_message(error, message.data(), message.size());
    return reinterpret_cast<const char*>(message.data());
}

} // namespace

struct Pattern::Compiled {
    Pcre2Pointer<pcre2_code> code;
};

Pattern::Pattern(std::string_view source) {
    if (source.size() > longestPatternBytes)
        throw badInput("'matches' may hold 100,000 bytes. Use 'contains' for a long text.");
    // With (*ANY), CR and CRLF end lines too.
    const std::string withCallout = "(*ANY)(?C)" + withWordEdges(validUtf8(source));
    int error = 0;
    PCRE2_SIZE errorOffset = 0;
    Pcre2Pointer<pcre2_code> code(
        pcre2_compile(reinterpret_cast<PCRE2_SPTR>(withCallout.data()), withCallout.size(),
                      PCRE2_UTF | PCRE2_UCP | PCRE2_DOLLAR_ENDONLY | PCRE2_NEVER_BACKSLASH_C, &error,
                      &errorOffset, nullptr),
        pcre2_code_free);
    if (!code)
        throw badInput("'matches' is not a regular expression: " + pcre2Message(error) + ".");
    compiled_ = std::make_shared<const Compiled>(Compiled{std::move(code)});
}

std::string Pattern::quote(std::string_view text) {
    std::string source;
    for (const char letter : text) {
        if (std::string_view("\\^$.|?*+()[]{}").find(letter) != std::string_view::npos)
            source += '\\';
        source += letter;
    }
    return source;
}

std::optional<std::string> Pattern::find(std::string_view text) const {
    const pcre2_code* code = compiled_->code.get();
    const Pcre2Pointer<pcre2_match_data> match(pcre2_match_data_create_from_pattern(code, nullptr),
                                               pcre2_match_data_free);
    const Pcre2Pointer<pcre2_match_context> limits(pcre2_match_context_create(nullptr),
                                                   pcre2_match_context_free);
    if (!match || !limits)
        throw std::bad_alloc();
    const std::string subject = validUtf8(text);
    auto deadline = std::chrono::steady_clock::now() + searchTimeLimit;

    pcre2_set_heap_limit(limits.get(), heapLimitKilobytes);
    pcre2_set_callout(limits.get(), checkSearchDeadline, &deadline);

    // One step may scan the whole text, so no count of steps bounds the time at one position. The limit
    // therefore grows from try to try, and each try looks at the deadline first.
    int outcome = PCRE2_ERROR_MATCHLIMIT;
    for (std::uint32_t limit = firstMatchLimit; outcome == PCRE2_ERROR_MATCHLIMIT && limit < 2 * matchLimit;
         limit *= 2) {
        pcre2_set_match_limit(limits.get(), std::min(limit, matchLimit));
        outcome = pcre2_match(code, reinterpret_cast<PCRE2_SPTR>(subject.data()), subject.size(), 0, 0,
                              match.get(), limits.get());
    }
    if (outcome == PCRE2_ERROR_NOMATCH)
        return std::nullopt;
    if (outcome < 0)
        throw badInput("'matches' costs too much on this text. Avoid nested repeats such as (a+)+.");

    const std::size_t group = pcre2_get_ovector_count(match.get()) > 1 ? 1 : 0;
    const PCRE2_SIZE* bounds = pcre2_get_ovector_pointer(match.get()) + 2 * group;
    return bounds[0] == PCRE2_UNSET ? std::string() : subject.substr(bounds[0], bounds[1] - bounds[0]);
}

std::string Pattern::replaceAll(std::string_view text, std::string_view replacement) const {
    const std::string subject = validUtf8(text);
    // Every character may be a match, and so may the end.
    std::string result((subject.size() + 1) * (replacement.size() + 1), '\0');
    PCRE2_SIZE length = result.size();
    const int outcome =
        pcre2_substitute(compiled_->code.get(), reinterpret_cast<PCRE2_SPTR>(subject.data()), subject.size(),
                         0, PCRE2_SUBSTITUTE_GLOBAL | PCRE2_SUBSTITUTE_LITERAL, nullptr, nullptr,
                         reinterpret_cast<PCRE2_SPTR>(replacement.data()), replacement.size(),
                         reinterpret_cast<PCRE2_UCHAR*>(result.data()), &length);
    if (outcome < 0)
        throw std::runtime_error("a pattern failed: " + pcre2Message(outcome));
    return result.substr(0, length);
}

} // namespace reprise
