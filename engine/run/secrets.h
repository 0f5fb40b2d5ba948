#pragma once

#include "engine/system/files.h"
#include "formats/entry.h"

#include <map>
#include <mutex>
#include <optional>
#include <set>

namespace reprise {

/// Passwords by alias. They are held in memory only, and never reach an event or a reply. Thread-safe.
class Secrets {
public:
    /// `usersFile` is `.reprise/users.json` of the project.
    explicit Secrets(fs::path usersFile) : usersFile_(std::move(usersFile)) {}

    static std::string variableFor(const std::string& alias);

    /// Throws Refusal, saying where to put it.
    std::string valueOf(const std::string& alias);
    /// The name that the alias logs in with, which is the alias itself unless another is given.
    std::string userOf(const std::string& alias) const;
    /// Keeps a password in the users file, which only its owner can read and git ignores.
    void store(const std::string& alias, const std::string& value);

    /// The step with its `text` replaced by an alias, under which this session remembers the text.
    json::object withhold(json::object step, const std::string& fieldName);
    /// Withholds the text of a step whose target is plainly a password field.
    json::object withholdIfPassword(json::object step);

    /// Masks every secret that has been used, in text that the app wrote.
    std::string redact(std::string text);
    /// The same in all that a result quotes of the app, and in the quoted parts of an outline.
    void redactResult(json::object& result);
    std::string redactOutline(const std::string& outline);

    /// The aliases of these steps that only this session knows, or nobody.
    std::vector<std::string> unfilled(const std::vector<Entry>& entries);
    const fs::path& usersFile() const { return usersFile_; }

private:
    std::optional<std::string> stored(const std::string& alias) const;
    json::object users() const;

    fs::path usersFile_;
    std::mutex mutex_;
    std::map<std::string, std::string> typed_;
    std::set<std::string> used_;
};

} // namespace reprise
