#include "engine/tools/folder_changes.h"

#include "engine/run/test_store.h"
#include "engine/tools/proof_bench.h"
#include "formats/base/text.h"

namespace reprise {
namespace {

constexpr std::uintmax_t largestComparedText = 256 << 10;

std::string comparedContentOf(const fs::path& file, std::uintmax_t size) {
    try {
        std::string bytes = readFile(file);
        if (size <= largestComparedText && bytes.find('\0') == std::string::npos && bytes == validUtf8(bytes))
            return bytes;
        return counted(bytes.size(), "byte") + " with the digest " + digestOf(bytes);
    } catch (const Refusal&) {
        return counted(size, "byte");
    }
}

} // namespace

std::vector<events::ObservedFile> FolderChanges::take(const fs::path& folder) {
    std::vector<events::ObservedFile> changes;
    std::map<std::string, Known> now;
    for (const fs::directory_entry& file : watchedFilesIn(folder)) {
        const std::string name = validUtf8(file.path().lexically_relative(folder).string());
        std::error_code error;
        Known seen{file.last_write_time(error), file.file_size(error)};
        if (error)
            continue;
        const auto before = known_.extract(name);
        // A small file is read anyway, because two writes may fall into one tick of the file system's clock.
        const bool isUntouched = before && seen.size > largestComparedText &&
                                 before.mapped().size == seen.size && before.mapped().written == seen.written;
        seen.content = isUntouched ? before.mapped().content : comparedContentOf(file, seen.size);
        if (!before || before.mapped().content != seen.content)
            changes.push_back({name, seen.content});
        now[name] = std::move(seen);
    }
    for (const auto& gone : known_)
        changes.push_back({gone.first});
    known_ = std::move(now);
    return changes;
}

} // namespace reprise
