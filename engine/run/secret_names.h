#pragma once

#include "engine/run/secret_mask.h"
#include "formats/files/entry.h"
#include "formats/model/placeholders.h"

namespace reprise {

/// The name of the value `${secret_ALIAS}`, which stands for a secret that the app shows.
std::string secretValueName(const std::string& alias);
/// What follows "secret_" in such a name.
std::optional<std::string> aliasInValueName(const std::string& name);
/// Whether a field's text is only looked for in the app, and never given to it.
bool isOnlyLookedFor(const FieldSpec& spec);

/// Writes `${secret_ALIAS}` where a target or a check would hold a secret. Dots would hide it too, but would
/// match nothing in a later run.
class SecretNames {
public:
    SecretNames(const std::map<Secret, std::string>& aliases, SecretMask mask);

    /// For a value whose texts may hold `${name}`s. Its sentences for people get dots.
    template <class T>
    T named(T value) const {
        if (!names_.empty())
            forEach<std::string>(value, [&](std::string& text, const FieldSpec& spec, const FieldPath& path) {
                text = namedText(text, spec, path);
            });
        return value;
    }
    /// Also drops the fingerprints that show a secret, or that its step no longer uses.
    Entry namedEntry(Entry entry) const;
    /// Whether a step that has been named still shows a secret, because the app has cut or respelt it.
    bool isLeftIn(const Step& step) const;

private:
    struct Name {
        Secret secret;
        std::string name;
    };
    std::string namedText(const std::string& text, const FieldSpec& spec, const FieldPath& path) const;

    /// Longest first, so that a secret is named before any that is a part of it.
    std::vector<Name> names_;
    SecretMask mask_;
};

} // namespace reprise
