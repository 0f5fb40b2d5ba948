#pragma once

#include "recorder/quick/placement.h"

#include <optional>

namespace reprise::probe::quick {

/// What a Text item reads.
QString shownText(const QQuickItem* text);
/// The Text items in it that a person can read, leaving out those of the controls in it.
Items textsIn(const QQuickItem* item);
/// What those of them read that are not covered or cut off.
QStringList seenTextsIn(const QQuickItem* item);
/// What a button with a `contentItem` of the app's own shows instead of its `text`. Nothing if it shows that
/// text, or only an icon, or if texts are being read as the model has them.
std::optional<QString> textShownInstead(const QQuickItem* button);
/// The control that a caption before this item is about: the first one in it, through layouts.
QQuickItem* firstControlOf(QQuickItem* item);
/// What a label would name, if its text fitted.
QQuickItem* controlAfter(QQuickItem* label);
/// The sibling before the item, if that is a Text.
QQuickItem* labelBefore(QQuickItem* item);
/// The label that stands before a control, and names it.
QQuickItem* captionOf(QQuickItem* control);
QString captionText(QQuickItem* control);
QQuickItem* captionedBy(QQuickItem* label);
bool isField(const QQuickItem* item);

} // namespace reprise::probe::quick
