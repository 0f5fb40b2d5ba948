#pragma once

#include "engine/run/secret_search.h"
#include "formats/model/secret.h"
#include "formats/model/walk.h"
#include "formats/wire/readings.h"

#include <set>

namespace reprise {

/// Hides secrets in what the app has shown or printed. It is applied where that leaves the engine, for a
/// reply, a file or the log, so that checks and remembered values work with what the app really shows.
class SecretMask {
public:
    static constexpr const char* dots = "•••";

    explicit SecretMask(const std::set<Secret>& secrets);

    /// Hides each secret, and the part of one that is left beside the "…" of a cut.
    std::string text(std::string text) const;
    /// Masks only the quoted parts, because a password may well be "password", which is a role too.
    std::string outline(const std::string& outline) const;

    /// Whether the text holds a whole secret, or is long enough to have been cut and holds a part of one.
    bool isShownIn(std::string_view text) const;
    /// Whether the text holds a secret, other than one of a few letters that is a part of a longer word by
    /// chance.
    bool isRecognisableIn(std::string_view text) const;
    /// For texts that have been put in lower case.
    SecretMask inLowerCase() const;

    /// Masks the texts in a value with declared fields, but not its ids, handles and keywords.
    template <class T>
    void apply(T& value) const {
        if (spellings_.empty())
            return;
        forEach<std::string>(value, [&](std::string& words, const FieldSpec& spec, const FieldPath& path) {
            if (spec.use == TextUse::Opaque || spec.use == TextUse::Identifier)
                return;
            const std::size_t keyword = keywordLength(words, path);
            words = words.substr(0, keyword) + text(words.substr(keyword));
        });
    }
    template <class T>
    T applied(T value) const {
        apply(value);
        return value;
    }
    void applyToReading(wire::Reading& reading) const;

private:
    void applyToJson(boost::json::value& value) const;

    Strings spellings_;
};

} // namespace reprise
