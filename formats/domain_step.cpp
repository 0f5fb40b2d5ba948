#include "formats/domain_step.h"

#include "formats/fingerprint.h"
#include "formats/json_source.h"
#include "formats/step_list.h"
#include "formats/steps/links.h"
#include "formats/steps/variables.h"
#include "formats/text.h"

#include <charconv>
#include <cmath>
#include <set>

namespace reprise {
namespace {

using namespace shapes;

const Shape& domainStepFileShape() {
    static const Shape shape = record({
        {"version", integer(1, domainStepVersion), "The format's version, which is 1", true},
        {"sentence", text(), "What the step does, such as \"Add {qty} × {product} to the cart\"", true},
        {"description", text()},
        {"params", mapOf(oneOf({"text", "integer", "number", "flag"}))},
        {"steps", stepListShape(), "The list of steps", true},
        {"fingerprints", mapOf(listOf(anyObject()))},
    });
    return shape;
}

template <class Number>
json::value numberIn(const std::string& text) {
    Number number{};
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    return error == std::errc() && end == text.data() + text.size() && std::isfinite(number)
               ? json::value(number)
               : json::value();
}

/// Null if it is not of that type.
json::value asType(const json::value& value, const std::string& type) {
    if (type == "text")
        return value.is_string() ? value : json::value();
    const std::string text = spelt(value);
    if (type == "flag")
        return text == "true" || text == "false" ? json::value(text == "true") : json::value();
    return type == "integer" ? numberIn<std::int64_t>(text) : numberIn<double>(text);
}

void putTyped(json::value& value, std::string_view key, const json::object& values) {
    static const std::set<std::string_view> typed{"rows", "nth",     "row",      "count", "timeout", "point",
                                                  "to",   "checked", "expanded", "shown", "commit"};
    if (auto* array = value.if_array()) {
        for (auto& item : *array)
            putTyped(item, key, values);
    } else if (auto* object = value.if_object(); object && key != "row" && key != "params") {
        for (auto& member : *object)
            putTyped(member.value(), member.key(), values);
    } else if (value.is_string() && typed.contains(key)) {
        for (const auto& parameter : values)
            if (value.is_string() && value.get_string() == "${" + std::string(parameter.key()) + "}" &&
                !parameter.value().is_string())
                value = parameter.value();
    }
}

json::array typedSteps(const json::array& steps, const json::object& values) {
    json::value copy = steps;
    putTyped(copy, {}, values);
    return std::move(copy.get_array());
}

std::vector<std::string> keysOf(const json::object& object) {
    std::vector<std::string> keys;
    for (const auto& member : object)
        keys.emplace_back(member.key());
    return keys;
}

void requireKnownInSentence(const DomainStep& definition) {
    const std::string& sentence = definition.sentence;
    for (auto at = sentence.find('{'); at != std::string::npos; at = sentence.find('{', at + 1))
        if (const std::string name = sentence.substr(at + 1, sentence.find('}', at) - at - 1);
            !definition.params.contains(name))
            throw ShapeError("/sentence", "the sentence has {" + name + "}, which is no parameter. " +
                                              suggestion(name, keysOf(definition.params)));
}

} // namespace

bool holdsDomainStep(std::string_view bytes) {
    try {
        const JsonSource source(bytes, {});
        const auto* object = source.value().if_object();
        return object && (object->contains("sentence") || object->contains("params"));
    } catch (const Refusal&) {
        return bytes.find("\"sentence\"") != std::string_view::npos;
    }
}

DomainStep readDomainStep(std::string_view bytes, const std::string& fileName, const std::string& name) {
    const JsonSource source(bytes, fileName);
    StepReader reader;
    try {
        if (const auto* object = source.value().if_object();
            object && numberAt(*object, "version") > domainStepVersion)
            throw ShapeError("/version", "this domain step is newer than this Reprise. Upgrade Reprise.");
        const json::object file = conform(source.value(), domainStepFileShape()).as_object();
        DomainStep definition{name,     textAt(file, "sentence"), objectAt(file, "params"),      {},
                              fileName, arrayAt(file, "steps"),   objectAt(file, "fingerprints")};
        for (const auto& parameter : keysOf(definition.params)) {
            try {
                requireValueName(parameter);
            } catch (const Refusal& refusal) {
                throw ShapeError("/params", refusal.what());
            }
        }
        requireKnownInSentence(definition);
        reader.read(typedSteps(definition.steps, sampleValues(definition.params)));
        return definition;
    } catch (const ShapeError& error) {
        throw badInput(fileName + ":" + std::to_string(source.lineOf(error.pointer())) + ": " +
                       reader.place() + error.what());
    }
}

std::string writeDomainStep(const DomainStep& definition) {
    json::object file{{"version", domainStepVersion},
                      {"sentence", definition.sentence},
                      {"params", definition.params},
                      {"steps", definition.steps}};
    if (!definition.fingerprints.empty())
        file["fingerprints"] = definition.fingerprints;
    return prettyJson(file);
}

json::object sampleValues(const json::object& types) {
    json::object samples;
    for (const auto& name : keysOf(types))
        samples[name] = asType(textAt(types, name) == "flag" ? "true" : "1", textAt(types, name));
    return samples;
}

json::object bindParameters(const json::object& types, const json::object& values, const std::string& what) {
    static const std::map<std::string, std::string> words{{"text", "text in quotes"},
                                                          {"integer", "a whole number"},
                                                          {"number", "a number"},
                                                          {"flag", "true or false"}};
    for (const auto& name : keysOf(values))
        if (!types.contains(name))
            throw badInput(what + " has no parameter " + inQuotes(clipped(name, 60)) + ". " +
                           suggestion(name, keysOf(types)));
    json::object bound;
    for (const auto& name : keysOf(types)) {
        bound[name] = values.contains(name) ? asType(values.at(name), textAt(types, name)) : json::value();
        if (bound[name].is_null())
            throw badInput(what + " needs " + words.at(textAt(types, name)) + " for " + inQuotes(name) + ".");
    }
    return bound;
}

std::string spelt(const json::value& value) {
    return value.is_string() ? std::string(value.get_string()) : compactJson(value);
}

std::string sentenceWith(const std::string& sentence, const json::object& values) {
    std::string out;
    for (std::size_t at = 0; at < sentence.size(); ++at) {
        const auto end = sentence[at] == '{' ? sentence.find('}', at) : std::string::npos;
        const auto* value =
            end == std::string::npos ? nullptr : values.if_contains(sentence.substr(at + 1, end - at - 1));
        out += value ? spelt(*value) : std::string(1, sentence[at]);
        at = value ? end : at;
    }
    return out;
}

std::vector<Entry> stepsOf(const DomainStep& definition, const json::object& values) {
    std::vector<Entry> entries = StepReader().read(typedSteps(definition.steps, values));
    for (auto& entry : entries)
        entry.fingerprints = fingerprintsFor(entry.step, definition.fingerprints);
    return entries;
}

DomainStep domainStepFrom(std::span<const Entry> entries, const std::string& name,
                          const std::string& sentence, const json::object& values) {
    DomainStep definition{name, sentence};
    std::vector<Entry> general(entries.begin(), entries.end());
    for (const auto& parameter : keysOf(values)) {
        requireValueName(parameter);
        const json::value& value = values.at(parameter);
        definition.params[parameter] = value.is_string()   ? "text"
                                       : value.is_bool()   ? "flag"
                                       : value.is_double() ? "number"
                                                           : "integer";
        bool used = false;
        for (auto& entry : general) {
            json::object step = withName(entry.step, spelt(value), parameter);
            if (step == entry.step)
                continue;
            used = true;
            step.erase("say");
            entry.step = std::move(step);
        }
        if (!used)
            throw badInput("none of these steps uses " + inQuotes(spelt(value)) +
                           ", so it cannot become the parameter " + inQuotes(parameter) + ".");
    }
    definition.fingerprints = fingerprintsOf(general);
    requireKnownInSentence(definition);
    const auto sharesGroup = [&](const Entry& entry) {
        return !entry.groups.empty() && entry.groups.front() == general.front().groups.front();
    };
    definition.steps = nestSteps(general, std::ranges::all_of(general, sharesGroup) ? 1 : 0);
    return definition;
}

} // namespace reprise
