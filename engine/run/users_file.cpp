#include "engine/run/users_file.h"

#include "formats/codec/codec.h"
#include "formats/codec/json_source.h"

namespace reprise {
namespace {

struct WrittenAccount {
    std::optional<std::string> user;
    std::optional<std::string> password;

    static void fields(auto& self, auto& field) {
        field("user", self.user);
        field("password", self.password);
    }
};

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
    for (const auto& member : membersOf(usersFile)) {
        auto written = fromJson<WrittenAccount>(member.value());
        if (member.value().is_string())
            written.password = fromJson<std::string>(member.value());
        Account& account = accounts[member.key()] = {written.user};
        if (written.password)
            account.password = Secret(*written.password);
    }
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
