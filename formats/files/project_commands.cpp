#include "formats/files/project_commands.h"

#include "formats/base/refusal.h"
#include "formats/base/text.h"

namespace reprise {

void ProjectCommand::validate() const {
    const auto* words = std::get_if<Strings>(&command);
    if (text().empty() || (words && words->front().empty()))
        throw badInput("a command cannot be empty. Write a line for the shell, or a list of words.");
}

std::string ProjectCommand::text() const {
    const auto* words = std::get_if<Strings>(&command);
    return words ? joined(*words, " ") : std::get<std::string>(command);
}

Strings ProjectCommand::servicesUsed() const {
    std::string texts = text();
    for (const auto& variable : env)
        texts += " " + variable.second;
    return servicesUsedIn(texts);
}

void ServiceReady::validate() const {
    if (line && line->empty())
        throw badInput("'ready' cannot be empty. Give a port, or a text that the service prints.");
}

std::string portNameOf(const std::string& service) {
    return servicePrefix + service + ".port";
}

Strings servicesUsedIn(const std::string& text) {
    const std::string opening = std::string("${") + servicePrefix;
    Strings names;
    for (auto at = text.find(opening); at != std::string::npos; at = text.find(opening, at)) {
        at += opening.size();
        const std::string name = text.substr(at, text.find('}', at) - at);
        names.push_back(name.ends_with(".port") ? name.substr(0, name.rfind('.')) : name);
    }
    return names;
}

} // namespace reprise
