#include "recorder/widgets/captions.h"

#include "recorder/runtime/strings.h"
#include "recorder/ui/captions.h"
#include "recorder/widgets/toolkit.h"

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

Captions& known() {
    return widgetToolkit().captions();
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
QWidget* firstControlOf(QLayoutItem* item) {
    QWidget* widget = item ? item->widget() : nullptr;
    if (widget && (isField(widget) || isOneOf<QLabel, QAbstractButton>(widget)))
        return widget;
    if (widget && widget->inherits("QGroupBox"))
        return nullptr;
    const QLayout* layout = widget ? widget->layout() : item ? item->layout() : nullptr;
    for (int index = 0; layout && index < layout->count(); ++index)
        if (QWidget* lead = firstControlOf(layout->itemAt(index)))
            return lead;
    return nullptr;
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
        const bool fits = isField(field) ? captionFits(text, CaptionedKind::Field)
                          : value        ? captionFits(text, CaptionedKind::Value, labelText(value))
                                         : button && captionFits(text, CaptionedKind::Button);
        if (!fits || label->text().contains("<a ") || !label->isVisibleTo(label->parentWidget()))
            return;
    }
    known().byField[field] = known().byLabel[label] = {label, field, declared};
}

const QLabel* labelIn(QLayoutItem* item) {
    return item ? qobject_cast<QLabel*>(item->widget()) : nullptr;
}

/// Each label names the control to its right, or else the one below it.
void pairInGrid(const QGridLayout* grid) {
    using Cell = QPair<int, int>;
    // QGridLayout::itemAtPosition searches all items.
    QHash<Cell, QLayoutItem*> items;
    items.reserve(grid->count());
    std::vector<std::pair<const QLabel*, QRect>> labels;
    for (int index = grid->count() - 1; index >= 0; --index) {
        int row = 0, column = 0, rows = 0, columns = 0;
        grid->getItemPosition(index, &row, &column, &rows, &columns);
        for (int cell = 0; cell < rows * columns; ++cell)
            items[{row + cell / columns, column + cell % columns}] = grid->itemAt(index);
        if (const QLabel* label = labelIn(grid->itemAt(index)))
            labels.emplace_back(label, QRect(column, row, columns, rows));
    }
    std::ranges::reverse(labels);
    for (const auto& [label, cells] : labels)
        pair(label, firstControlOf(items.value({cells.top(), cells.right() + 1})), false);
    for (const auto& [label, cells] : labels)
        pair(label, firstControlOf(items.value({cells.bottom() + 1, cells.left()})), false);
}

/// Each label names the control that follows it.
void pairInSequence(const QLayout* layout) {
    for (int index = 0; index < layout->count(); ++index) {
        const QLabel* label = labelIn(layout->itemAt(index));
        if (!label)
            continue;
        int next = index + 1;
        while (layout->itemAt(next) && layout->itemAt(next)->spacerItem())
            ++next;
        pair(label, firstControlOf(layout->itemAt(next)), false);
    }
}

void pairInLayout(const QLayout* layout) {
    const auto* form = qobject_cast<const QFormLayout*>(layout);
    for (int row = 0; form && row < form->rowCount(); ++row)
        pair(labelIn(form->itemAt(row, QFormLayout::LabelRole)),
             firstControlOf(form->itemAt(row, QFormLayout::FieldRole)), true);
    for (int index = 0; index < layout->count(); ++index)
        if (QLayoutItem* item = layout->itemAt(index); item && item->layout())
            pairInLayout(item->layout());
    if (const auto* grid = qobject_cast<const QGridLayout*>(layout))
        pairInGrid(grid);
    else if (!form)
        pairInSequence(layout);
}

/// With no layout, a label names the nearest control to its right.
void pairByPosition(const QWidget* parent, const QList<QLabel*>& labels) {
    if (labels.isEmpty())
        return;
    // Each label is compared only with the widgets in its band of this many lines of pixels.
    constexpr int bandHeight = 64;
    QHash<int, QList<QWidget*>> bands;
    for (QWidget* child : parent->findChildren<QWidget*>(QString(), Qt::FindDirectChildrenOnly))
        for (int band = child->y() / bandHeight; band <= child->geometry().bottom() / bandHeight; ++band)
            bands[band] << child;
    for (const QLabel* label : labels) {
        const QPoint middle = label->geometry().center();
        QWidget* nearest = nullptr;
        for (QWidget* other : bands.value(middle.y() / bandHeight))
            if (!other->isWindow() && other->x() > middle.x() && other->y() <= middle.y() &&
                other->geometry().bottom() >= middle.y() && (!nearest || other->x() < nearest->x()))
                nearest = other;
        pair(label, nearest, false);
    }
}

void pairSiblings(const QWidget* widget) {
    const QWidget* parent = widget->isWindow() ? nullptr : widget->parentWidget();
    if (!parent || known().parents.contains(parent))
        return;
    known().parents.insert(parent);
    const auto labels = parent->findChildren<QLabel*>(QString(), Qt::FindDirectChildrenOnly);
    for (const QLabel* label : labels)
        if (label->buddy())
            pair(label, firstControlIn(label->buddy()), true);
    if (parent->layout() && !labels.isEmpty())
        pairInLayout(parent->layout());
    else
        pairByPosition(parent, labels);
}

/// Innermost first, so that the nearest caption wins whichever widget is asked about first.
void pairAncestors(const QWidget* widget) {
    // Whenever one has been studied, so has everything around it.
    if (known().parents.contains(widget->parentWidget()) && !widget->isWindow())
        return;
    for (; widget && !widget->isWindow(); widget = widget->parentWidget())
        pairSiblings(widget);
}

} // namespace

QWidget* firstControlIn(QWidget* widget) {
    QWidgetItem item(widget);
    QWidget* lead = firstControlOf(&item);
    return lead ? lead : widget;
}

QString labelText(const QLabel* label) {
    const QString text = label->textFormat() == Qt::PlainText ? label->text() : withoutMarkup(label->text());
    return label->buddy() ? withoutMnemonic(text) : text;
}

QString Caption::text() const {
    return label ? withoutColon(labelText(label).trimmed()) : QString();
}

Caption captionOf(const QWidget* widget) {
    pairAncestors(widget);
    const Captions::Pair found = known().byField.value(widget);
    return found.field == widget ? Caption{found.label, found.declared} : Caption();
}

QWidget* captionedBy(const QLabel* label) {
    pairAncestors(label);
    const Captions::Pair found = known().byLabel.value(label);
    return found.label == label ? found.field : nullptr;
}

} // namespace reprise::probe
