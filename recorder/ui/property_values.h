#pragma once

#include "formats/model/parameters.h"

#include <QVariant>

namespace reprise::probe {

/// A property's value as a test spells it. Nothing for a type that has no such form.
std::optional<ParameterValue> readableValue(const QVariant& value);
/// The named parts of a value, such as the `bold` of a font or the `window` of a palette.
QVariantMap partsOfValue(const QVariant& value);

} // namespace reprise::probe
