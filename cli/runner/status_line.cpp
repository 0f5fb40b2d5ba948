#include "cli/runner/status_line.h"

#include "engine/os/terminal.h"
#include "formats/base/text.h"

#include <algorithm>
#include <iostream>

namespace reprise {

StatusLine::StatusLine(bool aside) : file_(aside ? stderr : stdout) {
    const char* terminal = std::getenv("TERM");
    isLive_ = isTerminal(file_) && !std::getenv("CI") && terminal && std::string_view(terminal) != "dumb";
}

void StatusLine::print(const std::string& lines, const std::string& status) const {
    std::ostream& out = file_ == stdout ? std::cout : std::cerr;
    out << (isLive_ ? "\r\x1b[K" : "") << lines;
    if (isLive_) {
        const std::size_t width = terminalWidth(file_);
        out << clipped(replaced(withoutControlCharacters(status), "\n", " "), width > 20 ? width - 2 : 78);
    }
    out << std::flush;
}

std::string withoutControlCharacters(std::string text) {
    std::ranges::replace_if(
        text, [](unsigned char byte) { return byte < ' ' && byte != '\n' && byte != '\t'; }, ' ');
    return text;
}

} // namespace reprise
