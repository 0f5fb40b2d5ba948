#pragma once

#include "formats/json.h"
#include "palette/theme.h"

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

using Action = std::function<void()>;

/// `look` is "flat", "plain", "primary" or "icon".
QPushButton* addButton(QBoxLayout* row, const QString& text, const QString& tip, Action action,
                       const char* look = "plain");
QPushButton* addIconButton(QBoxLayout* row, Glyph glyph, const QString& name, const QString& tip,
                           Action action);
/// `look` is "title", "quiet" or "text".
QLabel* addLabel(QBoxLayout* column, const char* look, const QString& text = {});
QHBoxLayout* addRow(QBoxLayout* column);
void setLook(QWidget* widget, const QString& look);
/// What the widget needs at the palette's width.
int heightOf(const QWidget* widget);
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

/// The sentences of checks on offer, without the "Check that" that all of them start with.
QStringList claimsOf(const json::array& offers);

/// A rectangle that the probe gave in device pixels.
QRect fromDevice(const json::array& rect);
json::array toDevice(const QRect& rect);

} // namespace reprise::palette
