#include "engine/run/json_files.h"

#include "formats/base/text.h"

#include <algorithm>
#include <deque>
#include <set>

namespace reprise {

std::vector<fs::path> jsonFilesIn(const fs::path& folder) {
    std::vector<fs::path> files;
    if (!fs::is_directory(folder))
        return files;

    std::set<fs::path> entered;
    // Links wait at the back, so that a folder which a link leads to as well keeps its own name.
    std::deque<fs::path> waiting{folder};
    while (!waiting.empty()) {
        const fs::path current = waiting.front();
        waiting.pop_front();
        if (!entered.insert(fs::canonical(current)).second)
            continue;
        for (const auto& entry : std::set<fs::directory_entry>(fs::directory_iterator(current), {})) {
            const std::string name = lowered(entry.path().filename().string());
            if (name.starts_with('.') || name.ends_with(".schema.json"))
                continue;
            std::error_code error;
            const bool isBroken = !fs::exists(entry.path(), error);
            if (!entry.is_directory(error)) {
                if (name.ends_with(".json") ? isBroken || entry.is_regular_file(error)
                                            : isBroken && !entry.path().has_extension())
                    files.push_back(entry.path());
            } else if (!entry.is_symlink()) {
                waiting.push_front(entry.path());
            } else if (!isInside(folder, entry.path())) {
                waiting.push_back(entry.path());
            }
        }
    }
    std::ranges::sort(files);
    return files;
}

std::optional<fs::path> jsonFileNamed(const fs::path& folder, const std::string& name) {
    for (const auto& file : jsonFilesIn(folder))
        if (fs::path way = file.lexically_relative(folder); way == name || way.replace_extension() == name)
            return file;
    return std::nullopt;
}

} // namespace reprise
