#include "palette/parts/theme.h"

#include <QApplication>
#include <QIconEngine>
#include <QPainter>
#include <QPainterPath>
#include <QPalette>

namespace reprise::palette {
namespace {

bool darkNow = false;

/// On a 16 by 16 grid. Returns whether it is filled.
bool trace(Glyph glyph, QPainterPath& path) {
    const auto lines = [&](std::initializer_list<QPolygonF> strokes) {
        for (const auto& stroke : strokes)
            path.addPolygon(stroke);
        return false;
    };
    using P = QList<QPointF>;
    switch (glyph) {
    case Glyph::Record:
        path.addEllipse(QPointF(8, 8), 4.5, 4.5);
        return true;
    case Glyph::Play:
        return !lines({P{{5, 3.5}, {12, 8}, {5, 12.5}, {5, 3.5}}});
    case Glyph::Check:
        path.addRoundedRect(2, 2, 12, 12, 3, 3);
        return lines({P{{5, 8.2}, {7.2, 10.4}, {11, 5.8}}});
    case Glyph::Done:
        return lines({P{{3, 8.5}, {6.5, 12}, {13, 4.5}}});
    case Glyph::Back:
        return lines({P{{10, 3.5}, {5.5, 8}, {10, 12.5}}});
    case Glyph::Target:
        path.addEllipse(QPointF(8, 8), 4.3, 4.3);
        return lines(
            {P{{8, 1.5}, {8, 5}}, P{{8, 11}, {8, 14.5}}, P{{1.5, 8}, {5, 8}}, P{{11, 8}, {14.5, 8}}});
    case Glyph::Warning:
        return lines(
            {P{{8, 1.8}, {14.8, 14}, {1.2, 14}, {8, 1.8}}, P{{8, 6.3}, {8, 9.5}}, P{{8, 11.7}, {8, 11.8}}});
    }
    return false;
}

class GlyphEngine : public QIconEngine {
public:
    GlyphEngine(Glyph glyph, QColor Theme::*colour) : glyph_(glyph), colour_(colour) {}

    QIconEngine* clone() const override { return new GlyphEngine(glyph_, colour_); }

