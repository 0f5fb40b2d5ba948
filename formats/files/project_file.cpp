#include "formats/files/project_file.h"

#include "formats/codec/codec.h"
#include "formats/codec/json_source.h"
#include "formats/files/project_commands_json.h"
#include "formats/steps/step_json.h"

namespace reprise {

std::optional<ProjectConfig> readProjectFile(std::string_view bytes, const std::string& fileName) {
    return JsonSource(bytes, fileName).readWith([](const json::value& file) -> std::optional<ProjectConfig> {
        // A test may have had this name since before projects had a file.
        if (file.is_object() && file.get_object().contains("steps"))
            return std::nullopt;
        auto project = parseAs<ProjectConfig>(withCommandsSpeltOut(file));
        requireUsableServices(project.commands);
        return project;
    });
}

} // namespace reprise
