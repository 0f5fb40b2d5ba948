#pragma once

#include <QAbstractItemView>

namespace reprise::probe {

/// The cell's value as its delegate turns it into text. Nothing if the delegate gives none, as one that draws
/// stars does not.
std::optional<QString> displayedText(const QAbstractItemView* view, const QModelIndex& cell,
                                     const QVariant& value);
/// The texts that a delegate of the app's own draws as it paints the cell.
QStringList paintedTexts(const QAbstractItemView* view, const QModelIndex& cell);

} // namespace reprise::probe