    void paint(QPainter* painter, const QRect& rect, QIcon::Mode mode, QIcon::State /*state*/) override {
        QColor colour = mode == QIcon::Disabled ? theme().quiet : theme().*colour_;
        colour.setAlphaF(mode == QIcon::Disabled ? 0.45F : 1);
        QPainterPath path;
        const bool filled = trace(glyph_, path);
        painter->save();
        painter->setRenderHint(QPainter::Antialiasing);
        painter->translate(rect.topLeft());
        painter->scale(rect.width() / 16.0, rect.height() / 16.0);
        painter->setPen(QPen(colour, 1.4, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
        painter->setBrush(filled ? QBrush(colour) : Qt::NoBrush);
        painter->drawPath(path);
        painter->restore();
    }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State state) override {
        QPixmap pixmap(size);
        pixmap.fill(Qt::transparent);
        QPainter painter(&pixmap);
        paint(&painter, pixmap.rect(), mode, state);
        return pixmap;
    }

private:
    Glyph glyph_;
    QColor Theme::*colour_;
};

constexpr const char* sheet = R"(
    * { color: @text; font-size: 9pt; }
    #card { background: @card; border: 1px solid @line; }
    #panel { border-top: 1px solid @line; }
    QToolTip { background: @card; color: @text; border: 1px solid @line; padding: 4px; }
    QPushButton { background: transparent; border: 1px solid transparent; border-radius: 5px; padding: 5px 8px; outline: none; }
    QPushButton[look="plain"] { border-color: @line; }
    QPushButton[look="flat"] { padding: 5px; }
    QPushButton[look="tool"] { border-color: @line; padding: 4px 0; }
    QPushButton[look="segment"] { border-radius: 4px; padding: 3px 5px; }
    #speed { background: @well; border: 1px solid @line; border-radius: 6px; }
    QPushButton[look="link"] { color: @accent; padding: 0 4px; border: none; }
    QPushButton:hover { background: @hover; }
    QPushButton:checked, QPushButton:pressed { background: @selected; }
    QPushButton[look="segment"]:checked { background: @accent; color: @onAccent; }
    QPushButton[look="primary"] { background: @accent; color: @onAccent; font-weight: 600; }
    QPushButton:focus { border-color: @text; }
    QPushButton:disabled { color: @quiet; }
    QPushButton[look="primary"]:disabled { background: @hover; }
    QPushButton[look="tool"]:disabled, QPushButton[look="plain"]:disabled { border-color: @hover; }
    #record:checked { color: @recording; font-weight: 600; background: @well; }
    QLabel[look="quiet"] { color: @quiet; }
    QLabel[look="title"] { font-weight: 600; }
    QLabel[look="warning"] { color: @warning; }
    #verdict { font-size: 12pt; font-weight: 600; }
    #verdict[look="good"] { color: @good; }
    #verdict[look="error"] { color: @bad; }
    #picture { background: @well; border: 1px solid @line; }
    QScrollArea, #findings { background: @card; border: none; }
    QProgressBar { background: @hover; border: none; max-height: 4px; }
    QProgressBar::chunk { background: @accent; }
    #notice { background: @well; border-left: 3px solid @accent; padding: 6px 8px; }
    #notice[look="good"] { border-color: @good; }
    #notice[look="error"] { border-color: @bad; }
    QLineEdit, QPlainTextEdit { background: @well; border: 1px solid @line; border-radius: 5px; padding: 5px;
                selection-background-color: @accent; selection-color: @onAccent; }
    QLineEdit:focus, QPlainTextEdit:focus { border-color: @accent; }
    QListWidget { background: @well; border: 1px solid @line; outline: none; }
    QListWidget:focus { border-color: @accent; }
    QScrollBar:vertical { background: @well; width: 8px; }
    QScrollBar::handle:vertical { background: @line; border-radius: 4px; min-height: 24px; }
    QScrollBar::add-line, QScrollBar::sub-line { height: 0; }
    QScrollBar::add-page, QScrollBar::sub-page { background: none; }
)";

} // namespace

const Theme& theme() {
    static const Theme light{0xffffff, 0xf5f6f8, 0xeceef2, 0xc9ced6, 0x1c2128, 0x69727e, 0x2563eb,
                             0xffffff, 0xdbe6fd, 0xd92d20, 0x15803d, 0xd92d20, 0xa35200};
    static const Theme dark{0x23272e, 0x1a1d23, 0x31363f, 0x474e59, 0xe8eaed, 0x98a1ad, 0x6ea2ff,
                            0x10141a, 0x2c4068, 0xff6b61, 0x4ac776, 0xff6b61, 0xf5b04d};
    return darkNow ? dark : light;
}

bool isDark() {
    return darkNow;
}

void setDark(bool dark) {
    if (std::exchange(darkNow, dark) == dark && !qApp->styleSheet().isEmpty())
        return;
    const Theme& now = theme();
    QString text = sheet;
    for (const auto& [name, colour] : {std::pair("@card", now.card),
                                       {"@well", now.well},
                                       {"@hover", now.hover},
                                       {"@line", now.line},
                                       {"@text", now.text},
                                       {"@quiet", now.quiet},
                                       {"@accent", now.accent},
                                       {"@onAccent", now.onAccent},
                                       {"@selected", now.selected},
                                       {"@recording", now.recording},
                                       {"@good", now.good},
                                       {"@bad", now.bad},
                                       {"@warning", now.warning}})
        text.replace(name, colour.name());
    QPalette colours = QApplication::palette();
    colours.setColor(QPalette::PlaceholderText, now.quiet);
    QApplication::setPalette(colours);
    qApp->setStyleSheet(text);
}

QIcon icon(Glyph glyph, QColor Theme::*colour) {
    return QIcon(new GlyphEngine(glyph, colour));
}

} // namespace reprise::palette
