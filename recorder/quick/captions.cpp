#include "recorder/quick/captions.h"

#include "recorder/quick/meta.h"
#include "recorder/quick/sight.h"
#include "recorder/runtime/context.h"
#include "recorder/runtime/strings.h"
#include "recorder/ui/captions.h"
#include "recorder/ui/element.h"
#include "recorder/ui/text_reading.h"

namespace reprise::probe::quick {
namespace {

bool isControl(const QQuickItem* item) {
    return isField(item) || isA(item, "QQuickAbstractButton");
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

bool fitsControl(const QString& caption, const QQuickItem* control) {
    if (isA(control, "QQuickText"))
        return captionFits(caption, CaptionedKind::Value, shownText(control));
    if (isField(control))
        return captionFits(caption, CaptionedKind::Field);
    const auto kind = flagOf(control, "checkable") ? CaptionedKind::Switch : CaptionedKind::Button;
    return captionFits(caption, kind, textOf(control, "text"));
}

} // namespace

bool isField(const QQuickItem* item) {
    for (const char* kind :
         {"QQuickTextInput", "QQuickTextEdit", "QQuickComboBox", "QQuickSpinBox", "QQuickSlider",
          "QQuickDial", "QQuickDoubleSpinBox", "QQuickRangeSlider", "QQuickTumbler", "QQuickSearchField",
          "QQuickProgressBar", "QQuickItemView", "QQuickTableView"})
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
        if (child->isVisible() != item->isVisible() || isTransparent(child->opacity()) || isControl(child))
            continue;
        if (isA(child, "QQuickText") && !textOf(child, "text").isEmpty())
            texts << child;
        texts << textsIn(child);
    }
    return texts;
}

QStringList seenTextsIn(const QQuickItem* item) {
    QStringList texts;
    for (QQuickItem* text : textsIn(item))
        if (text->isVisible() && whyItemIsUnseen(text).isEmpty())
            texts << shownText(text);
    return texts;
}

std::optional<QString> textShownInstead(const QQuickItem* button) {
    const QString own = withoutMnemonic(textOf(button, "text")).simplified();
    TextReading& reading = context().textReading();
    if (own.isEmpty() || reading.fromModel || !isA(button, "QQuickAbstractButton"))
        return std::nullopt;
    std::optional<QString> other;
    for (const QQuickItem* text : textsIn(button)) {
        const QString shown = shownText(text);
        if (shown.simplified().remove(u'&').contains(QString(own).remove(u'&'), Qt::CaseInsensitive) ||
            textOf(text, "text") == textOf(button, "text"))
            return std::nullopt;
        if (!other && std::ranges::any_of(shown, [](QChar each) { return each.isLetterOrNumber(); }))
            other = shown;
    }
    reading.delegateDiffered = reading.delegateDiffered || other;
    return other;
}

QQuickItem* firstControlOf(QQuickItem* item) {
    if (!item || isControl(item) || isA(item, "QQuickText"))
        return item;
    const bool wraps =
        isA(item, "QQuickLayout") || isA(item, "QQuickBasePositioner") || isA(item, "QQuickLoader");
    QQuickItem* first = wraps ? item->childItems().value(0) : nullptr;
    return isA(first, "QQuickText") ? nullptr : firstControlOf(first);
}

QQuickItem* controlAfter(QQuickItem* label) {
    return firstControlOf(neighbourOf(label, 1));
}

QQuickItem* labelBefore(QQuickItem* item) {
    QQuickItem* before = neighbourOf(item, -1);
    return isA(before, "QQuickText") ? before : nullptr;
}

QQuickItem* captionedBy(QQuickItem* label) {
    QQuickItem* control = controlAfter(label);
    const QString text = control ? shownText(label).trimmed() : QString();
    if (text.isEmpty() || !isA(label, "QQuickText"))
        return nullptr;
    return fitsControl(text, control) ? control : nullptr;
}

QQuickItem* captionOf(QQuickItem* control) {
    for (QQuickItem* each = control; each && firstControlOf(each) == control; each = each->parentItem())
        if (QQuickItem* before = neighbourOf(each, -1))
            return isA(before, "QQuickText") && captionedBy(before) == control ? before : nullptr;
    return nullptr;
}

QString captionText(QQuickItem* control) {
    const QQuickItem* label = captionOf(control);
    return label ? withoutColon(shownText(label).trimmed()) : QString();
}

} // namespace reprise::probe::quick
