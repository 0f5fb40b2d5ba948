#include "engine/run/secrets.h"

#include "formats/json_source.h"
#include "formats/steps/step.h"
#include "formats/text.h"

#include <algorithm>

namespace reprise {
namespace {

// Masking anything shorter would hide more than it protects.
constexpr std::size_t shortestRedacted = 3;

} // namespace

std::string Secrets::variableFor(const std::string& alias) {
    std::string name = slug(alias, '_');
    std::ranges::transform(name, name.begin(),
                           [](char letter) { return static_cast<char>(std::toupper(letter)); });
    return "REPRISE_SECRET_" + name;
}

json::object Secrets::users() const {
    if (!fs::exists(usersFile_))
        return {};
    const JsonSource source(readFile(usersFile_), usersFile_.string());
    if (!source.value().is_object())
        throw badInput(usersFile_.string() +
                       " must map each alias to its password, as in {\"admin\": \"…\"}.");
    return source.value().get_object();
}

std::optional<std::string> Secrets::stored(const std::string& alias) const {
    if (const char* value = std::getenv(variableFor(alias).c_str()); value && *value)
        return value;
    const json::object all = users();
    if (const auto* entry = all.if_contains(alias); entry && entry->is_string())
        return textAt(all, alias);
    if (objectAt(all, alias).contains("password"))
        return textAt(objectAt(all, alias), "password");
    return std::nullopt;
}

void Secrets::store(const std::string& alias, const std::string& value) {
    const std::lock_guard lock(mutex_);
    json::object all = users();
    if (auto* entry = all[alias].if_object())
        (*entry)["password"] = value;
    else
        all[alias] = value;
    writeAtomically(usersFile_.parent_path() / ".gitignore", "*\n", Existing::Keep);
    fs::permissions(usersFile_.parent_path(), fs::perms::owner_all);
    writeAtomically(usersFile_, prettyJson(all), Existing::Replace);
    fs::permissions(usersFile_, fs::perms::owner_read | fs::perms::owner_write);
}

std::string Secrets::valueOf(const std::string& alias) {
    const std::lock_guard lock(mutex_);
    const auto value = stored(alias);
    if (!value && !typed_.contains(alias)) {
        std::vector<std::string> known;
        for (const auto& user : users())
            known.emplace_back(user.key());
        throw badInput("the secret " + inQuotes(alias) + " has no value. Set " + variableFor(alias) +
                       ", or add it to " + usersFile_.string() +
                       (known.empty() ? "." : ", which has: " + joined(known, ", ") + "."));
    }
    return *used_.insert(value ? *value : typed_[alias]).first;
}

json::object Secrets::withhold(json::object step, const std::string& fieldName) {
    const std::string text = textAt(step, "text");
    if (text.empty())
        return step;
    const std::lock_guard lock(mutex_);
    const std::string stem = slug(fieldName, '_').empty() ? "password" : slug(fieldName, '_');
    // A wrong password and then the right one are two secrets.
    std::string alias = stem;
    for (int number = 2; stored(alias).value_or(typed_.contains(alias) ? typed_[alias] : text) != text;
         ++number)
        alias = stem + "_" + std::to_string(number);
    typed_[alias] = *used_.insert(text).first;
    step.erase("text");
    step["secret"] = alias;
    if (step.contains("say"))
        step["say"] = replaced(textAt(step, "say"), text, "•••");
    return conformStep(step);
}

json::object Secrets::withholdIfPassword(json::object step) {
    const json::object& target = objectAt(step, "target");
    const std::string name = textAt(target, "name", textAt(target, "id"));
    const bool isPassword = target.contains("role") ? textAt(target, "role") == "password"
                                                    : lowered(name).find("passw") != std::string::npos;
    return textAt(step, "action") == "type" && isPassword ? withhold(std::move(step), name) : step;
}

std::string Secrets::redact(std::string text) {
    const std::lock_guard lock(mutex_);
    // Backwards, so that a secret is masked before any that it starts with.
    for (auto secret = used_.rbegin(); secret != used_.rend(); ++secret)
        if (secret->size() >= shortestRedacted)
            text = replaced(std::move(text), *secret, "•••");
    return text;
}

std::vector<std::string> Secrets::unfilled(const std::vector<Entry>& entries) {
    std::set<std::string> aliases;
    for (const auto& entry : entries)
        if (entry.step.contains("secret") && !stored(textAt(entry.step, "secret")))
            aliases.insert(textAt(entry.step, "secret"));
    return {aliases.begin(), aliases.end()};
}

} // namespace reprise
