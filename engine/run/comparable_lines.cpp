#include "engine/run/comparable_lines.h"

#include "formats/base/text.h"

#include <filesystem>

namespace reprise {

std::vector<ScreenLine> withRunNamed(std::vector<ScreenLine> lines, const Variables& variables) {
    const std::string& runId = variables.at("run.id");
    // The home lies beside the working folder, so the folder above them is what differs. An app that is not
    // fresh runs in the project's folder, whose name may be any word.
    const std::string folder = std::filesystem::path(variables.at("run.dir")).parent_path().filename();
    for (ScreenLine& line : lines)
        for (std::string* text : {&line.place, &line.text}) {
            *text = replaced(std::move(*text), runId, "${run.id}");
            if (folder.starts_with("reprise-"))
                *text = replaced(std::move(*text), folder, "${run}");
        }
    return lines;
}

std::vector<ScreenLine> maskedLines(std::vector<ScreenLine> lines, const SecretMask& mask) {
    for (ScreenLine& line : lines)
        line = {mask.outline(line.place), mask.outline(line.text)};
    return lines;
}

} // namespace reprise
