#pragma once

#include "engine/os/files.h"

#include <functional>
#include <optional>

/// How `reprise init` puts something into a project, without losing anything that is there.
namespace reprise {

/// What becomes of a file that exists already.
struct Amendment {
    enum class Kind { Keep, Extend, LeaveToUser };

    Kind kind = Kind::Keep;
    /// Why it is kept, its whole new content, or what the user is to add.
    std::string text;
};

struct SetupFile {
    fs::path path;
    /// For a file that does not exist.
    std::string content;
    /// It is given the file's bytes. Without it, a file that exists is kept.
    std::function<Amendment(const std::string&)> amend;
};

/// Gives a line or more that tell what was done. Throws Refusal if the file cannot be read or written.
std::string putInPlace(const SetupFile& file);

/// The bytes with these lines at their end, in the file's own line breaks.
std::string withLinesAppended(const std::string& bytes, const std::string& lines);

/// The lines of a text file as people save it, each without the spaces around it.
std::vector<std::string> trimmedLinesOf(const std::string& bytes);

} // namespace reprise
