#include "formats/files/project_file.h"

#include "formats/codec/codec.h"
#include "formats/codec/json_source.h"

namespace reprise {

std::optional<ProjectConfig> readProjectFile(std::string_view bytes, const std::string& fileName) {
    return JsonSource(bytes, fileName).readWith([](const json::value& file) {
        // A test may have had this name since before projects had a file.
        const bool isTest = file.is_object() && file.get_object().contains("steps");
        return isTest ? std::nullopt : std::optional(parseAs<ProjectConfig>(file));
    });
}

} // namespace reprise
