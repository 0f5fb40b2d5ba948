#include "recorder/ui/property_values.h"

#include "recorder/platform/qt_versions.h"

#include <QBrush>
#include <QCursor>
#include <QDataStream>
#include <QFont>
#include <QIODevice>
#include <QIcon>
#include <QKeySequence>
#include <QLocale>
#include <QMetaEnum>
#include <QPalette>
#include <cmath>

namespace reprise::probe {
namespace {

QString colourName(const QColor& colour) {
    return colour.isValid() ? colour.name(colour.alpha() == 255 ? QColor::HexRgb : QColor::HexArgb)
                            : QString();
}

QString fontName(const QFont& font) {
    QStringList words{font.family(), font.pixelSize() > 0 ? QString("%1px").arg(font.pixelSize())
                                                          : QString("%1pt").arg(font.pointSizeF())};
    for (const auto& [isSet, word] : {std::pair(font.bold(), "bold"),
                                      {font.italic(), "italic"},
                                      {font.underline(), "underline"},
                                      {font.strikeOut(), "strikeOut"}})
        if (isSet)
            words << word;
    return words.join(", ");
}

/// QIcon does not tell which file it was made from, but its serialized form starts with that.
QString iconFile(const QIcon& icon) {
    QByteArray bytes;
    QDataStream writing(&bytes, QIODevice::WriteOnly);
    writing << icon;
    QDataStream stream(bytes);
    QString engine;
    stream >> engine;
    QString file;
    int count = 0;
    if (engine == "QPixmapIconEngine") {
        QPixmap first;
        stream >> count >> first >> file;
    } else if (engine == "svg") {
        int mode = 0;
        stream >> count >> mode >> file;
    }
    return count > 0 ? file : QString();
}

QString iconName(const QIcon& icon) {
    if (!icon.name().isEmpty() || icon.isNull())
        return icon.name();
    const QString file = iconFile(icon);
    return file.isEmpty() ? "unnamed" : file;
}

QString sizeText(QSizeF size) {
    return QString::number(size.width(), 'g', 10) + u'x' + QString::number(size.height(), 'g', 10);
}

QString pointText(QPointF point) {
    return QString::number(point.x(), 'g', 10) + u',' + QString::number(point.y(), 'g', 10);
}

std::optional<QString> readableText(const QVariant& value) {
    switch (value.userType()) {
    case QMetaType::QColor:
        return colourName(value.value<QColor>());
    case QMetaType::QBrush:
        return value.value<QBrush>().style() == Qt::NoBrush ? QString()
                                                            : colourName(value.value<QBrush>().color());
    case QMetaType::QFont:
        return fontName(value.value<QFont>());
    case QMetaType::QIcon:
        return iconName(value.value<QIcon>());
    case QMetaType::QPixmap:
        return value.value<QPixmap>().isNull() ? QString()
                                               : sizeText(deviceIndependentSizeOf(value.value<QPixmap>()));
    case QMetaType::QCursor:
        return QMetaEnum::fromType<Qt::CursorShape>().valueToKey(value.value<QCursor>().shape());
    case QMetaType::QKeySequence:
        return value.value<QKeySequence>().toString();
    case QMetaType::QLocale:
        return value.toLocale().name();
    case QMetaType::QStringList:
        return value.toStringList().join(", ");
    case QMetaType::QSize:
    case QMetaType::QSizeF:
        return sizeText(value.toSizeF());
    case QMetaType::QPoint:
    case QMetaType::QPointF:
        return pointText(value.toPointF());
    case QMetaType::QRect:
    case QMetaType::QRectF:
        return pointText(value.toRectF().topLeft()) + u' ' + sizeText(value.toRectF().size());
    case QMetaType::QString:
    case QMetaType::QChar:
    case QMetaType::QByteArray:
    case QMetaType::QUrl:
    case QMetaType::QDate:
    case QMetaType::QTime:
    case QMetaType::QDateTime:
        return value.toString();
    default:
        return std::nullopt;
    }
}

QVariantMap partsOfPalette(const QPalette& palette) {
    QVariantMap parts;
    const QMetaEnum roles = QMetaEnum::fromType<QPalette::ColorRole>();
    for (int role = 0; role < QPalette::NColorRoles; ++role) {
        const QString name = roles.valueToKey(role);
        parts[name.left(1).toLower() + name.mid(1)] = palette.color(static_cast<QPalette::ColorRole>(role));
    }
    return parts;
}

} // namespace

std::optional<ParameterValue> readableValue(const QVariant& value) {
    switch (value.userType()) {
    case QMetaType::Bool:
        return value.toBool();
    case QMetaType::Short:
    case QMetaType::UShort:
    case QMetaType::Int:
    case QMetaType::UInt:
    case QMetaType::Long:
    case QMetaType::ULong:
    case QMetaType::LongLong:
    case QMetaType::ULongLong:
        return std::int64_t{value.toLongLong()};
    case QMetaType::Float:
    case QMetaType::Double:
        // JSON has no infinity. Ten digits hide the noise of arithmetic, and six that of a float.
        if (const QString digits =
                QString::number(value.toDouble(), 'g', value.userType() == QMetaType::Float ? 6 : 10);
            std::isfinite(value.toDouble()))
            return digits.toDouble();
        return value.toString().toStdString();
    default:
        const std::optional<QString> text = readableText(value);
        return text ? std::optional<ParameterValue>(text->toStdString()) : std::nullopt;
    }
}

QVariantMap partsOfValue(const QVariant& value) {
    switch (value.userType()) {
    case QMetaType::QFont: {
        const auto font = value.value<QFont>();
        return {{"family", font.family()},       {"pointSize", font.pointSizeF()},
                {"pixelSize", font.pixelSize()}, {"weight", static_cast<int>(font.weight())},
                {"bold", font.bold()},           {"italic", font.italic()},
                {"underline", font.underline()}, {"strikeOut", font.strikeOut()}};
    }
    case QMetaType::QPalette:
        return partsOfPalette(value.value<QPalette>());
    case QMetaType::QSize:
    case QMetaType::QSizeF:
        return {{"width", value.toSizeF().width()}, {"height", value.toSizeF().height()}};
    default:
        return {};
    }
}

} // namespace reprise::probe
