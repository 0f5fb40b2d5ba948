#include "engine/run/secret_mask.h"

#include "formats/base/text.h"
#include "formats/codec/json.h"

#include <boost/locale/encoding_utf.hpp>

#include <array>
#include <iterator>
#include <sstream>
#include <uriparser/Uri.h>

namespace reprise {
namespace {

// A shorter text that ends in "…" is a label such as "Open…".
constexpr std::size_t shortestCutText = 30;

std::string asInJson(const std::string& text) {
    const std::string quoted = compactJson(json::value(text));
    return quoted.substr(1, quoted.size() - 2);
}

std::string asInUrl(const std::string& text) {
    std::string escaped(3 * text.size() + 1, '\0');
    escaped.resize(uriEscapeA(text.c_str(), escaped.data(), URI_FALSE, URI_FALSE) - escaped.data());
    return escaped;
}

/// As a browser sends a form's field. With `isShown`, as QUrl shows that, which decodes what is not ASCII.
std::string asInForm(const std::string& text, bool isShown) {
    std::string encoded;
    for (const char byte : text) {
        const bool stays =
            byte == '*' || (isShown && (byte == '~' || static_cast<unsigned char>(byte) >= 0x80));
        encoded += stays ? std::string{byte} : byte == ' ' ? "+" : byte == '~' ? "%7E" : asInUrl({byte});
    }
    return encoded;
}

/// As it stands; as JSON writes it with and without \u escapes, and that quoted again in an outline; as in a
/// URL; and on one line and without its mnemonic, as names and sentences have it.
std::set<std::string> spellingsOf(const std::string& secret) {
    const std::string escaped = asInJson(secret);
    std::string ascii;
    for (const char16_t unit : boost::locale::conv::utf_to_utf<char16_t>(escaped)) {
        std::array<char, 8> code{};
        std::snprintf(code.data(), code.size(), unit < 0x80 ? "%c" : "\\u%04x", unit);
        ascii += code.data();
    }
    std::istringstream words(secret);
    const std::string asName = replaced(secret, "&", "");
    return {secret,
            escaped,
            ascii,
            asInJson(escaped),
            asInJson(ascii),
            asInUrl(secret),
            asInForm(secret, false),
            asInForm(secret, true),
            asName.empty() ? secret : asName,
            asName.empty() ? secret : asInJson(asName),
            joined({std::istream_iterator<std::string>(words), {}}, " "),
            replaced(secret, "\n", " ↵ ")};
}

} // namespace

SecretMask::SecretMask(const std::set<Secret>& secrets) {
    for (const auto& secret : secrets)
        for (const auto& spelling : spellingsOf(secret.reveal()))
            spellings_.push_back(spelling);
}

std::string SecretMask::text(std::string text) const {
    // All are found before any is replaced, so that secrets which overlap leave nothing of each other.
    std::vector<TextSpan> spans;
    for (const auto& spelling : spellings_) {
        std::ranges::copy(occurrencesOf(spelling, text), std::back_inserter(spans));
        std::ranges::copy(cutPartsOf(spelling, text), std::back_inserter(spans));
    }
    if (spans.empty())
        return text;
    std::ranges::sort(spans, {}, &TextSpan::begin);
    std::string masked;
    std::size_t done = 0;
    for (const TextSpan& span : spans) {
        if (span.begin >= done)
            masked.append(text, done, span.begin - done).append(dots);
        done = std::max(done, span.end);
    }
    return masked.append(text, done);
}

bool SecretMask::isShownIn(std::string_view text) const {
    return std::ranges::any_of(spellings_, [&](const std::string& spelling) {
        return !occurrencesOf(spelling, text).empty() ||
               (text.size() >= shortestCutText && !cutPartsOf(spelling, text).empty());
    });
}

bool SecretMask::isRecognisableIn(std::string_view text) const {
    static constexpr std::size_t longestByChance = 5;
    return std::ranges::any_of(spellings_, [&](const std::string& spelling) {
        return std::ranges::any_of(occurrencesOf(spelling, text), [&](TextSpan span) {
            return spelling.size() > longestByChance || isWholeWord(text, span);
        });
    });
}

SecretMask SecretMask::inLowerCase() const {
    SecretMask lower = *this;
    for (auto& spelling : lower.spellings_)
        spelling = lowered(spelling);
    return lower;
}

std::string SecretMask::outline(const std::string& outline) const {
    if (spellings_.empty())
        return outline;
    std::string masked;
    for (std::size_t at = 0; at < outline.size();) {
        const std::size_t open = std::min(outline.find('"', at), outline.size());
        std::size_t close = open + 1;
        while (close < outline.size() && outline[close] != '"' && outline[close] != '\n')
            close += outline[close] == '\\' ? 2 : 1;
        masked += outline.substr(at, open - at) + text(outline.substr(open, close + 1 - open));
        at = close + 1;
    }
    return masked;
}

void SecretMask::applyToReading(wire::Reading& reading) const {
    if (auto* snapshot = std::get_if<wire::Outline>(&reading))
        snapshot->text = outline(snapshot->text);
    else if (auto* hook = std::get_if<wire::HookResult>(&reading))
        applyToJson(hook->result);
    else
        apply(reading);
}

void SecretMask::applyToJson(json::value& value) const {
    if (value.is_string()) {
        value = text(std::string(value.get_string()));
    } else if (auto* items = value.if_array()) {
        for (auto& item : *items)
            applyToJson(item);
    } else if (auto* members = value.if_object()) {
        for (auto& member : *members)
            applyToJson(member.value());
    }
}

} // namespace reprise
