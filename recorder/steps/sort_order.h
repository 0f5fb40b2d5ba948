#pragma once

#include "formats/model/check.h"

#include <QStringList>
#include <QVariant>

namespace reprise::probe {

/// Whether a person would call these texts sorted. Amounts, sizes, durations and dates are ordered by what
/// they mean. `keys` is the data behind the texts, or empty.
bool isSorted(const QStringList& texts, const QVariantList& keys, SortOrder order);

} // namespace reprise::probe
