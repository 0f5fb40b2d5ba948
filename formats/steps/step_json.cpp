#include "formats/steps/step_json.h"

#include <boost/mp11/algorithm.hpp>

#include <array>

namespace reprise {
namespace {

constexpr std::string_view actionField = "action";

/// Expect is first in Action, so that it is the default, and is listed last.
template <class Visit>
void forEachKind(const Visit& visit) {
    using namespace boost::mp11;
    mp_for_each<mp_transform<std::type_identity, mp_rotate_left_c<mp_rename<Action, mp_list>, 1>>>(visit);
}

void addField(Schema& schema, const Field& field) {
    if (!schema.fieldNamed(field.name))
        schema.fields.push_back(field);
}

/// A `wait` with neither of its own conditions waits for what a check would.
bool isCheckSpeltAsWait(const json::object& step) {
    const json::value* action = step.if_contains(actionField);
    return action && *action == steps::Wait::kind.name && !step.contains("while") && !step.contains("until");
}

StepSchemas schemasFor(const StepKind& kind, const Schema& own) {
    Strings names{kind.name};
    if (names.front() == steps::Expect::kind.name)
        names.emplace_back(steps::Wait::kind.name);
    StepSchemas made{kind, own, schemas::record({{actionField, schemas::oneOf(names), "", true}})};
    std::vector<Field> toolFields;
    const Step sample;
    FieldLister lister{toolFields};
    Step::toolFields(sample, lister);
    for (const auto& field : toolFields)
        addField(made.arguments, field);
    for (const auto& field : own.fields)
        addField(made.step, field);
    for (const auto& field : checksOnlySchema().fields)
        addField(made.step, field);
    return made;
}

/// Without this, a misspelt `action` would be reported as an unknown `target` of a step that only checks.
void requireNoActionMeant(const json::object& step, const FieldPath& path) {
    for (const auto& member : step)
        if (editDistance(member.key(), actionField) <= 2)
            throw SchemaError(path.member(member.key()).pointer(),
                              "unknown field " + inQuotes(member.key()) + ". Did you mean 'action'?");
    for (const auto& member : step)
        for (const auto& kind : stepSchemas())
            if (const Field* field = kind.arguments.fieldNamed(member.key()); field && field->required)
                throw SchemaError(path.pointer(), R"(missing field 'action', such as "click" or "type".)");
}

/// In {"action":"expect", …} the fields beside `checks` are those of one more check, which comes first.
void decodeExpect(const json::value& value, Step& step, const Decoding& at) {
    Check first;
    Codec<Check>::decode(value, first, {}, at);
    step = {steps::Expect(), std::move(step.checks)};
    step.checks.insert(step.checks.begin(), std::move(first));
}

/// People who come from other tools look for a sleep.
void requireNoSleepMeant(const json::object& step, const FieldPath& path) {
    const json::value& action = step.at(actionField);
    const bool namesSubject =
        std::ranges::any_of(std::array{"target", "file", "output", "clipboard", "openedUrl"},
                            [&](const char* field) { return step.contains(field); });
    if (action == "sleep" || action == "pause" || (action == steps::Wait::kind.name && !namesSubject))
        throw SchemaError(
            path.pointer(),
            "a wait is a check, and there is no sleep. Give 'wait' the 'target' and what it will show, "
            "or give a check 'stays' for what must keep holding.");
}

void requireSkippable(const Step& step) {
    const bool looksForSomething = step.target() || step.is<steps::Answer>() ||
                                   step.is<steps::ChooseFile>() || step.is<steps::Menu>() ||
                                   (step.is<steps::Press>() && !step.as<steps::Press>()->window.empty());
    if (!looksForSomething || step.is<steps::Wait>() || step.is<steps::Remember>() ||
        step.is<steps::Screenshot>())
        throw badInput("'optional' is for a step that acts on something which may not be there, such as "
                       "'click' or 'answer'.");
}

void decodeAction(std::string_view name, const json::value& value, Step& step, const Decoding& at) {
    forEachKind([&]<class Kind>(std::type_identity<Kind>) {
        if (name == Kind::kind.name)
            Codec<Kind>::decode(value, step.action.emplace<Kind>(), {}, at);
    });
    if (!step.acts())
        throw SchemaError(at.path.pointer(), "there is no action " + inQuotes(clipped(name, 60)) +
                                                 " in this Reprise. Upgrade Reprise.");
}

} // namespace

const Schema& checksOnlySchema() {
    static const Schema schema = [] {
        Schema common = schemas::record({});
        const Step sample;
        FieldLister lister{common.fields};
        Step::commonFields(sample, lister);
        return common;
    }();
    return schema;
}

std::vector<StepKind> stepKinds() {
    std::vector<StepKind> kinds;
    forEachKind([&]<class Kind>(std::type_identity<Kind>) { kinds.push_back(Kind::kind); });
    return kinds;
}

const std::vector<StepSchemas>& stepSchemas() {
    static const std::vector<StepSchemas> all = [] {
        std::vector<StepSchemas> kinds;
        forEachKind([&]<class Kind>(std::type_identity<Kind>) {
            using Fields = std::conditional_t<std::is_same_v<Kind, steps::Expect>, Check, Kind>;
            kinds.push_back(schemasFor(Kind::kind, Codec<Fields>::schema({})));
        });
        return kinds;
    }();
    return all;
}

const StepSchemas& stepSchemasNamed(std::string_view name) {
    return *std::ranges::find(stepSchemas(), name,
                              [](const StepSchemas& each) -> std::string_view { return each.kind.name; });
}

const Schema& schemaForStep(const json::object& step, const FieldPath& path) {
    static const Schema names = [] {
        Strings all;
        for (const auto& kind : stepSchemas())
            all.emplace_back(kind.kind.name);
        return schemas::oneOf(all);
    }();
    const json::value* action = step.if_contains(actionField);
    if (!action) {
        requireNoActionMeant(step, path);
        return checksOnlySchema();
    }
    requireNoSleepMeant(step, path);
    requireFits(*action, names, path.member(actionField));
    return stepSchemasNamed(isCheckSpeltAsWait(step) ? steps::Expect::kind.name
                                                     : action->get_string().c_str())
        .step;
}

bool isSpeltAsExpect(const json::value& step) {
    const json::value* action = step.as_object().if_contains(actionField);
    return (action && *action == steps::Expect::kind.name) || isCheckSpeltAsWait(step.get_object());
}

void Codec<Step>::decode(const json::value& value, Step& step, const FieldSpec& /*spec*/,
                         const Decoding& outer) {
    const Decoding at{outer.path, outer.strict, true};
    if (at.strict)
        requireFits(value, schemaForStep(value.get_object(), at.path), at.path);
    const json::value* action = value.get_object().if_contains(actionField);

    const bool saysExpect = isSpeltAsExpect(value);

    step = {};
    if (action && !saysExpect)
        decodeAction(fromJson<std::string>(*action), value, step, at);
    FieldReader reader{value, at};
    Step::commonFields(step, reader);
    if (step.optional)
        at.require([&] { requireSkippable(step); });
    if (saysExpect)
        decodeExpect(value, step, at);
    if (!step.acts() && step.checks.empty())
        at.require([] { throw badInput("a step needs an 'action' or at least one of 'checks'."); });
}

json::value Codec<Step>::encode(const Step& step) {
    json::value whole(json::object_kind);
    FieldWriter writer{whole.get_object()};
    if (step.acts())
        writer(actionField, std::string(step.kind().name));
    std::visit([&]<class Kind>(const Kind& action) { Kind::fields(action, writer); }, step.action);
    Step::commonFields(step, writer);
    return whole;
}

Schema Codec<Step>::schema(const FieldSpec& /*spec*/) {
    return {.kinds = Schema::Object, .name = "step"};
}

Step parseStepArguments(const StepSchemas& kind, json::object arguments) {
    json::value step = std::move(arguments);
    requireFits(step, kind.arguments);
    step.get_object()[actionField] = kind.kind.name;
    return parseAs<Step>(step);
}

Step validated(const Step& step) {
    return parseAs<Step>(toJsonValue(step));
}

json::value Codec<StepInReply>::encode(const StepInReply& reply) {
    const Check* check = reply.step.soleCheck();
    if (!check)
        return toJsonValue(reply.step);
    json::value whole(json::object_kind);
    const FieldWriter writer{whole.get_object()};
    writer(actionField, std::string(steps::Expect::kind.name));
    writer(flattened, *check);
    return whole;
}

} // namespace reprise
