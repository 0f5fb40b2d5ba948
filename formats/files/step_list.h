#pragma once

#include "formats/files/entry.h"
#include "formats/steps/step_json.h"

namespace reprise {

constexpr std::size_t mostStepsInFile = 250'000;
constexpr const char* mostStepsInFileText = "250,000 steps";

/// The `steps` of a file as they are written: steps, and groups of them. In a domain step's file they are a
/// template, with `${param}` even in fields that take a number.
struct WrittenSteps {
    json::array list;
};

template <>
struct Codec<WrittenSteps> {
    static bool accepts(const json::value& value) { return value.is_array(); }
    static void decode(const json::value& value, WrittenSteps& steps, const FieldSpec&, const Decoding&) {
        steps.list = value.get_array();
    }
    static json::value encode(const WrittenSteps& steps) { return steps.list; }
    static Schema schema(const FieldSpec& spec);
};

struct WrittenGroup {
    std::string say;
    WrittenSteps steps;

    static void fields(auto& self, auto& field) {
        field("say", self.say, {.about = "What the group's steps do"});
        field("steps", self.steps);
    }
};

/// As a flat list. A field that takes no free text, and is "${param}", gets that parameter's value. Throws
/// SchemaError, whose message starts with the step's number.
std::vector<Entry> readSteps(const json::array& steps, const Parameters& parameters = {});

/// Groups that are less than `depth` deep are left out.
WrittenSteps writeSteps(std::span<const Entry> entries, std::size_t depth = 0);

/// For each step of a test file or a domain step's file, the JSON Pointer to it.
Strings stepPointersIn(const json::value& file);

} // namespace reprise
