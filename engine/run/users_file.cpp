#include "engine/run/users_file.h"

#include "formats/base/text.h"
#include "formats/codec/codec.h"
#include "formats/codec/json_source.h"

namespace reprise {
namespace {

/// JSON does not keep the spelling of a number such as 1.50, so only text will do.
Account accountFrom(const json::value& written, const std::string& alias, const fs::path& usersFile) {
    const auto notText = [&](const std::string& what) {
        return usersFile.string() + ": the " + what + " of " + inQuotes(alias) +
               " must be text. Put it in double quotes, even if it is a number.";
    };
    const json::object* members = written.if_object();
    const json::value* user = members ? members->if_contains("user") : nullptr;
    const json::value* password = members ? members->if_contains("password") : &written;

    Account account;
    if (user && user->is_string())
        account.user = std::string(user->get_string());
    else if (user && !user->is_null())
        account.userFault = notText("user");
    if (password && password->is_string())
        account.password = Secret(std::string(password->get_string()));
    else if (password)
        account.passwordFault = notText("password");
    return account;
}

void keepOutOfGit(const fs::path& usersFile) {
    if (const fs::path ignore = usersFile.parent_path() / ".gitignore"; !fs::exists(ignore))
        writeAtomically(ignore, "*\n", Existing::Keep);
}

json::object membersOf(const fs::path& usersFile) {
    if (!fs::exists(usersFile))
        return {};
    try {
        keepOutOfGit(usersFile);
    } catch (const Refusal&) {
        // A folder that cannot be written to, as in CI, is not a working copy, so nothing is committed from
        // it.
    }
    const JsonSource source(readFile(usersFile), usersFile.string());
    if (!source.value().is_object())
        throw badInput(usersFile.string() +
                       " must map each alias to its password, as in {\"admin\": \"…\"}.");
    return source.value().get_object();
}

} // namespace

std::map<std::string, Account> readAccounts(const fs::path& usersFile) {
    std::map<std::string, Account> accounts;
    for (const auto& member : membersOf(usersFile))
        accounts[member.key()] = accountFrom(member.value(), member.key(), usersFile);
    return accounts;
}

void storePassword(const fs::path& usersFile, const std::string& alias, const Secret& password) {
    auto members = membersOf(usersFile);
    if (auto* account = members[alias].if_object())
        (*account)["password"] = password.reveal();
    else
        members[alias] = password.reveal();
    keepOutOfGit(usersFile);
    fs::permissions(usersFile.parent_path(), fs::perms::owner_all);
    writeAtomically(usersFile, prettyJson(members), Existing::Replace);
    fs::permissions(usersFile, fs::perms::owner_read | fs::perms::owner_write);
}

} // namespace reprise
