#include "formats/files/domain_step.h"

#include "formats/codec/json_source.h"
#include "formats/files/effect_marks.h"
#include "formats/files/version.h"
#include "formats/steps/links.h"

namespace reprise {
namespace {

struct DomainStepFile {
    std::int64_t version = domainStepVersion;
    std::optional<std::string> description;
    /// A file that Reprise writes always has this field, and one by hand may leave it out.
    std::optional<ParameterTypes> params;
    DomainStep definition;

    static void fields(auto& self, auto& field) {
        field("version", self.version,
              {.about = "The format's version, which is 1", .least = 1, .most = domainStepVersion});
        field("sentence", self.definition.sentence,
              {.about = R"(What the step does, such as "Add {qty} × {product} to the cart")"});
        field("description", self.description);
        field("params", self.params);
        field("steps", self.definition.steps, {.about = "The list of steps"});
        field("fingerprints", self.definition.fingerprints, unlessEmpty);
    }
};

void requireParameterNames(const DomainStep& definition) {
    try {
        std::ranges::for_each(definition.params.names(), requireValueName);
    } catch (const Refusal& refusal) {
        throw SchemaError("/params", refusal.what());
    }
    // The added brace closes one that was left open, so that it is reported too.
    withBracesFilled(definition.sentence + "}", [&](const std::string& name) {
        if (!definition.params.contains(name))
            throw SchemaError("/sentence", "the sentence has {" + name + "}, which is no parameter. " +
                                               suggestion(name, definition.params.names()));
        return name;
    });
}

/// Gives whether any step used the value.
bool replaceByParameter(std::vector<Entry>& entries, const std::string& value, const std::string& parameter) {
    bool used = false;
    for (auto& entry : entries) {
        Step step = withName(entry.step, value, parameter);
        if (step == entry.step)
            continue;
        used = true;
        // Its sentence would go on naming the one value.
        step.say.reset();
        entry.step = std::move(step);
    }
    return used;
}

} // namespace

bool holdsDomainStep(std::string_view bytes) {
    try {
        const JsonSource source(bytes, {});
        const auto* members = source.value().if_object();
        return members && (members->contains("sentence") || members->contains("params"));
    } catch (const Refusal&) {
        return bytes.find("\"sentence\"") != std::string_view::npos;
    }
}

DomainStep readDomainStep(std::string_view bytes, const std::string& fileName, const std::string& name) {
    return JsonSource(bytes, fileName).readWith([&](const json::value& value) {
        if (formatVersionOf(value) > domainStepVersion)
            throw SchemaError("/version", "this domain step is newer than this Reprise. Upgrade Reprise.");
        auto file = parseAs<DomainStepFile>(value);
        DomainStep definition = std::move(file.definition);
        definition.name = name;
        definition.file = fileName;
        definition.params = file.params.value_or(ParameterTypes());
        requireParameterNames(definition);
        readSteps(definition.steps.list, sampleValues(definition.params));
        return definition;
    });
}

std::string writeDomainStep(const DomainStep& definition) {
    return prettyJson(toJsonValue(DomainStepFile{.params = definition.params, .definition = definition}));
}

std::vector<Entry> stepsOf(const DomainStep& definition, const Parameters& values) {
    std::vector<Entry> entries = readSteps(definition.steps.list, values);
    shareOutFingerprints(entries, definition.fingerprints);
    return entries;
}

DomainStep domainStepFrom(std::span<const Entry> entries, const std::string& name,
                          const std::string& sentence, const Parameters& values) {
    DomainStep definition{name, sentence};
    for (const auto& [parameter, value] : values)
        definition.params[parameter] = parameterTypeOf(value);
    requireParameterNames(definition);

    std::vector<Entry> general(entries.begin(), entries.end());
    for (const auto& [parameter, value] : values)
        if (!replaceByParameter(general, spelt(value), parameter))
            throw badInput("none of these steps uses " + inQuotes(spelt(value)) +
                           ", so it cannot become the parameter " + inQuotes(parameter) + ".");
    addEffectMarks(general);
    definition.fingerprints = fingerprintsOf(general);
    const bool isOneGroup = std::ranges::all_of(general, [&](const Entry& entry) {
        return !entry.groups.empty() && entry.groups.front() == general.front().groups.front();
    });
    definition.steps = writeSteps(general, isOneGroup ? 1 : 0);
    return definition;
}

} // namespace reprise
