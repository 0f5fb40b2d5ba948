#include "palette/parts/rows.h"

#include "palette/parts/controls.h"

#include <QPainter>
#include <QStyledItemDelegate>

namespace reprise::palette {
namespace {

constexpr int gutter = 34;
constexpr int authorWidth = 58;
constexpr int padding = 4;

class RowPainter : public QStyledItemDelegate {
public:
    explicit RowPainter(Rows* list) : QStyledItemDelegate(list), list_(list) {}

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        const Row& row = list_->rowAt(index.row());
        return {100, heightOf(option.font, row, row.sentence) + heightOf(option.font, row, row.remark) +
                         2 * padding};
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override {
        const Row& row = list_->rowAt(index.row());
        const Theme& colours = theme();
        const QRect rect = option.rect;
        const int line = option.fontMetrics.height();
        painter->save();
        if (option.state.testFlag(QStyle::State_Selected) || row.mark == Row::Current)
            painter->fillRect(rect, row.mark == Row::Current ? colours.hover : colours.selected);
        if (row.grouped)
            painter->fillRect(rect.left() + 2, rect.top(), 2, rect.height(), colours.accent);
        painter->setFont(option.font);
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
                   heightOf(option.font, row, row.sentence));
        painter->setFont(fontOf(option.font, row));
        painter->setPen(colours.text);
        painter->drawText(text, Qt::TextWordWrap, row.sentence);
        text.translate(0, text.height());
        text.setBottom(rect.bottom());
        painter->setFont(option.font);
        painter->setPen(row.mark == Row::Failed ? colours.bad : colours.quiet);
        painter->drawText(text, Qt::TextWordWrap, row.remark);
        painter->restore();
    }

private:
    static int indentOf(const Row& row) {
        return row.kind == Row::Check                             ? gutter + 18
               : row.kind == Row::Heading || row.number.isEmpty() ? 10
                                                                  : gutter;
    }
    static int widthOf(const Row& row) {
        return contentWidth - 12 - indentOf(row) - (row.kind == Row::Step ? authorWidth : 20);
    }
    static QFont fontOf(QFont font, const Row& row) {
        font.setBold(row.kind == Row::Heading);
        return font;
    }
    static int heightOf(const QFont& font, const Row& row, const QString& text) {
        return text.isEmpty() ? 0
                              : QFontMetrics(fontOf(font, row))
                                    .boundingRect(0, 0, widthOf(row), 0, Qt::TextWordWrap, text)
                                    .height();
    }

    Rows* list_;
};

} // namespace

Rows::Rows(const QString& name, QString whenEmpty) : whenEmpty_(std::move(whenEmpty)) {
    setAccessibleName(name);
    setItemDelegate(new RowPainter(this));
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setVerticalScrollMode(ScrollPerPixel);
    setFixedHeight(280);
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
        if (row.mark == Row::Current || row.mark == Row::Failed ||
            (entry->isSelected() && !toSelect.isEmpty()))
            notable = entry;
        if (entry->isSelected() && !toSelect.isEmpty())
            setCurrentItem(entry, QItemSelectionModel::NoUpdate);
    }
    doItemsLayout();
    if (notable)
        scrollToItem(notable);
    else if (grew && before.empty() && !whenEmpty_.isEmpty())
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
