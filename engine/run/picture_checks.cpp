#include "engine/run/picture_checks.h"

#include "engine/base/base64.h"
#include "engine/run/test_store.h"

namespace reprise {
namespace {

fs::path baselineFile(const fs::path& folder, const std::string& name) {
    return fileNamed(folder, name, ".png", "a picture's name");
}

} // namespace

OrderedMap<wire::Baseline> loadBaselines(const std::vector<Check>& checks, const fs::path& folder) {
    OrderedMap<wire::Baseline> baselines;
    for (const auto& check : checks) {
        if (!check.picture)
            continue;
        const fs::path file = baselineFile(folder, *check.picture);
        wire::Baseline& baseline = baselines[*check.picture] = {file.string()};
        if (fs::exists(file))
            baseline.png = toBase64(readFile(file));
    }
    return baselines;
}

Strings saveBaselines(const OrderedMap<std::string>& pngsByName, const fs::path& folder) {
    Strings files;
    for (const auto& [name, png] : pngsByName) {
        files.push_back(baselineFile(folder, name).string());
        savePng(files.back(), fromBase64(png));
    }
    return files;
}

std::string saveEvidencePicture(const std::string& png, const fs::path& stem, const char* ending) {
    if (png.empty() || stem.empty())
        return {};
    std::string file = stem.string() + ending;
    savePng(file, fromBase64(png));
    return file;
}

} // namespace reprise
