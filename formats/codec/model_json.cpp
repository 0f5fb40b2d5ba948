#include "formats/codec/model_json.h"

namespace reprise {
namespace {

std::optional<ExpectedState> expectedStateIn(std::string_view text) {
    const bool negated = text.starts_with('!');
    const auto state = enumNamed<ElementState>(text.substr(negated ? 1 : 0));
    return state ? std::optional(ExpectedState{*state, negated}) : std::nullopt;
}

bool isInDeclaredOrder(const json::value& fingerprint) {
    static const Schema declared = RecordCodec<Fingerprint>::schema({});
    return std::ranges::is_sorted(fingerprint.get_object(), {},
                                  [](const auto& member) { return declared.fieldNamed(member.key()); });
}

const char* wrongLengthMessage(const Point& /*point*/) {
    return "'point' is [x, y], in pixels from the element's top left corner.";
}

const char* wrongLengthMessage(const Offset& /*offset*/) {
    return "'by' is [x, y], in pixels.";
}

const char* wrongLengthMessage(const Rect& /*rect*/) {
    return "a mask is a target, or [x, y, width, height] in the picture.";
}

} // namespace

template <class Geometry>
void GeometryCodec<Geometry>::decode(const json::value& value, Geometry& geometry, const FieldSpec& /*spec*/,
                                     const Decoding& at) {
    constexpr bool isRect = std::is_same_v<Geometry, Rect>;
    const auto numbers = fromJson<std::vector<int>>(value);
    if (numbers.size() != (isRect ? 4 : 2))
        at.require([&] { throw badInput(wrongLengthMessage(geometry)); });
    else if constexpr (isRect)
        geometry = {numbers[0], numbers[1], numbers[2], numbers[3]};
    else
        geometry = {numbers[0], numbers[1]};
}

template <class Geometry>
json::value GeometryCodec<Geometry>::encode(const Geometry& geometry) {
    if constexpr (std::is_same_v<Geometry, Rect>)
        return json::array{geometry.x, geometry.y, geometry.width, geometry.height};
    else
        return json::array{geometry.x, geometry.y};
}

template <class Geometry>
Schema GeometryCodec<Geometry>::schema(const FieldSpec& spec) {
    return schemas::listOf(schemas::integer(spec.least, spec.most));
}

template struct GeometryCodec<Point>;
template struct GeometryCodec<Offset>;
template struct GeometryCodec<Rect>;

bool Codec<ExpectedState>::accepts(const json::value& value) {
    return value.is_string() && expectedStateIn(value.get_string());
}

void Codec<ExpectedState>::decode(const json::value& value, ExpectedState& expected,
                                  const FieldSpec& /*spec*/, const Decoding& /*at*/) {
    expected = expectedStateIn(value.get_string()).value();
}

Schema Codec<ExpectedState>::schema(const FieldSpec& /*spec*/) {
    Schema schema = schemas::oneOf(enumNames<ElementState>());
    for (const auto& name : enumNames<ElementState>())
        schema.words.push_back("!" + name);
    // The field's help lists them in half the space.
    schema.publishesWords = false;
    return schema;
}

void Codec<Fingerprint>::decode(const json::value& value, Fingerprint& fingerprint, const FieldSpec& spec,
                                const Decoding& at) {
    RecordCodec<Fingerprint>::decode(value, fingerprint, spec, at);
    // Nearly all are in the declared order, and a long recording should not pay for those.
    if (isInDeclaredOrder(value))
        return;
    for (const auto& member : value.get_object())
        fingerprint.writtenOrder.emplace_back(member.key());
}

json::value Codec<Fingerprint>::encode(const Fingerprint& fingerprint) {
    const json::value traits = RecordCodec<Fingerprint>::encode(fingerprint);
    json::value ordered(json::object_kind);
    for (const auto& name : fingerprint.writtenOrder)
        if (const json::value* trait = traits.get_object().if_contains(name))
            ordered.get_object().emplace(name, *trait);
    ordered.get_object().insert(traits.get_object().begin(), traits.get_object().end());
    return ordered;
}

template struct RecordCodec<Target>;
template struct RecordCodec<Check>;
template struct RecordCodec<StepResult>;
template struct RecordCodec<RunResult>;

} // namespace reprise
