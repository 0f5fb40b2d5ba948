#include "formats/wire/outline_pages.h"

namespace reprise::wire {

std::string pageOfOutline(const Snapshot& snapshot, std::size_t lines,
                          const std::function<std::string(std::size_t)>& lineAt) {
    constexpr std::ptrdiff_t roomForFooter = 160;
    std::ptrdiff_t room = snapshot.maxBytes.value_or(Snapshot::defaultBytes) - roomForFooter;
    const auto first = static_cast<std::size_t>(snapshot.offset.value_or(0));
    std::string text;
    if (first > 0)
        text = "… " + std::to_string(std::min(first, lines)) + " of " + std::to_string(lines) +
               " lines skipped\n";
    for (std::size_t index = first; index < lines; ++index) {
        const std::string line = lineAt(index) + '\n';
        room -= std::ssize(line);
        if (room < 0 && index > first)
            return text + "… " + std::to_string(lines - index) +
                   " more lines left out. Next page: \"offset\":" + std::to_string(index) +
                   ". Or narrow with 'find', 'target' or 'depth'.\n";
        text += line;
    }
    return text;
}

} // namespace reprise::wire
