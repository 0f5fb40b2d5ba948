#include "palette/parts/rows.h"

#include "palette/parts/controls.h"

#include <QPainter>
#include <QStyledItemDelegate>

namespace reprise::palette {
namespace {

constexpr int gutter = 34;
constexpr int authorWidth = 58;
constexpr int padding = 4;
constexpr int markerHeight = 20;

class RowPainter : public QStyledItemDelegate {
public:
    explicit RowPainter(Rows* list) : QStyledItemDelegate(list), list_(list) {}

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        const Row& row = list_->rowAt(index.row());
        const int remark = heightOf(option.font, row.remark, remarkWidthOf(row));
        return {100, heightOf(fontOf(option.font, row), row.sentence, widthOf(row)) + remark + 2 * padding +
                         (row.followsNewSteps ? markerHeight : 0)};
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override {
        const Row& row = list_->rowAt(index.row());
        const Theme& colours = theme();
        const QRect rect = option.rect.adjusted(0, row.followsNewSteps ? markerHeight : 0, 0, 0);
        const QColor tone = row.tone == Row::Blocking ? colours.bad : colours.warning;
        const int line = option.fontMetrics.height();
        painter->save();
        painter->setFont(option.font);
        if (row.followsNewSteps)
            paintMarker(*painter, {option.rect.topLeft(), QSize(rect.width(), markerHeight)});
        if (row.tone != Row::Plain)
            painter->fillRect(rect, QColor(tone.red(), tone.green(), tone.blue(), 30));
        if (option.state.testFlag(QStyle::State_Selected) || row.mark == Row::Current)
            painter->fillRect(rect, row.mark == Row::Current ? colours.hover : colours.selected);
        if (row.grouped)
            painter->fillRect(rect.left() + 2, rect.top(), 2, rect.height(), colours.accent);
        painter->setPen(colours.quiet);
        const QRect side(rect.left(), rect.top() + padding, gutter - 8, line);
        if (row.kind == Row::Check)
            icon(Glyph::Check, &Theme::quiet)
                .paint(painter, QRect(rect.left() + gutter, side.top() + 1, line - 2, line - 2));
        else
            painter->drawText(side, Qt::AlignRight, row.number);
        painter->setPen(row.author == Actor::Agent ? colours.accent : colours.quiet);
        if (row.author)
            painter->drawText(QRect(rect.right() - authorWidth, side.top(), authorWidth - 18, line),
                              Qt::AlignRight,
                              row.author == Actor::Person ? "you" : toQt(nameOf(*row.author)));
        const QRect corner(rect.right() - 16, side.top() + 1, line - 2, line - 2);
        if (row.mark == Row::Failed) {
            painter->setPen(colours.bad);
            painter->drawText(corner, Qt::AlignCenter, "✕");
        } else if (row.mark != Row::None) {
            (row.mark == Row::Passed ? icon(Glyph::Done, &Theme::good) : icon(Glyph::Play, &Theme::accent))
                .paint(painter, corner);
        }
        QRect text(rect.left() + indentOf(row), side.top(), widthOf(row),
                   heightOf(fontOf(option.font, row), row.sentence, widthOf(row)));
        painter->setFont(fontOf(option.font, row));
        painter->setPen(colours.text);
        painter->drawText(text, Qt::TextWordWrap, row.sentence);
        text.translate(0, text.height());
        text.setBottom(rect.bottom());
        text.setWidth(remarkWidthOf(row));
        if (row.tone != Row::Plain)
            icon(Glyph::Warning, row.tone == Row::Blocking ? &Theme::bad : &Theme::warning)
                .paint(painter, QRect(text.left() - line - 6, text.top() + 1, line - 1, line - 1));
        painter->setFont(option.font);
        painter->setPen(row.mark == Row::Failed  ? colours.bad
                        : row.tone == Row::Plain ? colours.quiet
                                                 : tone);
        painter->drawText(text, Qt::TextWordWrap, row.remark);
        painter->restore();
    }

private:
    static void paintMarker(QPainter& painter, const QRect& rect) {
        const QString text = "New steps go here";
        const int lineStart = rect.left() + gutter + painter.fontMetrics().horizontalAdvance(text) + 8;
        painter.setPen(theme().recording);
        painter.drawText(rect.adjusted(gutter, 0, 0, 0), Qt::AlignVCenter, text);
        painter.drawLine(lineStart, rect.center().y() + 1, rect.right() - 8, rect.center().y() + 1);
        icon(Glyph::Record, &Theme::recording)
            .paint(&painter, QRect(rect.left() + 14, rect.top() + 3, 14, 14));
    }
    static int remarkWidthOf(const Row& row) { return contentWidth - 18 - indentOf(row); }
    static int indentOf(const Row& row) {
        return row.kind == Row::Check                             ? gutter + 18
               : row.kind == Row::Heading || row.number.isEmpty() ? 10
                                                                  : gutter;
    }
    static int widthOf(const Row& row) {
        return contentWidth - 12 - indentOf(row) - (row.author ? authorWidth : 20);
    }
    static QFont fontOf(QFont font, const Row& row) {
        font.setBold(row.kind == Row::Heading);
        return font;
    }
    static int heightOf(const QFont& font, const QString& text, int width) {
        return text.isEmpty()
                   ? 0
                   : QFontMetrics(font).boundingRect(0, 0, width, 0, Qt::TextWordWrap, text).height();
    }

