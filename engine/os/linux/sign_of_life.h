#pragma once

#include <optional>
#include <string>

namespace reprise {

/// Locks a byte of the state folder that stands for this id, until this process and its forks have ended or
/// run another program. Unlike a pid, a lock is the same in every namespace. False if that cannot be done.
bool leaveSignOfLife(const std::string& id);
/// Nothing if the state folder cannot tell.
std::optional<bool> hasSignOfLife(const std::string& id);

} // namespace reprise
