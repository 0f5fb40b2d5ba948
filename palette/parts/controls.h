#pragma once

#include "engine/host/palette_port.h"
#include "palette/parts/theme.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>

#include <functional>

/// The small widgets that the palette is made of. All of them show text as text, never as markup.
namespace reprise::palette {

constexpr int paletteWidth = 384;
constexpr int barHeight = 66;
constexpr int margin = 10;
constexpr int contentWidth = paletteWidth - 2 * margin - 2;

using Callback = std::function<void()>;

inline QString capitalised(const QString& text) {
    return text.left(1).toUpper() + text.mid(1);
}

inline QString tipWithKeys(const QString& tip, const QString& keys) {
    return tip + " (" + keys + ")";
}

inline QString toQt(const std::string& text) {
    return QString::fromStdString(text);
}

/// `look` is "flat", "plain", "primary", "link", "tool" or "segment".
QPushButton* addButton(QBoxLayout* row, const QString& text, const QString& tip, Callback action,
                       const char* look = "plain");
/// `look` is "title", "quiet", "text" or "warning".
QLabel* addLabel(QBoxLayout* column, const char* look, const QString& text = {});
QHBoxLayout* addRow(QBoxLayout* column);
void setLook(QWidget* widget, const QString& look);
/// What the widget needs at the palette's width.
int heightOf(const QWidget* widget);
/// A tooltip that wraps, and shows the text as it is.
QString plainTip(const QString& text);

/// A column of sentences that can be clicked.
class Choices : public QWidget {
public:
    explicit Choices(const QString& mark);
    void offer(const QStringList& sentences, std::function<void(int)> chosen);

private:
    QString mark_;
    QStringList sentences_;
    std::function<void(int)> chosen_;
};

/// A check's sentence without the "Check that" that it starts with.
QString claimOf(const std::string& sentence);
QStringList claimsOf(const std::vector<ShownOffer>& offers);

} // namespace reprise::palette
