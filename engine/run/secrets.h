#pragma once

#include "engine/os/files.h"
#include "engine/run/secret_names.h"
#include "formats/files/entry.h"

#include <mutex>

namespace reprise {

/// Passwords by alias: from the environment, from the users file, or typed in this session. Thread-safe.
class Secrets {
public:
    /// `usersFile` is `.reprise/users.json` of the project.
    explicit Secrets(fs::path usersFile) : usersFile_(std::move(usersFile)) {}

    static std::string variableFor(const std::string& alias);

    /// Throws Refusal, saying where to put it.
    Secret valueOf(const std::string& alias);
    /// The name that the alias logs in with, which is the alias itself unless another is given.
    std::string userOf(const std::string& alias) const;
    /// Keeps a password in the users file.
    void store(const std::string& alias, const Secret& password);

    /// A `type` step with its text replaced by an alias, under which this session remembers the text.
    Step withhold(Step step, const std::string& fieldName);
    /// Withholds the text of a step whose target, or its fingerprint, is plainly a password field.
    Step withholdIfPassword(Step step, const Fingerprints& fingerprints = {});

    /// The person has typed this password, so it is masked from now on.
    void noteTyped(const std::string& alias, const Secret& password);

    /// Knows and masks from now on whatever `earlier` does.
    void learnFrom(const Secrets& earlier);

    /// Masks every secret that has been used so far.
    SecretMask mask() const;
    /// Names every secret that has been used so far.
    SecretNames names() const;
    /// Adds what each `${secret_ALIAS}` in the value stands for. Throws Refusal for one that has no value, or
    /// that would be given to the app.
    template <class T>
    void addValuesFor(const T& value, Variables& variables) {
        Variables found;
        forEach<const std::string>(value,
                                   [&](const std::string& text, const FieldSpec& spec, const FieldPath&) {
                                       addValuesIn(text, spec, variables, found);
                                   });
        variables.merge(found);
    }

    /// The aliases of these steps that only this session knows, or nobody.
    Strings unfilled(const std::vector<Entry>& entries) const;
    /// The environment variables that would give those a value.
    Strings variablesToSet(const std::vector<Entry>& entries) const;
    const fs::path& usersFile() const { return usersFile_; }

private:
    std::optional<Secret> stored(const std::string& alias) const;
    std::optional<Secret> known(const std::string& alias) const;
    void addValuesIn(const std::string& text, const FieldSpec& spec, const Variables& others,
                     Variables& found);
    /// The alias that a value's name was made from.
    std::string aliasBehind(const std::string& valueName) const;
    Refusal missingSecret(const std::string& alias) const;

    fs::path usersFile_;
    mutable std::mutex mutex_;
    std::map<std::string, Secret> typed_;
    /// Each with the alias that it was last used under.
    std::map<Secret, std::string> used_;
};

/// The alias that a `type` or `login` step uses.
std::optional<std::string> aliasUsedBy(const Step& step);

} // namespace reprise
