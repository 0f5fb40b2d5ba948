#include "engine/run/secrets.h"

#include "formats/json_source.h"
#include "formats/steps/step.h"
#include "formats/text.h"

#include <algorithm>
#include <array>
#include <boost/locale/encoding_utf.hpp>
#include <iterator>
#include <sstream>
#include <unistd.h>

namespace reprise {
namespace {

// Masking anything shorter would hide more than it protects.
constexpr std::size_t shortestRedacted = 3;
constexpr std::string_view secretPrefix = "REPRISE_SECRET_";

void redactTexts(json::value& value, Secrets& secrets) {
    static const std::set<std::string_view> ownWords{
        "role", "reason", "ref", "state", "amendments", "png", "actualPng", "differencePng", "newPictures"};
    if (value.is_string()) {
        value = secrets.redact(std::string(value.get_string()));
    } else if (auto* array = value.if_array()) {
        for (auto& item : *array)
            redactTexts(item, secrets);
    } else if (auto* object = value.if_object()) {
        for (auto& member : *object)
            if (!ownWords.contains(member.key()))
                redactTexts(member.value(), secrets);
    }
}

/// As it stands, as JSON writes it with and without \u escapes, and as a name has it, on one line.
std::set<std::string> spellingsOf(const std::string& secret) {
    const std::string quoted = compactJson(json::value(secret));
    const std::string escaped = quoted.substr(1, quoted.size() - 2);
    std::string ascii;
    for (const char16_t unit : boost::locale::conv::utf_to_utf<char16_t>(escaped)) {
        std::array<char, 8> code{};
        std::snprintf(code.data(), code.size(), unit < 0x80 ? "%c" : "\\u%04x", unit);
        ascii += code.data();
    }
    std::istringstream words(secret);
    return {secret, escaped, ascii, joined({std::istream_iterator<std::string>(words), {}}, " ")};
}

void keepOutOfGit(const fs::path& usersFile) {
    if (const fs::path ignore = usersFile.parent_path() / ".gitignore"; !fs::exists(ignore))
        writeAtomically(ignore, "*\n", Existing::Keep);
}

} // namespace

std::string Secrets::variableFor(const std::string& alias) {
    std::string name = slug(alias, '_');
    std::ranges::transform(name, name.begin(),
                           [](char letter) { return static_cast<char>(std::toupper(letter)); });
    return std::string(secretPrefix) + name;
}

json::object Secrets::users() const {
    if (!fs::exists(usersFile_))
        return {};
    try {
        keepOutOfGit(usersFile_);
    } catch (const Refusal&) {
        // A folder that cannot be written to, as in CI, is no working copy.
    }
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

std::string Secrets::userOf(const std::string& alias) const {
    const char* name = std::getenv(replaced(variableFor(alias), secretPrefix, "REPRISE_USER_").c_str());
    return name && *name ? name : textAt(objectAt(users(), alias), "user", alias);
}

void Secrets::store(const std::string& alias, const std::string& value) {
    const std::lock_guard lock(mutex_);
    json::object all = users();
    if (auto* entry = all[alias].if_object())
        (*entry)["password"] = value;
    else
        all[alias] = value;
    keepOutOfGit(usersFile_);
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
        for (char** entry = environ; *entry; ++entry)
            if (const std::string_view variable(*entry);
                variable.starts_with(secretPrefix) && !variable.ends_with('='))
                known.push_back(
                    lowered(variable.substr(secretPrefix.size(), variable.find('=') - secretPrefix.size())));
        throw badInput("the secret " + inQuotes(alias) + " has no value. Set " + variableFor(alias) +
                       ", or add it to " + usersFile_.string() + "." +
                       (known.empty() ? "" : " Known aliases: " + joined(known, ", ") + "."));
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
        for (const auto& spelling : spellingsOf(*secret))
            if (spelling.size() >= shortestRedacted)
                text = replaced(std::move(text), spelling, "•••");
    return text;
}

void Secrets::redactResult(json::object& result) {
    if (const std::lock_guard lock(mutex_); used_.empty())
        return;
    json::value whole = std::move(result);
    redactTexts(whole, *this);
    result = std::move(whole.get_object());
}

std::string Secrets::redactOutline(const std::string& outline) {
    if (const std::lock_guard lock(mutex_); used_.empty())
        return outline;
    // A password may well be "password", which is a role too.
    std::string out;
    for (std::size_t at = 0; at < outline.size();) {
        const std::size_t open = std::min(outline.find('"', at), outline.size());
        std::size_t close = open + 1;
        while (close < outline.size() && outline[close] != '"' && outline[close] != '\n')
            close += outline[close] == '\\' ? 2 : 1;
        out += outline.substr(at, open - at) + redact(outline.substr(open, close + 1 - open));
        at = close + 1;
    }
    return out;
}

std::vector<std::string> Secrets::unfilled(const std::vector<Entry>& entries) {
    std::set<std::string> aliases;
    for (const auto& entry : entries)
        if (const std::string alias = textAt(entry.step, "secret", textAt(entry.step, "alias"));
            !alias.empty() && !stored(alias))
            aliases.insert(alias);
    return {aliases.begin(), aliases.end()};
}

} // namespace reprise
