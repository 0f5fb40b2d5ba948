#pragma once

#include "formats/codec/model_json.h"
#include "formats/steps/step.h"

/// Include this wherever a Step is read or written.
namespace reprise {

template <>
struct Codec<Step> {
    static bool accepts(const json::value& value) { return value.is_object(); }
    static void decode(const json::value& value, Step& step, const FieldSpec& spec, const Decoding& at);
    static json::value encode(const Step& step);
    /// Any object: which fields it may have depends on its `action`, so `decode` checks them.
    static Schema schema(const FieldSpec& spec);
};

/// The schemas of one kind of step.
struct StepSchemas {
    StepKind kind;
    /// What its tool takes.
    Schema arguments;
    /// The whole step, with its `action`.
    Schema step;
};

/// Both in the order in which tools are listed.
std::vector<StepKind> stepKinds();
const std::vector<StepSchemas>& stepSchemas();
/// For the name of one of them.
const StepSchemas& stepSchemasNamed(std::string_view name);
/// For a step with no `action`.
const Schema& checksOnlySchema();
/// The schema that a step which a user wrote must fit. Throws SchemaError if its `action` is missing or
/// unknown.
const Schema& schemaForStep(const json::object& step, const FieldPath& path = {});

/// Whether a step, or a check, is written as {"action":"expect", …}.
bool isSpeltAsExpect(const json::value& step);

/// The step that a call of this kind's tool asks for. Throws SchemaError.
Step parseStepArguments(const StepSchemas& kind, json::object arguments);

/// The step as a test file would give it back. Throws SchemaError if it could not be read from one, so that
/// such a step is never recorded.
Step validated(const Step& step);

/// A step as replies show it. Unlike in storage, a sole check is spelt {"action":"expect", …}.
struct StepInReply {
    Step step;
};

template <>
struct Codec<StepInReply> {
    static json::value encode(const StepInReply& reply);
};

} // namespace reprise
