#pragma once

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

    std::string text(std::string text) const;
    /// Masks only the quoted parts, because a password may well be "password", which is a role too.
    std::string outline(const std::string& outline) const;

    /// Masks every text in a value with declared fields.
    template <class T>
    void apply(T& value) const {
        if (spellings_.empty())
            return;
        forEach<std::string>(value, [&](std::string& words, const FieldSpec& spec, const FieldPath&) {
            if (spec.use != TextUse::Opaque)
                words = text(std::move(words));
        });
    }
    void applyToReading(wire::Reading& reading) const;

private:
    void applyToJson(boost::json::value& value) const;

    /// Longest first, so that a secret is masked before any that is a part of it.
    Strings spellings_;
};

} // namespace reprise
