#include "formats/files/project_file.h"

#include "formats/codec/codec.h"
#include "formats/codec/json_source.h"
#include "formats/files/project_commands_json.h"
#include "formats/steps/step_json.h"
#include "formats/steps/step_texts.h"

namespace reprise {
namespace {

void requireUsableInvariant(const Check& check) {
    if (const auto fault = whyNotDurable(expectStep(check)))
        throw badInput("in 'invariants': " + fault->message);
    if (check.soft)
        throw badInput("an invariant cannot be 'soft'. Leave that out.");
    for (const std::string& name : placeholdersOf(check))
        if (!name.starts_with("run.") && !name.starts_with(servicePrefix))
            throw badInput("an invariant cannot use ${" + name +
                           "}, because it must hold in runs that have no such value.");
}

void requireSomethingToAvoid(const Aim& aim) {
    const auto* target = std::get_if<Target>(&aim);
    const auto* path = std::get_if<Strings>(&aim);
    const Strings names = target ? Strings() : path ? *path : Strings{std::get<std::string>(aim)};
    if (target ? target->ref.has_value() : names.empty() || std::ranges::count(names, "") > 0)
        throw badInput(R"(each entry of 'avoid' is a name, a path such as ["File", "Quit"], or a target )"
                       "with no 'ref'. None may be empty.");
}

} // namespace

void ProjectConfig::validate() const {
    std::ranges::for_each(invariants, requireUsableInvariant);
    std::ranges::for_each(avoid, requireSomethingToAvoid);
    for (const auto& [name, command] : builds)
        if (command.empty())
            throw badInput("the build " + inQuotes(name) + R"( needs a command, such as ["old/my-app"].)");
}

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
