#pragma once

#include "formats/files/test_header.h"

namespace reprise {

/// A change to those fields of a test's header that a recording can be given. An empty value removes one.
struct TestSettings {
    std::optional<std::vector<Handler>> handlers;
    std::optional<std::vector<Parameters>> cases;
    std::optional<Strings> tags;
    std::optional<std::string> skip;
    std::optional<std::string> knownFailure;
    std::optional<SourceTexts> sourceTexts;

    static void fields(auto& self, auto& field) {
        field("handlers", self.handlers);
        field("cases", self.cases);
        field("tags", self.tags);
        field("skip", self.skip);
        field("knownFailure", self.knownFailure);
        field("sourceTexts", self.sourceTexts);
    }

    void applyTo(TestHeader& header) const {
        header.handlers = handlers.value_or(header.handlers);
        header.cases = cases.value_or(header.cases);
        header.tags = tags.value_or(header.tags);
        header.sourceTexts = sourceTexts.value_or(header.sourceTexts);
        if (skip)
            header.skip = skip->empty() ? std::nullopt : skip;
        if (knownFailure)
            header.knownFailure = knownFailure->empty() ? std::nullopt : knownFailure;
    }
};

} // namespace reprise
