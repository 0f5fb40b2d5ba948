#include "engine/coverage/coverage_files.h"

#include "engine/base/base64.h"
#include "engine/run/test_store.h"
#include "formats/base/pattern.h"
#include "formats/base/text.h"
#include "formats/codec/json_source.h"
#include "formats/codec/model_json.h"
#include "formats/reports/pages/coverage_page.h"
#include "formats/reports/pages/page.h"

namespace reprise {
namespace {

constexpr const char* coveragePageName = "coverage.html";
constexpr const char* coveragePicturesFolder = "coverage-pictures";
constexpr std::string_view coverageMark = R"("menuEntries")";

} // namespace

void saveCoverage(Coverage& coverage, const fs::path& folder) {
    removeCoverage(folder);
    for (PicturedScreen& screen : coverage.screens) {
        const std::string png = fromBase64(screen.png);
        screen.picture = fs::path(coveragePicturesFolder) / ("screen-" + slug(digestOf(png), '_') + ".png");
        savePng(folder / screen.picture, png);
    }
    coverage.report = folder / coveragePageName;
    replaceOwnReport(coverage.report, coveragePage(coverage), pageMark);
    replaceOwnReport(folder / coverageFileName, prettyJson(toJsonValue(coverage)), coverageMark);
}

Coverage loadCoverage(const fs::path& file) {
    const std::string bytes = readFile(file);
    Coverage coverage = JsonSource(bytes, file.string()).readWith([](const json::value& value) {
        const json::value* version = value.is_object() ? value.get_object().if_contains("version") : nullptr;
        if (version && version->is_int64() && version->get_int64() > Coverage::currentVersion)
            throw badInput("a newer Reprise wrote this coverage. Merge it with that one.");
        return parseAs<Coverage>(value);
    });
    // A shard ran elsewhere, so its pictures are found by name beside its file.
    const auto pictureOf = [&](const PicturedScreen& screen) {
        return file.parent_path() / coveragePicturesFolder / fs::path(screen.picture).filename();
    };
    std::erase_if(coverage.screens,
                  [&](const PicturedScreen& screen) { return !fs::is_regular_file(pictureOf(screen)); });
    for (PicturedScreen& screen : coverage.screens)
        screen.png = toBase64(readFile(pictureOf(screen)));
    return coverage;
}

void removeCoverage(const fs::path& folder) {
    static const Pattern ownPicture(R"(^screen-\w+\.png$)");
    std::error_code ignored;
    for (const auto& entry : fs::directory_iterator(folder / coveragePicturesFolder, ignored))
        if (ownPicture.find(entry.path().filename().string()))
            fs::remove(entry.path(), ignored);
    for (const auto& [name, mark] :
         {std::pair(coveragePageName, pageMark), std::pair(coverageFileName, coverageMark)})
        if (isOwnReport(folder / name, mark))
            fs::remove(folder / name, ignored);
}

} // namespace reprise
