#pragma once

#include "formats/entry.h"

#include <span>

namespace reprise {

constexpr std::int64_t domainStepVersion = 1;

/// A step in the app's own words. A plugin carries it out, or a file spells it out in ordinary steps.
struct DomainStep {
    std::string name;
    /// "Add {qty} × {product} to the cart".
    std::string sentence;
    /// By name: "text", "integer", "number" or "flag".
    json::object params;
    std::string plugin;
    std::string file;
    /// Of a file, with `${param}` in them.
    json::array steps;
    json::object fingerprints;
};

/// Whether a file holds a domain step and not a test.
bool holdsDomainStep(std::string_view bytes);
/// Throws Refusal with the file, line and step of the first fault.
DomainStep readDomainStep(std::string_view bytes, const std::string& fileName, const std::string& name);
std::string writeDomainStep(const DomainStep& definition);

/// The values in the types of their parameters. Text is taken for a number or flag if it spells one, because
/// that is how a remembered value comes. Throws Refusal that names `what`.
json::object bindParameters(const json::object& types, const json::object& values, const std::string& what);
/// A value of the right type for each parameter.
json::object sampleValues(const json::object& types);
/// A parameter's value as text.
std::string spelt(const json::value& value);
std::string sentenceWith(const std::string& sentence, const json::object& values);
/// A file's steps, with numbers and flags in the fields that take no text.
std::vector<Entry> stepsOf(const DomainStep& definition, const json::object& values);

/// Makes a domain step of these steps. Wherever one of `values` stands in them, its parameter takes over.
DomainStep domainStepFrom(std::span<const Entry> entries, const std::string& name,
                          const std::string& sentence, const json::object& values);

} // namespace reprise
