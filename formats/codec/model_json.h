#pragma once

#include "formats/codec/codec.h"
#include "formats/model/check.h"
#include "formats/model/fingerprint.h"
#include "formats/model/result.h"

/// Include this, and not codec.h alone, wherever a type of formats/model is read or written.
namespace reprise {

/// Written as a list of numbers, such as [x, y].
template <class Geometry>
struct GeometryCodec {
    static bool accepts(const json::value& value) { return value.is_array(); }
    static void decode(const json::value& value, Geometry& geometry, const FieldSpec& spec,
                       const Decoding& at);
    static json::value encode(const Geometry& geometry);
    static Schema schema(const FieldSpec& spec);
};
template <>
struct Codec<Point> : GeometryCodec<Point> {};
template <>
struct Codec<Offset> : GeometryCodec<Offset> {};
template <>
struct Codec<Rect> : GeometryCodec<Rect> {};

template <>
struct Codec<ExpectedState> {
    static bool accepts(const json::value& value);
    static void decode(const json::value& value, ExpectedState& expected, const FieldSpec& spec,
                       const Decoding& at);
    static json::value encode(const ExpectedState& expected) { return json::value(expected.text()); }
    static Schema schema(const FieldSpec& spec);
};

template <>
struct Codec<Fingerprint> {
    static bool accepts(const json::value& value) { return value.is_object(); }
    static void decode(const json::value& value, Fingerprint& fingerprint, const FieldSpec& spec,
                       const Decoding& at);
    static json::value encode(const Fingerprint& fingerprint);
    /// Any object, because a later release may add traits, and a test with those must still run.
    static Schema schema(const FieldSpec& /*spec*/) { return schemas::anyObject(); }
};

extern template struct RecordCodec<Target>;
extern template struct RecordCodec<Check>;
extern template struct RecordCodec<StepResult>;
extern template struct RecordCodec<RunResult>;

} // namespace reprise
