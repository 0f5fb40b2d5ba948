#include "recorder/widgets/views/delegate_text.h"

#include "recorder/platform/qt_symbols.h"
#include "recorder/platform/qt_widgets_versions.h"

#include <QPaintEngine>
#include <QPainter>
#include <QStyledItemDelegate>

namespace reprise::probe {
namespace {

bool isStockDelegate(const QAbstractItemDelegate& delegate) {
    static const auto* const stock = new QStyledItemDelegate;
    return haveSameClass(delegate, *stock);
}

/// Reaches the protected functions that fill in what a cell is painted with.
struct DelegateOptions : QStyledItemDelegate {
    static void fill(const QStyledItemDelegate* delegate, QStyleOptionViewItem* option,
                     const QModelIndex& cell) {
        (delegate->*&DelegateOptions::initStyleOption)(option, cell);
    }
};

/// A surface that keeps the texts that are drawn on it, and nothing else.
class TextCollector final : public QPaintDevice, private QPaintEngine {
public:
    /// Wide enough that no text is elided or wrapped.
    static constexpr int side = 10'000;

    explicit TextCollector(const QWidget* like) : QPaintEngine(AllFeatures), like_(like) {}
    QPaintEngine* paintEngine() const override { return const_cast<TextCollector*>(this); }

    QStringList texts;

private:
    int metric(PaintDeviceMetric which) const override {
        if (which == PdmWidth || which == PdmHeight)
            return side;
        if (which == PdmDpiX || which == PdmDpiY || which == PdmPhysicalDpiX || which == PdmPhysicalDpiY)
            return like_->logicalDpiY();
        if (which == PdmDepth)
            return like_->depth();
        // For any other, QPaintDevice would print a warning in the app's output.
        return which == PdmDevicePixelRatioScaled ? QPaintDevice::metric(which) : 1;
    }

    void drawTextItem(const QPointF& place, const QTextItem& item) override {
        // A change of font or script starts a new item in the same line.
        const bool continues = !texts.isEmpty() && (place - end_).manhattanLength() < 1;
        if (continues)
            texts.back() += item.text();
        else
            texts << item.text();
        end_ = place + QPointF(item.width(), 0);
    }

    bool begin(QPaintDevice* /*device*/) override { return true; }
    bool end() override { return true; }
    Type type() const override { return User; }
    void updateState(const QPaintEngineState& /*state*/) override {}
    void drawPath(const QPainterPath& /*path*/) override {}
    void drawPixmap(const QRectF& /*place*/, const QPixmap& /*pixmap*/, const QRectF& /*part*/) override {}
    void drawTiledPixmap(const QRectF& /*place*/, const QPixmap& /*pixmap*/,
                         const QPointF& /*start*/) override {}
    void drawPolygon(const QPointF* /*points*/, int /*count*/, PolygonDrawMode /*mode*/) override {}
    void drawPolygon(const QPoint* /*points*/, int /*count*/, PolygonDrawMode /*mode*/) override {}

    const QWidget* like_;
    QPointF end_;
};

} // namespace

std::optional<QString> displayedText(const QAbstractItemView* view, const QModelIndex& cell,
                                     const QVariant& value) {
    const auto* delegate = qobject_cast<QStyledItemDelegate*>(delegateFor(view, cell));
    if (!delegate || isStockDelegate(*delegate))
        return std::nullopt;
    QStyleOptionViewItem option = ViewOptions::of(view);
    DelegateOptions::fill(delegate, &option, cell);
    // A delegate that paints the text itself clears it here.
    QString text =
        option.text.isEmpty() && value.isValid() ? delegate->displayText(value, option.locale) : option.text;
    return text.isEmpty() ? std::nullopt : std::optional(text.replace(QChar::LineSeparator, u'\n'));
}

QStringList paintedTexts(const QAbstractItemView* view, const QModelIndex& cell) {
    const QAbstractItemDelegate* delegate = delegateFor(view, cell);
    if (!delegate || isStockDelegate(*delegate) || view->indexWidget(cell))
        return {};
    QStyleOptionViewItem option = ViewOptions::of(view);
    option.rect = QRect(0, 0, TextCollector::side,
                        std::max(view->visualRect(cell).height(), view->fontMetrics().height()));
    TextCollector collector(view);
    QPainter painter(&collector);
    delegate->paint(&painter, option, cell);
    painter.end();
    for (QString& text : collector.texts)
        text = text.trimmed();
    collector.texts.removeAll(QString());
    // A style may draw a text twice, for its shadow.
    collector.texts.removeDuplicates();
    return collector.texts;
}

} // namespace reprise::probe
