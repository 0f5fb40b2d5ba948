#include "cli/setup/project_files.h"

#include "formats/base/line_diff.h"
#include "formats/base/text.h"
#include "formats/codec/json_source.h"

#include <boost/algorithm/string/trim.hpp>

namespace reprise {

std::string putInPlace(const SetupFile& file) {
    const std::string name = file.path.string();
    if (!fs::exists(fs::symlink_status(file.path)) &&
        writeAtomically(file.path, file.content, Existing::Keep))
        return "wrote  " + name;
    const std::string bytes = readFile(file.path);
    const Amendment amendment =
        file.amend ? file.amend(bytes)
                   : Amendment{.text = bytes == file.content
                                           ? ""
                                           : "it differs from Reprise's own; delete it to get that"};
    switch (amendment.kind) {
    case Amendment::Kind::Extend:
        // A link to a shared file must stay a link.
        writeAtomically(fs::canonical(file.path), amendment.text, Existing::Replace);
        return "added  to " + name;
    case Amendment::Kind::LeaveToUser:
        return "TO DO  " + name + ": " + boost::trim_right_copy(amendment.text);
    case Amendment::Kind::Keep:
        break;
    }
    return "kept   " + name + (amendment.text.empty() ? "" : ": " + amendment.text);
}

std::string withLinesAppended(const std::string& bytes, const std::string& lines) {
    const std::string added = (decodeFile(bytes).empty() || bytes.ends_with('\n') ? "" : "\n") + lines;
    return bytes + (bytes.find("\r\n") == std::string::npos ? added : replaced(added, "\n", "\r\n"));
}

std::vector<std::string> trimmedLinesOf(const std::string& bytes) {
    std::vector<std::string> lines = splitLines(decodeFile(bytes));
    for (std::string& line : lines)
        boost::trim(line);
    return lines;
}

} // namespace reprise
