#include "cli/project.h"

#include "cli/exit_code.h"
#include "formats/json_source.h"
#include "formats/test_file.h"

namespace reprise {

json::object projectDefaults() {
    using namespace shapes;
    const std::string file = "reprise.json";
    if (std::error_code error; !fs::exists(file, error))
        return {};
    const Shape shape = record({{"version", integer(1, 1)},
                                {"app", appShape()},
                                {"testsDir", text()},
                                {"outDir", text()},
                                {"junit", text()},
                                {"jobs", integer(1, 256)},
                                {"retries", integer(0, 100)},
                                {"timeout", integer(1)},
                                {"stepTimeout", integer(0, 3'600'000)},
                                {"trace", oneOf({"on-failure", "on", "off"})},
                                {"failOnFlaky", flag()}});
    try {
        const JsonSource source(readFile(file), file);
        // A test may have had this name since before projects had a file.
        if (source.value().is_object() && source.value().get_object().contains("steps"))
            return {};
        try {
            return conform(source.value(), shape).as_object();
        } catch (const ShapeError& error) {
            throw badInput(file + ":" + std::to_string(source.lineOf(error.pointer())) + ": " + error.what());
        }
    } catch (const Refusal& refusal) {
        throw UsageError(refusal.what());
    }
}

fs::path testsFolderFor(const Options& options, const json::object& project) {
    return options.text("tests-dir", textAt(project, "testsDir", "uitest"));
}

void applyApp(AppSpec& spec, const json::object& app, const fs::path& folder) {
    if (app.contains("command")) {
        spec.command = textsAt(app, "command");
        spec.folders.insert(spec.folders.begin(), folder);
    }
    for (const auto& variable : objectAt(app, "env"))
        spec.environment[variable.key()] = variable.value().as_string();
    if (app.contains("files"))
        spec.files = folder / textAt(app, "files");
    addPlugins(spec, textsAt(app, "plugins"), folder);
    if (app.contains("screen"))
        spec.ownScreen = textAt(app, "screen") == "xvfb";
}

} // namespace reprise
