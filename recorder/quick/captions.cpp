#include "recorder/quick/captions.h"

#include "recorder/core/strings.h"
#include "recorder/quick/meta.h"

namespace reprise::probe::quick {
namespace {

bool isControl(const QQuickItem* item) {
    return isField(item) || isA(item, "QQuickAbstractButton");
}

bool endsInColon(const QString& text) {
    return text.endsWith(u':') || text.endsWith(u'：');
}

/// The shown sibling that is declared next, or before.
QQuickItem* neighbourOf(QQuickItem* item, int direction) {
    const Items siblings = item->parentItem() ? item->parentItem()->childItems() : Items();
    for (auto at = siblings.indexOf(item) + direction; at >= 0 && at < siblings.size(); at += direction) {
        QQuickItem* other = siblings[at];
        const bool isSpacer = other->childItems().isEmpty() &&
                              !other->flags().testFlag(QQuickItem::ItemHasContents) && !isControl(other);
        if (other->isVisible() == item->isVisible() && !isSpacer)
            return other;
    }
    return nullptr;
}

/// The control that a caption before this item is about: the first one in it, through layouts.
QQuickItem* leadOf(QQuickItem* item) {
    if (!item || isControl(item) || isA(item, "QQuickText"))
        return item;
    const bool wraps =
        isA(item, "QQuickLayout") || isA(item, "QQuickBasePositioner") || isA(item, "QQuickLoader");
    QQuickItem* first = wraps ? item->childItems().value(0) : nullptr;
    return isA(first, "QQuickText") ? nullptr : leadOf(first);
}

} // namespace

bool isField(const QQuickItem* item) {
    for (const char* kind :
         {"QQuickTextInput", "QQuickTextEdit", "QQuickComboBox", "QQuickSpinBox", "QQuickSlider",
          "QQuickDial", "QQuickProgressBar", "QQuickItemView", "QQuickTableView"})
        if (isA(item, kind))
            return true;
    return false;
}

QString shownText(const QQuickItem* text) {
    const QString raw = textOf(text, "text");
    if (isA(text, "QQuickMnemonicLabel"))
        return withoutMnemonic(raw);
    return valueOf(text, "textFormat").toInt() == Qt::PlainText ? raw : withoutMarkup(raw);
}

Items textsIn(const QQuickItem* item) {
    Items texts;
    for (QQuickItem* child : item->childItems()) {
        if (child->isVisible() != item->isVisible() || child->opacity() < 0.01 || isControl(child))
            continue;
        if (isA(child, "QQuickText") && !textOf(child, "text").isEmpty())
            texts << child;
        texts << textsIn(child);
    }
    return texts;
}

QQuickItem* captionedBy(QQuickItem* label) {
    constexpr qsizetype longestCaption = 60;
    QQuickItem* control = leadOf(neighbourOf(label, 1));
    const QString text = control ? shownText(label).trimmed() : QString();
    if (text.isEmpty() || !isA(label, "QQuickText"))
        return nullptr;
    // A label with no colon may be a status or a count, which would make a name that changes.
    const bool fixed = text.size() <= longestCaption && !text.endsWith(u'.') &&
                       std::ranges::none_of(text, [](QChar c) { return c.isDigit() || c == u':'; });
    const bool fits = isA(control, "QQuickText")
                          ? endsInColon(text) && !endsInColon(shownText(control).trimmed())
                      : isField(control) ? endsInColon(text) || fixed
                                         : textOf(control, "text").isEmpty() &&
                                               (endsInColon(text) || (fixed && flagOf(control, "checkable")));
    return fits ? control : nullptr;
}

QQuickItem* captionOf(QQuickItem* control) {
    for (QQuickItem* each = control; each && leadOf(each) == control; each = each->parentItem())
        if (QQuickItem* before = neighbourOf(each, -1))
            return isA(before, "QQuickText") && captionedBy(before) == control ? before : nullptr;
    return nullptr;
}

QString captionText(QQuickItem* control) {
    const QQuickItem* label = captionOf(control);
    const QString text = label ? shownText(label).trimmed() : QString();
    return endsInColon(text) ? text.chopped(1) : text;
}

} // namespace reprise::probe::quick
