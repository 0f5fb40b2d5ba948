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

// Why a person cannot see an element. They follow its name.
inline constexpr const char* hasNoSizePhrase = "has no size";
inline constexpr const char* isTransparentPhrase = "is transparent";
inline constexpr const char* isCutOffPhrase = "lies outside its window or its container";
inline QString isCoveredPhrase(const QString& cover) {
    return "is covered by " + cover;
}

// Why an element did not take a click.
inline constexpr const char* disabledByFocusPhrase =
    "was disabled or hidden as the click took the focus from another element";
inline QString blockedByFocusPhrase(const QString& dialog) {
    return "did not get the click: taking the focus from another element opened " + dialog;
}

} // namespace reprise::probe
