#pragma once

#include "engine/os/files.h"
#include "formats/model/secret.h"

#include <map>
#include <optional>

namespace reprise {

struct Account {
    /// The name that it logs in with, if that is not its alias.
    std::optional<std::string> user;
    std::optional<Secret> password;
    /// Why what the file gives for either is of no use. It matters only to a step that uses this account.
    std::optional<std::string> userFault;
    std::optional<std::string> passwordFault;
};

/// Reads `.reprise/users.json`, which maps each alias to a password, or to a `user` and a `password`. A file
/// that is missing has no accounts. Throws Refusal for one that is damaged.
std::map<std::string, Account> readAccounts(const fs::path& usersFile);

/// Leaves the rest of the file as it is. Only its owner can read it, and git ignores it.
void storePassword(const fs::path& usersFile, const std::string& alias, const Secret& password);

} // namespace reprise
