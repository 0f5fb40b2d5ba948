#pragma once

#include "formats/base/enum_names.h"
#include "formats/model/fields.h"
#include "formats/model/ordered_map.h"

#include <functional>
#include <optional>
#include <variant>

/// The parameters of domain steps and of plugins' hooks.
namespace reprise {

BOOST_DEFINE_ENUM_CLASS(ParameterType, Text, Integer, Number, Flag)

using ParameterValue = std::variant<std::string, std::int64_t, double, bool>;
using ParameterTypes = OrderedMap<ParameterType>;
using Parameters = OrderedMap<ParameterValue>;

ParameterType parameterTypeOf(const ParameterValue& value);
/// The value as a person would type it.
std::string spelt(const ParameterValue& value);
ParameterValue sampleValue(ParameterType type);
Parameters sampleValues(const ParameterTypes& types);

/// The values in the types of their parameters. Text is taken for a number or flag if it spells one, because
/// a remembered value is always text. Throws Refusal that names `what`.
Parameters bindParameters(const ParameterTypes& types, const Parameters& values, const std::string& what);

/// Gives the text that takes the place of a pair of braces, from what stands between them. With nothing, they
/// stay.
using BraceFiller = std::function<std::optional<std::string>(const std::string& inside)>;
std::string withBracesFilled(const std::string& sentence, const BraceFiller& fill);

/// Fills in "Add {qty} × {product} to the cart".
std::string sentenceWith(const std::string& sentence, const Parameters& values);

} // namespace reprise
