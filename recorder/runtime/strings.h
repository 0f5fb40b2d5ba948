#pragma once

#include "formats/model/target.h"

#include <QLocale>
#include <QStringList>

namespace reprise::probe {

inline QString toQt(const std::string& text) {
    return QString::fromStdString(text);
}
QStringList toQt(const Strings& texts);
Strings toStd(const QStringList& texts);

/// A role or a state as users write it.
template <NamedEnum Enum>
const QString& enumText(Enum value) {
    static const QStringList names = toQt(enumNames<Enum>());
    return names[static_cast<qsizetype>(value)];
}

template <NamedEnum Enum>
QStringList enumTexts(const QList<Enum>& values) {
    QStringList texts;
    for (const Enum value : values)
        texts << enumText(value);
    return texts;
}

// As compact JSON, for a message or an outline from which the user copies it.
QString jsonText(const QString& text);
QString jsonText(const QStringList& texts);
QString jsonText(const Cells& cells);
QString jsonText(const Target& target);

/// Every cut of a text goes through here. It is marked with an ellipsis, by which the host finds a secret
/// that has been cut.
QString shortened(const QString& text, qsizetype most);
/// On one line, cut to length, in single quotes.
QString quote(const QString& text, qsizetype most = 120);
QString withoutMnemonic(const QString& text);
QString withoutMarkup(const QString& text);
/// In Unicode's composed form, in which texts that look the same are equal.
inline QString composed(const QString& text) {
    return text.normalized(QString::NormalizationForm_C);
}
/// Without the decoration that people leave out when they name a thing: "Name:", "Save…", "Next >".
QString bareName(const QString& name);
/// Lower is nearer; negative is not near at all.
int nameDistance(const QString& wanted, const QString& text);
/// "near: " and up to five of `texts`, quoted, nearest first.
QString nearestHint(const QString& wanted, const QStringList& texts);
/// Whether each group separator in this number has a group of digits after it. Some releases of Qt take one
/// anywhere, and read 1.5 in German as 15.
bool isWellGrouped(const QString& number, const QLocale& locale);
/// Whether the characters of `typed` stand in `shown` in order, with any others between them. Case and the
/// spaces of `typed` are ignored.
bool containsAsSubsequence(const QString& shown, const QString& typed);

} // namespace reprise::probe
