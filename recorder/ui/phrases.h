#pragma once

#include <QRectF>
#include <QString>

/// What every adapter says about its elements in the same words.
namespace reprise::probe {

/// Follows the name of an element of which no part can be seen. `area` is where it is.
QString outOfSightPhrase(const QRectF& area);
/// An Element::whyHidden.
QString inOtherTabPhrase(const QString& tab);
/// The Element::whyHidden of one that the app itself has hidden.
inline constexpr const char* hiddenByAppPhrase = " by the app";
/// The Element::note of a button or an entry that opens a menu.
inline constexpr const char* withMenuNote = "with menu";
/// An Adjustable::Plan::outOfRange.
QString outOfRangePhrase(const QString& range);
/// The Element::note of a combo box.
QString comboNote(int count, bool isEditable);

} // namespace reprise::probe
