#pragma once

#include "formats/json.h"

#include <QStringList>

namespace reprise::probe {

QString stringAt(const json::object& object, std::string_view key);
QStringList stringsAt(const json::object& object, std::string_view key);
json::array toJson(const QStringList& texts);
QString jsonText(const json::value& value);

/// On one line, cut to length, in single quotes.
QString quote(const QString& text, qsizetype most = 120);
QString withoutMnemonic(const QString& text);
QString withoutMarkup(const QString& text);
/// Without the decoration that people leave out when they name a thing: "Name:", "Save…", "Next >".
QString bareName(const QString& name);
/// Lower is nearer; negative is not near at all.
int nearness(const QString& wanted, const QString& text);
/// Up to five of `texts`, quoted, nearest first.
QStringList nearest(const QString& wanted, const QStringList& texts);
/// Whether a field that was sent `typed` took all of it. It may add to it or change its case, as masks do.
bool reflects(const QString& shown, const QString& typed);

} // namespace reprise::probe
