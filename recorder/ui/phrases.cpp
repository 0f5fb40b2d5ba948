#include "recorder/ui/phrases.h"

#include "recorder/runtime/strings.h"

namespace reprise::probe {

QString outOfSightPhrase(const QRectF& area) {
    return area.isEmpty() ? " has no size" : " lies outside the visible part of its window";
}

QString inOtherTabPhrase(const QString& tab) {
    return " in tab " + quote(tab) + ". Select that tab first";
}

QString outOfRangePhrase(const QString& range) {
    return "goes from " + range;
}

QString comboNote(int count, bool isEditable) {
    return QString::number(count) + " items" + (isEditable ? ", editable" : "");
}

} // namespace reprise::probe
