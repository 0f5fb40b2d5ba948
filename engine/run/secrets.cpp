#include "engine/run/secrets.h"

#include "engine/os/environment.h"
#include "engine/run/password_names.h"
#include "engine/run/users_file.h"
#include "formats/steps/step_texts.h"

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
    std::string name = environmentVariable(variableName(userPrefix, alias).c_str());
    if (!name.empty())
        return name;
    const Account account = readAccounts(usersFile_)[alias];
    if (account.userFault)
        throw badInput(*account.userFault);
    return account.user.value_or(alias);
}

void Secrets::store(const std::string& alias, const Secret& password) {
    const std::lock_guard lock(mutex_);
    storePassword(usersFile_, alias, password);
}

Refusal Secrets::missingSecret(const std::string& alias) const {
    if (const auto fault = readAccounts(usersFile_)[alias].passwordFault)
        return badInput(*fault);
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
    used_[*password] = alias;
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
    used_[password] = alias;

    typing->text.reset();
    typing->secret = alias;
    if (step.say)
        step.say = SecretMask({password}).text(*step.say);
    return step;
}

Step Secrets::withholdIfPassword(Step step, const Fingerprints& fingerprints) {
    // The probe refuses such a step, and its text must not be in the report of that.
    const auto* press = step.as<steps::Press>();
    const bool sendsText = step.is<steps::Keys>() || (press && press->typesCharacters());
    if (const Target* target = step.target();
        sendsText && target && target->role != Role::Text && isPasswordField(*target, fingerprints))
        return withoutUnseenText(std::move(step));
    const auto* typing = step.as<steps::Type>();
    if (!typing || !isPasswordField(typing->target, fingerprints))
        return step;
    const std::string name = typing->target.nameOrId();
    return withhold(std::move(step), name);
}

void Secrets::noteTyped(const std::string& alias, const Secret& password) {
    const std::lock_guard lock(mutex_);
    used_[password] = alias;
}

void Secrets::learnFrom(const Secrets& earlier) {
    const std::scoped_lock lock(mutex_, earlier.mutex_);
    typed_.insert(earlier.typed_.begin(), earlier.typed_.end());
    used_.insert(earlier.used_.begin(), earlier.used_.end());
}

SecretMask Secrets::mask() const {
    const std::lock_guard lock(mutex_);
    std::set<Secret> secrets;
    for (const auto& each : used_)
        secrets.insert(each.first);
    return SecretMask(secrets);
}

SecretNames Secrets::names() const {
    SecretMask all = mask();
    const std::lock_guard lock(mutex_);
    return {used_, std::move(all)};
}

std::string Secrets::aliasBehind(const std::string& valueName) const {
    for (const auto& account : readAccounts(usersFile_))
        if (secretValueName(account.first) == valueName)
            return account.first;
    return aliasInValueName(valueName).value_or("");
}

void Secrets::addValuesIn(const std::string& text, const FieldSpec& spec, const Variables& others,
                          Variables& found) {
    for (const auto& name : holdsPlaceholders(spec.use) ? placeholdersIn(text) : Strings()) {
        if (!aliasInValueName(name) || others.contains(name))
            continue;
        if (!isOnlyLookedFor(spec))
            throw badInput(
                "a ${secret_...} may stand only in a target or a check. To type a secret into a password "
                "field, use 'secret'.");
        found[name] = valueOf(aliasBehind(name)).reveal();
    }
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
