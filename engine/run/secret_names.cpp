#include "engine/run/secret_names.h"

#include "formats/base/refusal.h"
#include "formats/base/text.h"

namespace reprise {
namespace {

constexpr std::string_view secretValuePrefix = "secret_";

std::vector<Piece> withSecretNamed(const std::vector<Piece>& pieces, const std::string& secret,
                                   const std::string& name) {
    std::vector<Piece> result;
    for (const Piece& piece : pieces) {
        std::size_t done = 0;
        for (const TextSpan& span :
             piece.isName ? std::vector<TextSpan>() : occurrencesOf(secret, piece.text)) {
            if (span.begin < done)
                continue;
            result.push_back({false, piece.text.substr(done, span.begin - done)});
            result.push_back({true, name});
            done = span.end;
        }
        result.push_back({piece.isName, piece.text.substr(done)});
    }
    return result;
}

} // namespace

std::string secretValueName(const std::string& alias) {
    return std::string(secretValuePrefix) + slug(alias, '_');
}

std::optional<std::string> aliasInValueName(const std::string& name) {
    return name.starts_with(secretValuePrefix) ? std::optional(name.substr(secretValuePrefix.size()))
                                               : std::nullopt;
}

bool isOnlyLookedFor(const FieldSpec& spec) {
    return (spec.use == TextUse::Data || spec.use == TextUse::Pattern) && !spec.mayBePassword;
}

SecretNames::SecretNames(const std::map<Secret, std::string>& aliases, SecretMask mask)
    : mask_(std::move(mask)) {
    for (const auto& [secret, alias] : aliases)
        names_.push_back({secret, secretValueName(alias)});
    std::ranges::stable_sort(names_, std::greater(),
                             [](const Name& each) { return each.secret.reveal().size(); });
}

std::string SecretNames::namedText(const std::string& text, const FieldSpec& spec,
                                   const FieldPath& path) const {
    if (spec.use == TextUse::Prose)
        return mask_.isShownIn(text) ? mask_.text(text) : text;
    if (!isOnlyLookedFor(spec))
        return text;
    try {
        const std::size_t keyword = keywordLength(text, path);
        std::vector<Piece> pieces = piecesOf(text.substr(keyword));
        for (const auto& [secret, name] : names_) {
            // In a pattern, a letter or two may well be syntax, as in \d or {2}.
            if (spec.use != TextUse::Pattern || !isShortSecret(secret.reveal()))
                pieces =
                    withSecretNamed(pieces, expandText("${it}", {{"it", secret.reveal()}}, spec.use), name);
        }
        std::string named = text.substr(0, keyword) + textOf(pieces);
        // A name cannot follow a "$", or be very long. The caller then finds the secret still there.
        const auto names = static_cast<std::size_t>(std::ranges::count(pieces, true, &Piece::isName));
        return placeholdersIn(named).size() == names ? named : text;
    } catch (const Refusal&) {
        return text;
    }
}

Entry SecretNames::namedEntry(Entry entry) const {
    entry.step = named(std::move(entry.step));
    entry.fingerprints = fingerprintsFor(entry.step, entry.fingerprints);
    const SecretMask lower = mask_.inLowerCase();
    for (auto& member : entry.fingerprints)
        for (Fingerprint& fingerprint : member.second)
            if (fingerprint.name && lower.isShownIn(lowered(*fingerprint.name)))
                fingerprint.name.reset();
    return entry;
}

bool SecretNames::isLeftIn(const Step& step) const {
    bool found = false;
    if (names_.empty())
        return found;
    forEach<const std::string>(step,
                               [&](const std::string& text, const FieldSpec& spec, const FieldPath& path) {
                                   if (!isOnlyLookedFor(spec) || spec.use == TextUse::Pattern)
                                       return;
                                   for (const Piece& piece : piecesOf(text.substr(keywordLength(text, path))))
                                       found = found || (!piece.isName && mask_.isShownIn(piece.text));
                               });
    return found;
}

} // namespace reprise
