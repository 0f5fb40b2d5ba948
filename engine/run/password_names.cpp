#include "engine/run/password_names.h"

#include "formats/base/text.h"

#include <iterator>
#include <set>
#include <sstream>

namespace reprise {
namespace {

/// In lower case and without digits. "newPassword2" is "new" and "password".
Strings wordsOfName(const std::string& name) {
    std::string spaced;
    unsigned char before = 0;
    for (const unsigned char letter : name) {
        if (std::islower(before) && std::isupper(letter))
            spaced += ' ';
        spaced += std::isalpha(letter) ? static_cast<char>(letter) : ' ';
        before = letter;
    }
    std::istringstream words(lowered(spaced));
    return {std::istream_iterator<std::string>(words), {}};
}

bool namesPassword(const std::string& name) {
    static const std::set<std::string> aboutPassword{
        "hint", "hints", "reminder", "question", "forgot",  "forgotten",    "length",       "policy",
        "rule", "rules", "strength", "expiry",   "expires", "age",          "file",         "path",
        "note", "notes", "prompt",   "help",     "label",   "passwordhint", "passwordless", "passwords"};
    const Strings words = wordsOfName(name);
    // In doubt it is a password: a wrong yes fails a step with a clear message, and a wrong no leaks.
    return std::ranges::any_of(
               words, [](const std::string& word) { return word.find("passw") != std::string::npos; }) &&
           std::ranges::none_of(words, [](const std::string& word) { return aboutPassword.contains(word); });
}

} // namespace

bool isPasswordField(const Target& target, const Fingerprints& fingerprints) {
    if (target.role)
        return target.role == Role::Password;
    if (!target.namesPart())
        for (const Fingerprint& fingerprint : fingerprintsAt(fingerprints, fingerprintKey(target)))
            if (fingerprint.role)
                return fingerprint.role == Role::Password;
    return namesPassword(target.nameOrId());
}

} // namespace reprise
