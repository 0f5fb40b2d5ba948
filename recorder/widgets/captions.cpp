#include "recorder/widgets/captions.h"

#include "recorder/core/strings.h"

#include <QAbstractButton>
#include <QAbstractItemView>
#include <QAbstractSlider>
#include <QAbstractSpinBox>
#include <QCalendarWidget>
#include <QComboBox>
#include <QFormLayout>
#include <QGridLayout>
#include <QLCDNumber>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPointer>
#include <QProgressBar>
#include <QTextEdit>
#include <QToolBar>

namespace reprise::probe {
namespace {

struct Pair {
    QPointer<const QLabel> label;
    QPointer<QWidget> field;
    bool declared = false;
};

struct Known {
    QSet<const QWidget*> parents;
    QHash<const QWidget*, Pair> byField;
    QHash<const QWidget*, Pair> byLabel;
};

Known& known() {
    // Never destroyed: it would outlive the application.
    static auto* all = new Known;
    return *all;
}

template <class... Kinds>
bool isOneOf(const QWidget* widget) {
    return (qobject_cast<const Kinds*>(widget) || ...);
}

bool isField(const QWidget* widget) {
    return isOneOf<QLineEdit, QComboBox, QAbstractSpinBox, QAbstractSlider, QTextEdit, QPlainTextEdit,
                   QAbstractItemView, QProgressBar, QLCDNumber, QCalendarWidget>(widget);
}

/// The control that a caption beside this item is about: the first one in it, through wrappers.
QWidget* leadOf(QLayoutItem* item) {
    QWidget* widget = item ? item->widget() : nullptr;
    if (widget && (isField(widget) || isOneOf<QLabel, QAbstractButton>(widget)))
        return widget;
    if (widget && widget->inherits("QGroupBox"))
        return nullptr;
    const QLayout* layout = widget ? widget->layout() : item ? item->layout() : nullptr;
    for (int index = 0; layout && index < layout->count(); ++index)
        if (QWidget* lead = leadOf(layout->itemAt(index)))
            return lead;
    return nullptr;
}

bool endsInColon(const QString& text) {
    return text.endsWith(u':') || text.endsWith(u'：');
}

void pair(const QLabel* label, QWidget* field, bool declared) {
    if (!label || !field || label == field || known().byLabel.contains(label) ||
        known().byField.contains(field))
        return;
    const QString text = labelText(label).trimmed();
    const auto* value = qobject_cast<QLabel*>(field);
    const auto* button = qobject_cast<QAbstractButton*>(field);
    if (text.isEmpty() || (value && value->buddy()) || (button && !button->text().isEmpty()))
        return;
    if (!declared) {
        constexpr qsizetype longestCaption = 60;
        // A label with no colon may be a status or a count, which would make a name that changes.
        const bool fixed = endsInColon(text) ||
                           (text.size() <= longestCaption && !text.endsWith(u'.') &&
                            std::ranges::none_of(text, [](QChar c) { return c.isDigit() || c == u':'; }));
        const bool fits =
            isField(field)
                ? fixed
                : endsInColon(text) && (button || (value && !endsInColon(labelText(value).trimmed())));
        if (!fits || label->text().contains("<a ") || !label->isVisibleTo(label->parentWidget()))
            return;
    }
    known().byField[field] = known().byLabel[label] = {label, field, declared};
}

const QLabel* labelIn(QLayoutItem* item) {
    return item ? qobject_cast<QLabel*>(item->widget()) : nullptr;
}

void pairInLayout(const QLayout* layout) {
    if (const auto* form = qobject_cast<const QFormLayout*>(layout)) {
        for (int row = 0; row < form->rowCount(); ++row)
            pair(labelIn(form->itemAt(row, QFormLayout::LabelRole)),
                 leadOf(form->itemAt(row, QFormLayout::FieldRole)), true);
    }
    for (int index = 0; index < layout->count(); ++index)
        if (QLayoutItem* item = layout->itemAt(index); item && item->layout())
            pairInLayout(item->layout());
    const auto* grid = qobject_cast<const QGridLayout*>(layout);
    for (const bool below : {false, true}) {
        for (int index = 0; index < layout->count(); ++index) {
            const QLabel* label = labelIn(layout->itemAt(index));
            if (known().byLabel.contains(label))
                continue;
            if (label && grid) {
                int row = 0, column = 0, rows = 0, columns = 0;
                grid->getItemPosition(index, &row, &column, &rows, &columns);
                pair(label,
                     leadOf(below ? grid->itemAtPosition(row + rows, column)
                                  : grid->itemAtPosition(row, column + columns)),
                     false);
            } else if (label && !below && !qobject_cast<const QFormLayout*>(layout)) {
                int next = index + 1;
                while (layout->itemAt(next) && layout->itemAt(next)->spacerItem())
                    ++next;
                pair(label, leadOf(layout->itemAt(next)), false);
            }
        }
    }
}

/// With no layout, a label names the nearest control to its right.
void pairByPosition(const QWidget* parent, const QList<QLabel*>& labels) {
    const auto siblings = parent->findChildren<QWidget*>(Qt::FindDirectChildrenOnly);
    for (const QLabel* label : labels) {
        const QPoint middle = label->geometry().center();
        QWidget* nearest = nullptr;
        for (QWidget* other : siblings)
            if (!other->isWindow() && other->x() > middle.x() && other->y() <= middle.y() &&
                other->geometry().bottom() >= middle.y() && (!nearest || other->x() < nearest->x()))
                nearest = other;
        pair(label, nearest, false);
    }
}

void study(const QWidget* widget) {
    const QWidget* parent = widget->isWindow() ? nullptr : widget->parentWidget();
    if (!parent || known().parents.contains(parent))
        return;
    known().parents.insert(parent);
    const auto labels = parent->findChildren<QLabel*>(Qt::FindDirectChildrenOnly);
    for (const QLabel* label : labels)
        if (label->buddy())
            pair(label, leadIn(label->buddy()), true);
    if (parent->layout() && !labels.isEmpty())
        pairInLayout(parent->layout());
    else
        pairByPosition(parent, labels);
}

/// Innermost first, so that the nearest caption wins whichever widget is asked about first.
void studyAround(const QWidget* widget) {
    // Whenever one has been studied, so has everything around it.
    if (known().parents.contains(widget->parentWidget()) && !widget->isWindow())
        return;
    for (; widget && !widget->isWindow(); widget = widget->parentWidget())
        study(widget);
}

} // namespace

QWidget* leadIn(QWidget* widget) {
    QWidgetItem item(widget);
    QWidget* lead = leadOf(&item);
    return lead ? lead : widget;
}

QString labelText(const QLabel* label) {
    const QString text = label->textFormat() == Qt::PlainText ? label->text() : withoutMarkup(label->text());
    return label->buddy() ? withoutMnemonic(text) : text;
}

QString Caption::text() const {
    QString words = label ? labelText(label).trimmed() : QString();
    if (endsInColon(words))
        words.chop(1);
    return words;
}

Caption captionOf(const QWidget* widget) {
    studyAround(widget);
    const Pair found = known().byField.value(widget);
    return found.field == widget ? Caption{found.label, found.declared} : Caption();
}

QWidget* captionedBy(const QLabel* label) {
    studyAround(label);
    const Pair found = known().byLabel.value(label);
    return found.label == label ? found.field : nullptr;
}

void forgetCaptions() {
    known() = {};
}

} // namespace reprise::probe
