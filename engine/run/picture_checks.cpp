#include "engine/run/picture_checks.h"

#include "engine/run/test_store.h"

namespace reprise {
namespace {

fs::path fileOf(const fs::path& folder, const std::string& name) {
    return fileNamed(folder, name, ".png", "a picture's name");
}

} // namespace

void attachBaselines(json::array& checks, const fs::path& folder, bool update) {
    for (auto& item : checks) {
        json::object& check = item.as_object();
        if (!check.contains("picture"))
            continue;
        const fs::path file = fileOf(folder, textAt(check, "picture"));
        check["baselineFile"] = file.string();
        if (fs::exists(file))
            check["baseline"] = toBase64(readFile(file));
        if (update)
            check["update"] = true;
    }
}

void keepPictures(json::object& result, const fs::path& folder, const fs::path& evidence) {
    json::array stored;
    for (const auto& picture : objectAt(result, "newPictures")) {
        const fs::path file = fileOf(folder, picture.key());
        savePng(file, fromBase64(picture.value().as_string()));
        stored.emplace_back(file.string());
    }
    result.erase("newPictures");
    if (!stored.empty())
        result["stored"] = std::move(stored);
    for (const std::string kind : {"actual", "difference"}) {
        const std::string png = textAt(result, kind + "Png");
        result.erase(kind + "Png");
        if (png.empty() || evidence.empty())
            continue;
        const std::string file = evidence.string() + "." + kind + ".png";
        savePng(file, fromBase64(png));
        result[kind] = file;
    }
}

} // namespace reprise
