#include "palette/parts/controls.h"

#include "formats/steps/base/sentence.h"

#include <QPainter>
#include <QStyle>

namespace reprise::palette {
namespace {

/// A button whose text wraps.
class Sentence : public QAbstractButton {
public:
    Sentence(const QString& sentence, QString mark) : sentence_(sentence), mark_(std::move(mark)) {
        setAccessibleName(sentence);
        setAttribute(Qt::WA_Hover);
        setCursor(Qt::PointingHandCursor);
        setFocusPolicy(Qt::TabFocus);
        ensurePolished();
        setFixedHeight(
            fontMetrics().boundingRect(0, 0, contentWidth - indent - 6, 0, flags, sentence).height() + 10);
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(hasFocus() ? QPen(theme().text) : Qt::NoPen);
        painter.setBrush(isDown() || underMouse() ? theme().selected : theme().well);
        painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 5, 5);
        painter.setPen(theme().accent);
        painter.drawText(QRect(0, 5, indent, fontMetrics().height()), Qt::AlignCenter, mark_);
        painter.setPen(isEnabled() ? theme().text : theme().quiet);
        painter.drawText(rect().adjusted(indent, 5, -6, -5), flags, sentence_);
    }

private:
    static constexpr int indent = 24;
    static constexpr int flags = Qt::TextWordWrap;
    QString sentence_;
    QString mark_;
};

} // namespace

void setLook(QWidget* widget, const QString& look) {
    if (widget->property("look") == look)
        return;
    widget->setProperty("look", look);
    widget->style()->unpolish(widget);
    widget->style()->polish(widget);
}

int heightOf(const QWidget* widget) {
    const QLayout* layout = widget->layout();
    return layout->hasHeightForWidth() ? layout->totalHeightForWidth(paletteWidth)
                                       : layout->totalSizeHint().height();
}

QString plainTip(const QString& text) {
    return "<qt>" + text.toHtmlEscaped() + "</qt>";
}

QPushButton* addButton(QBoxLayout* row, const QString& text, const QString& tip, Callback action,
                       const char* look) {
    auto* button = new QPushButton(text);
    button->setProperty("look", look);
    button->setToolTip(tip);
    button->setFocusPolicy(Qt::TabFocus);
    button->setCursor(Qt::PointingHandCursor);
    QObject::connect(button, &QPushButton::clicked, button, std::move(action));
    row->addWidget(button);
    return button;
}

QLabel* addLabel(QBoxLayout* column, const char* look, const QString& text) {
    auto* label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setText(text);
    label->setWordWrap(true);
    label->setProperty("look", look);
    column->addWidget(label);
    return label;
}

QHBoxLayout* addRow(QBoxLayout* column) {
    auto* row = new QHBoxLayout;
    row->setSpacing(4);
    column->addLayout(row);
    return row;
}

Choices::Choices(const QString& mark) : mark_(mark) {
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(3);
}

void Choices::offer(const QStringList& sentences, std::function<void(int)> chosen) {
    chosen_ = std::move(chosen);
    setVisible(!sentences.isEmpty());
    if (std::exchange(sentences_, sentences) == sentences)
        return;
    while (const QLayoutItem* item = layout()->takeAt(0)) {
        item->widget()->hide();
        item->widget()->deleteLater();
        delete item;
    }
    for (int index = 0; index < sentences.size(); ++index) {
        auto* button = new Sentence(sentences[index], mark_);
        connect(button, &QAbstractButton::clicked, this, [this, index] { chosen_(index); });
        layout()->addWidget(button);
        button->show();
    }
}

QString claimOf(const std::string& sentence) {
    const QString opening = checkOpening;
    const QString text = toQt(sentence);
    return text.startsWith(opening) ? capitalised(text.mid(opening.size())) : text;
}

QStringList claimsOf(const std::vector<ShownOffer>& offers) {
    QStringList claims;
    for (const ShownOffer& offer : offers)
        claims << claimOf(offer.sentence);
    return claims;
}

} // namespace reprise::palette
