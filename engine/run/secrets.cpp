#include "engine/run/secrets.h"

#include "engine/os/environment.h"
#include "engine/run/users_file.h"

namespace reprise {
namespace {

constexpr std::string_view userPrefix = "REPRISE_USER_";

std::string variableName(std::string_view prefix, const std::string& alias) {
    std::string name = slug(alias, '_');
    std::ranges::transform(name, name.begin(),
                           [](char letter) { return static_cast<char>(std::toupper(letter)); });
    return std::string(prefix) + name;
}

} // namespace

std::optional<std::string> aliasUsedBy(const Step& step) {
    if (const auto* login = step.as<steps::Login>())
        return login->alias;
    const auto* typing = step.as<steps::Type>();
    return typing ? typing->secret : std::nullopt;
}

std::string Secrets::variableFor(const std::string& alias) {
    return variableName(secretVariablePrefix, alias);
}

std::optional<Secret> Secrets::stored(const std::string& alias) const {
    if (std::string value = environmentVariable(variableFor(alias).c_str()); !value.empty())
        return Secret(std::move(value));
    return readAccounts(usersFile_)[alias].password;
}

std::optional<Secret> Secrets::known(const std::string& alias) const {
    if (auto password = stored(alias))
        return password;
    return typed_.contains(alias) ? std::optional(typed_.at(alias)) : std::nullopt;
}

std::string Secrets::userOf(const std::string& alias) const {
    const std::string name = environmentVariable(variableName(userPrefix, alias).c_str());
    return name.empty() ? readAccounts(usersFile_)[alias].user.value_or(alias) : name;
}

void Secrets::store(const std::string& alias, const Secret& password) {
    const std::lock_guard lock(mutex_);
    storePassword(usersFile_, alias, password);
}

Refusal Secrets::missingSecret(const std::string& alias) const {
    Strings aliases;
    for (const auto& account : readAccounts(usersFile_))
        aliases.push_back(account.first);
    for (const auto& [name, content] : currentEnvironment())
        if (name.starts_with(secretVariablePrefix) && !content.empty())
            aliases.push_back(lowered(name.substr(secretVariablePrefix.size())));
    return badInput("the secret " + inQuotes(alias) + " has no value. Set " + variableFor(alias) +
                    ", or add it to " + usersFile_.string() + "." +
                    (aliases.empty() ? "" : " Known aliases: " + joined(aliases, ", ") + "."));
}

Secret Secrets::valueOf(const std::string& alias) {
    const std::lock_guard lock(mutex_);
    const auto password = known(alias);
    if (!password)
        throw missingSecret(alias);
    used_.insert(*password);
    return *password;
}

Step Secrets::withhold(Step step, const std::string& fieldName) {
    auto* typing = step.as<steps::Type>();
    if (!typing || !typing->text || typing->text->empty())
        return step;
    const Secret password(*typing->text);

    const std::lock_guard lock(mutex_);
    // A wrong password and then the right one are two secrets.
    const std::string alias = secretAlias(fieldName, [&](const std::string& candidate) {
        return known(candidate).value_or(password) == password;
    });
    typed_[alias] = password;
    used_.insert(password);

    typing->text.reset();
    typing->secret = alias;
    if (step.say)
        step.say = replaced(*step.say, password.reveal(), SecretMask::dots);
    return step;
}

Step Secrets::withholdIfPassword(Step step) {
    const auto* typing = step.as<steps::Type>();
    if (!typing)
        return step;
    const std::string name = typing->target.nameOrId();
    const bool isPassword = typing->target.role ? typing->target.role == Role::Password
                                                : lowered(name).find("passw") != std::string::npos;
    return isPassword ? withhold(std::move(step), name) : step;
}

SecretMask Secrets::mask() const {
    const std::lock_guard lock(mutex_);
    return SecretMask(used_);
}

Strings Secrets::unfilled(const std::vector<Entry>& entries) const {
    std::set<std::string> aliases;
    for (const auto& entry : entries)
        if (const auto alias = aliasUsedBy(entry.step); alias && !stored(*alias))
            aliases.insert(*alias);
    return {aliases.begin(), aliases.end()};
}

Strings Secrets::variablesToSet(const std::vector<Entry>& entries) const {
    Strings names = unfilled(entries);
    std::ranges::transform(names, names.begin(), variableFor);
    return names;
}

} // namespace reprise
