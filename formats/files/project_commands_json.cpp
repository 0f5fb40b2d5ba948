#include "formats/files/project_commands_json.h"

#include "formats/base/text.h"
#include "formats/codec/codec.h"

#include <charconv>

namespace reprise {
namespace {

bool holdsSpace(const json::value& text) {
    return text.is_string() && text.get_string().find_first_of(" \t\n") != json::string::npos;
}

/// ["rm", "-f", "db"] is one command. ["rm -f db", "touch db"] is two, because a program's name has no space.
bool isListOfWords(const json::array& list) {
    return !list.empty() && !holdsSpace(list.front()) &&
           std::ranges::all_of(list, [](const json::value& item) { return item.is_string(); });
}

json::value asCommandObject(const json::value& command) {
    return command.is_object() ? command : taggedWith("command", command);
}

json::array asCommandList(const json::value& given) {
    json::array commands;
    if (!given.is_array() || isListOfWords(given.get_array()))
        commands.push_back(asCommandObject(given));
    else
        std::ranges::transform(given.get_array(), std::back_inserter(commands), asCommandObject);
    return commands;
}

bool meansOwnPort(const json::value& port, const std::string& service) {
    return port == json::value(true) || port == json::value(0) || port == json::value("port") ||
           port == json::value("${" + portNameOf(service) + "}");
}

/// A text of digits becomes that number.
json::value asNumberIfOne(const json::value& value) {
    if (!value.is_string())
        return value;
    const std::string_view text = value.get_string();
    int number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    return error == std::errc() && end == text.data() + text.size() ? json::value(number) : value;
}

json::value asReadyObject(json::value ready, const std::string& service) {
    if (!ready.is_object()) {
        const bool isLine = asNumberIfOne(ready).is_string() && !meansOwnPort(ready, service);
        ready = taggedWith(isLine ? "line" : "port", ready);
    }
    if (json::value* port = ready.get_object().if_contains("port")) {
        *port = asNumberIfOne(*port);
        if (meansOwnPort(*port, service))
            ready.get_object().erase("port");
    }
    return ready;
}

/// In a list, each has its name inside.
json::value servicesByName(const json::array& list) {
    json::object services;
    for (std::size_t index = 0; index < list.size(); ++index) {
        json::object service = asCommandObject(list[index]).as_object();
        const std::string place = "/services/" + std::to_string(index);
        const json::value* given = service.if_contains("name");
        if (given && !given->is_string())
            throw SchemaError(place, "'name' must be text in quotes.");
        const std::string name =
            given ? std::string(given->get_string()) : "service" + std::to_string(index + 1);
        service.erase("name");
        if (!services.emplace(name, std::move(service)).second)
            throw SchemaError(place, "two services are named " + inQuotes(name) + ". Rename one.");
    }
    return services;
}

void spellOutServices(json::value& services) {
    // One service may stand alone.
    if (services.is_object() && services.get_object().contains("command") &&
        !services.at("command").is_object()) {
        json::array list;
        list.push_back(services);
        services = std::move(list);
    }
    if (services.is_array())
        services = servicesByName(services.get_array());
    if (!services.is_object())
        return;
    for (auto& member : services.get_object()) {
        member.value() = asCommandObject(member.value());
        if (json::value* ready = member.value().get_object().if_contains("ready"))
            *ready = asReadyObject(*ready, member.key());
    }
}

} // namespace

json::value withCommandsSpeltOut(json::value project) {
    if (!project.is_object())
        return project;
    for (const char* name : {"before", "after"})
        if (json::value* commands = project.get_object().if_contains(name))
            *commands = asCommandList(*commands);
    if (json::value* services = project.get_object().if_contains("services"))
        spellOutServices(*services);
    return project;
}

void requireUsableServices(const ProjectCommands& commands) {
    const auto requireKnown = [&](const ProjectCommand& command, const std::string& place) {
        for (const std::string& name : command.servicesUsed())
            if (!commands.services.contains(name))
                throw SchemaError(place, "there is no service " + inQuotes(name) + ". " +
                                             (commands.services.empty()
                                                  ? "Add it under 'services'."
                                                  : suggestion(name, commands.services.names())));
    };
    for (const ProjectCommand& command : commands.before)
        requireKnown(command, "/before");
    for (const ProjectCommand& command : commands.after)
        requireKnown(command, "/after");
    for (const auto& [name, service] : commands.services) {
        const std::string place = pointerInto("/services", name);
        try {
            requireValueName(name);
        } catch (const Refusal& refusal) {
            throw SchemaError(place, refusal.what());
        }
        requireKnown(service, place);
        if (service.ready == ServiceReady() && std::ranges::count(service.servicesUsed(), name) == 0)
            throw SchemaError(
                place, "the service " + inQuotes(name) + " is not told its port. Put ${" + portNameOf(name) +
                           "} into its 'command' or 'env', or give 'ready' a line that it prints.");
    }
}

void refuseProjectCommandsIn(const json::value& test) {
    const json::value* app = test.is_object() ? test.get_object().if_contains("app") : nullptr;
    for (const json::value* part : {&test, app})
        for (const std::string name : {"before", "after", "services"})
            if (part && part->is_object() && part->get_object().contains(name))
                throw SchemaError((part == app ? "/app/" : "/") + name,
                                  "a test cannot have " + inQuotes(name) +
                                      ". Commands stand only in reprise.json, so move it there.");
}

} // namespace reprise
