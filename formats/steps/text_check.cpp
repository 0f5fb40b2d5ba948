#include "formats/steps/text_check.h"

#include "formats/refusal.h"
#include "formats/text.h"

#include <boost/iterator/iterator_adaptor.hpp>
#include <boost/locale/encoding_utf.hpp>
#include <boost/regex.hpp>

namespace reprise {
namespace {

std::wstring wide(const std::string& text) {
    return boost::locale::conv::utf_to_utf<wchar_t>(text);
}

// Boost's own bound grows with the square of the pattern, and can be minutes. This one is under a second.
constexpr std::int64_t mostMoves = 100'000'000;
thread_local std::int64_t movesLeft = 0;

/// A position in the text, which gives up when it has been read too often.
struct Metered : boost::iterator_adaptor<Metered, const wchar_t*> {
    explicit Metered(const wchar_t* position) : iterator_adaptor_(position) {}
    Metered() : Metered(nullptr) {}
    const wchar_t& dereference() const {
        if (--movesLeft < 0)
            throw std::runtime_error("spent");
        return *base();
    }
};

boost::wregex compile(const std::string& pattern) {
    if (pattern.size() > 100'000)
        throw badInput("'matches' may hold 100,000 bytes. Use 'contains' for a long text.");
    try {
        return boost::wregex(wide(pattern),
                             boost::regex::perl | boost::regex::no_mod_m | boost::regex::no_mod_s);
    } catch (const std::runtime_error& error) {
        throw badInput("'matches' is not a regular expression: " + validUtf8(error.what()));
    }
}

} // namespace

std::optional<std::string> matchIn(const std::string& pattern, const std::string& text) {
    const boost::wregex expression = compile(pattern);
    const std::wstring subject = wide(text);
    boost::match_results<Metered> match;
    movesLeft = mostMoves + 2 * std::ssize(subject);
    try {
        if (!boost::regex_search(Metered(subject.data()), Metered(subject.data() + subject.size()), match,
                                 expression))
            return std::nullopt;
    } catch (const std::runtime_error&) {
        throw badInput("'matches' costs too much on this text. Avoid nested repeats such as (a+)+.");
    }
    return boost::locale::conv::utf_to_utf<char>(match.str(match.size() > 1 ? 1 : 0));
}

std::string quotePattern(std::string_view text) {
    std::string pattern;
    for (const char letter : text) {
        if (std::string_view("\\^$.|?*+()[]{}").find(letter) != std::string_view::npos)
            pattern += '\\';
        pattern += letter;
    }
    return pattern;
}

void validatePattern(const std::string& pattern) {
    compile(pattern);
}

bool checksText(const json::object& check) {
    return check.contains("text") || check.contains("contains") || check.contains("matches");
}

std::optional<UnmetText> unmetText(const json::object& check, const std::string& actual) {
    if (check.contains("text") && actual != textAt(check, "text"))
        return UnmetText{"text", "be " + inQuotes(textAt(check, "text"))};
    if (actual.find(textAt(check, "contains")) == std::string::npos)
        return UnmetText{"contains", "contain " + inQuotes(textAt(check, "contains"))};
    if (check.contains("matches") && !matchIn(textAt(check, "matches"), actual))
        return UnmetText{"matches", "match /" + textAt(check, "matches") + "/"};
    return std::nullopt;
}

} // namespace reprise