    Rows* list_;
};

} // namespace

Rows::Rows(const QString& name, QString whenEmpty)
    : whenEmpty_(std::move(whenEmpty)), followsItsEnd_(!whenEmpty_.isEmpty()) {
    setAccessibleName(name);
    setItemDelegate(new RowPainter(this));
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setVerticalScrollMode(ScrollPerPixel);
    setFixedHeight(250);
}

void Rows::showFromTop(const QString& whenEmpty) {
    whenEmpty_ = whenEmpty;
    followsItsEnd_ = false;
    viewport()->update();
}

std::vector<Row> Rows::chosen() const {
    std::vector<Row> rows;
    for (int index = 0; index < count(); ++index)
        if (item(index)->isSelected())
            rows.push_back(rowAt(index));
    return rows;
}

void Rows::present(std::vector<Row> rows) {
    if (rows == rows_)
        return;
    const std::vector<Row> before = chosen();
    const bool grew = rows.size() > rows_.size();
    const QString toSelect = std::exchange(toSelect_, {});
    const QSignalBlocker quiet(this);
    while (count() > std::ssize(rows))
        delete takeItem(count() - 1);
    rows_ = std::move(rows);
    QListWidgetItem* notable = nullptr;
    for (int index = 0; index < std::ssize(rows_); ++index) {
        const Row& row = rowAt(index);
        QListWidgetItem* entry = index < count() ? item(index) : new QListWidgetItem(this);
        entry->setText(row.sentence);
        const auto isSame = [&](const Row& old) {
            return old.number == row.number && old.sentence == row.sentence;
        };
        entry->setSelected(toSelect.isEmpty() ? std::ranges::any_of(before, isSame)
                                              : row.kind == Row::Step && row.number == toSelect);
        if (row.mark == Row::Current || (row.mark == Row::Failed && followsItsEnd_) || row.followsNewSteps ||
            (entry->isSelected() && !toSelect.isEmpty()))
            notable = entry;
        if (entry->isSelected() && !toSelect.isEmpty())
            setCurrentItem(entry, QItemSelectionModel::NoUpdate);
    }
    doItemsLayout();
    if (notable)
        scrollToItem(notable);
    else if (grew && before.empty() && followsItsEnd_)
        scrollToBottom();
}

void Rows::paintEvent(QPaintEvent* event) {
    QListWidget::paintEvent(event);
    if (count() > 0)
        return;
    QPainter painter(viewport());
    painter.setPen(theme().quiet);
    painter.drawText(viewport()->rect().adjusted(24, 0, -24, 0), Qt::AlignCenter | Qt::TextWordWrap,
                     whenEmpty_);
}

} // namespace reprise::palette
