#include "recorder/steps/picture_check.h"

#include "formats/base/overloaded.h"
#include "recorder/runtime/strings.h"
#include "recorder/ui/locate.h"
#include "recorder/ui/screen.h"

#include <QBuffer>
#include <QGuiApplication>
#include <QPainter>

namespace reprise::probe {
namespace {

using namespace std::chrono_literals;

// Rounding in a gradient differs by this much between processors.
constexpr int colourNoise = 2;
constexpr auto steadyFor = 200ms;
constexpr const char* scaleKey = "Reprise scale";
constexpr const char* platformKey = "Reprise platform";

struct MaskedPicture {
    QImage image;
    /// In pixels of the image.
    QRegion masked;
};

MaskedPicture takePicture(const Target& target, const std::vector<PictureMask>& masks) {
    const ElementPtr element = locate(target);
    try {
        element->requireClickable();
    } catch (const Failure& failure) {
        // It only has to be scrolled into view.
        if (failure.remedy)
            throw;
    }
    MaskedPicture look{screen::picture(element)};
    if (look.image.isNull())
        throw notActionable(element->describe() + " has no part on screen to take a picture of");
    const qreal scale = look.image.devicePixelRatio();
    const Overloaded areaOf{
        [&](const Target& masked) { return locate(masked)->bounds().translated(-look.image.offset()); },
        [](const Rect& area) { return QRect(area.x, area.y, area.width, area.height); }};
    for (const auto& mask : masks) {
        const QRectF rect = std::visit(areaOf, mask);
        look.masked += QRectF(rect.topLeft() * scale, rect.size() * scale).toAlignedRect();
    }
    if (QRegion(look.image.rect()).subtracted(look.masked).isEmpty())
        throw refused("the masks cover all of " + element->describe() + ", so this check could never fail");
    look.image.setOffset({});
    look.image.setText(scaleKey, QString::number(scale));
    look.image.setText(platformKey,
                       QGuiApplication::platformName() + ", Qt " + QString(qVersion()).section(u'.', 0, 1));
    return look;
}

/// The percentage of unmasked pixels that differ. `marked` shows them in red on a faded picture.
double difference(const MaskedPicture& look, const QImage& baseline, QImage* marked = nullptr) {
    QImage ignored(look.image.size(), QImage::Format_Grayscale8);
    ignored.fill(0);
    for (const QRect& rect : look.masked& ignored.rect())
        for (int y = rect.top(); y <= rect.bottom(); ++y)
            std::fill_n(ignored.scanLine(y) + rect.left(), rect.width(), 1);
    qint64 compared = 0;
    qint64 differing = 0;
    for (int y = 0; y < ignored.height(); ++y) {
        for (int x = 0; x < ignored.width(); ++x) {
            const QRgb now = reinterpret_cast<const QRgb*>(look.image.constScanLine(y))[x];
            const QRgb then =
                baseline.valid(x, y) ? reinterpret_cast<const QRgb*>(baseline.constScanLine(y))[x] : ~now;
            const bool counts = ignored.constScanLine(y)[x] == 0;
            const bool differs =
                counts && std::max({std::abs(qRed(now) - qRed(then)), std::abs(qGreen(now) - qGreen(then)),
                                    std::abs(qBlue(now) - qBlue(then))}) > colourNoise;
            compared += counts;
            differing += differs;
            if (const int faded = 190 + qGray(now) / 4; marked)
                marked->setPixel(x, y,
                                 differs  ? qRgb(230, 0, 40)
                                 : counts ? qRgb(faded, faded, faded)
                                          : qRgb(190, 210, 250));
        }
    }
    return 100.0 * static_cast<double>(differing) / static_cast<double>(compared);
}

/// A stored picture that does not say is taken to agree.
bool differsIn(const char* key, const QImage& baseline, const QImage& now) {
    return !baseline.text(key).isEmpty() && baseline.text(key) != now.text(key);
}

QString originOf(const QImage& baseline, const QImage& now) {
    QStringList clauses;
    for (const auto& [key, words] : {std::pair(scaleKey, "at scale "), {platformKey, "on "}})
        if (differsIn(key, baseline, now))
            clauses << ". The stored picture was taken " + QString(words) + baseline.text(key) +
                           ", and this run is " + words + now.text(key);
    return clauses.join(QString());
}

/// Empty if it is alike.
QString whyUnlike(const MaskedPicture& look, const QImage& baseline, const Check& check,
                  const wire::Baseline& stored) {
    const QString file = quote(toQt(stored.file), 400);
    if (baseline.isNull())
        return (stored.png ? file + " is not a PNG" : "there is no picture " + file) +
               R"(. Store it with --update-pictures, or "update":true)";
    const auto size = [](const QImage& image) {
        return QString("%1 by %2").arg(image.width()).arg(image.height());
    };
    if (baseline.size() != look.image.size())
        return "the picture is " + size(look.image) + " pixels, and " + file + " is " + size(baseline) +
               originOf(baseline, look.image);
    const double percent = difference(look, baseline);
    if (percent <= check.tolerance.value_or(0))
        return {};
    return QString::number(percent, 'g', 3) + "% of the pixels differ from " + file +
           originOf(baseline, look.image);
}

QImage baselineOf(const wire::Baseline& stored) {
    return QImage::fromData(QByteArray::fromBase64(QByteArray::fromStdString(stored.png.value_or(""))), "PNG")
        .convertToFormat(QImage::Format_RGB32);
}

Failure withPictures(Failure failure, const MaskedPicture& look, const QImage& baseline,
                     const std::string& file) {
    if (failure.reason != Reason::Expectation)
        return failure;
    failure.expected = file;
    failure.pictures.actual = pngOf(look.image);
    if (!baseline.isNull()) {
        QImage marked(look.image.size(), QImage::Format_RGB32);
        difference(look, baseline, &marked);
        failure.pictures.difference = pngOf(marked);
    }
    return failure;
}

} // namespace

std::string pngOf(const QImage& image) {
    QBuffer png;
    image.save(&png, "PNG", 80);
    return png.data().toBase64().toStdString();
}

Task<> verifyPicture(Job& job, const Check& check, const Target& target, const wire::Baseline& stored) {
    const QImage baseline = baselineOf(stored);
    MaskedPicture look;
    auto steadySince = wire::Clock::now();
    const std::function<void()> compare = [&] {
        const QImage previous = std::exchange(look, takePicture(target, check.mask)).image;
        const QString why = whyUnlike(look, baseline, check, stored);
        if (why.isEmpty())
            return;
        if (!check.update.value_or(false))
            throw Failure{.reason = Reason::Expectation,
                          .message = why,
                          .final = baseline.isNull() || differsIn(scaleKey, baseline, look.image)};
        if (previous.isNull() || !whyUnlike(look, previous, check, stored).isEmpty())
            steadySince = wire::Clock::now();
        if (wire::Clock::now() - steadySince < steadyFor)
            throw notActionable("the picture keeps changing, so none was stored. Mask what moves");
        job.response.pictures.toStore[check.picture.value_or("")] = pngOf(look.image);
    };
    try {
        co_await job.until(compare);
    } catch (const Failure& failure) {
        throw withPictures(failure, look, baseline, stored.file);
    }
}

} // namespace reprise::probe
