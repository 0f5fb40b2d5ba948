#pragma once

#include "formats/files/step_list.h"

namespace reprise {

constexpr std::int64_t domainStepVersion = 1;

/// A step in the app's own words. A plugin carries it out, or a file spells it out in ordinary steps.
struct DomainStep {
    std::string name;
    /// "Add {qty} × {product} to the cart".
    std::string sentence;
    ParameterTypes params;
    /// One of these two is set.
    std::string plugin;
    std::string file;
    /// Of a file.
    WrittenSteps steps;
    Fingerprints fingerprints;
};

/// Whether a file holds a domain step and not a test.
bool holdsDomainStep(std::string_view bytes);
/// Throws Refusal with the file, line and step of the first fault.
DomainStep readDomainStep(std::string_view bytes, const std::string& fileName, const std::string& name);
std::string writeDomainStep(const DomainStep& definition);

/// A file's steps, with numbers and flags in the fields that take no text. Texts keep their `${param}`.
std::vector<Entry> stepsOf(const DomainStep& definition, const Parameters& values);

/// Makes a domain step of these steps. Wherever one of `values` stands in them, its parameter takes over.
DomainStep domainStepFrom(std::span<const Entry> entries, const std::string& name,
                          const std::string& sentence, const Parameters& values);

} // namespace reprise
