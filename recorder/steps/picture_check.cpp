#include "recorder/steps/picture_check.h"

#include "recorder/core/strings.h"
#include "recorder/tree/locate.h"
#include "recorder/tree/screen.h"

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

struct Look {
    QImage image;
    /// In pixels of the image.
    QRegion masked;
};

Look lookAt(const json::object& check) {
    const ElementPtr element = locate(objectAt(check, "target"));
    try {
        element->spot(std::nullopt);
    } catch (const Failure& failure) {
        // It only has to be scrolled into view.
        if (failure.remedy)
            throw;
    }
    Look look{screen::picture(element)};
    if (look.image.isNull())
        throw notActionable(element->describe() + " has no part on screen to take a picture of");
    const qreal scale = look.image.devicePixelRatio();
    for (const auto& mask : arrayAt(check, "mask")) {
        const auto side = [&](std::size_t index) { return mask.at(index).to_number<int>(); };
        const QRectF rect = mask.is_object()
                                ? locate(mask.get_object())->bounds().translated(-look.image.offset())
                                : QRect(side(0), side(1), side(2), side(3));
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
double difference(const Look& look, const QImage& baseline, QImage* marked = nullptr) {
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

QString originOf(const QImage& baseline, const QImage& now) {
    QStringList clauses;
    for (const auto& [key, words] : {std::pair(scaleKey, "at scale "), {platformKey, "on "}})
        if (!baseline.text(key).isEmpty() && baseline.text(key) != now.text(key))
            clauses << ". The stored picture was taken " + QString(words) + baseline.text(key) +
                           ", and this run is " + words + now.text(key);
    return clauses.join(QString());
}

/// Empty if it is alike.
QString whyUnlike(const Look& look, const QImage& baseline, const json::object& check) {
    const QString file = quote(stringAt(check, "baselineFile"), 400);
    if (baseline.isNull())
        return (check.contains("baseline") ? file + " is not a PNG" : "there is no picture " + file) +
               R"(. Store it with --update-pictures, or "update":true)";
    const auto size = [](const QImage& image) {
        return QString("%1 by %2").arg(image.width()).arg(image.height());
    };
    if (baseline.size() != look.image.size())
        return "the picture is " + size(look.image) + " pixels, and " + file + " is " + size(baseline) +
               originOf(baseline, look.image);
    const double percent = difference(look, baseline);
    if (percent <= (check.contains("tolerance") ? check.at("tolerance").to_number<double>() : 0))
        return {};
    return QString::number(percent, 'g', 3) + "% of the pixels differ from " + file +
           originOf(baseline, look.image);
}

QImage baselineOf(const json::object& check) {
    return QImage::fromData(QByteArray::fromBase64(QByteArray::fromStdString(textAt(check, "baseline"))),
                            "PNG")
        .convertToFormat(QImage::Format_RGB32);
}

Failure withPictures(Failure failure, const Look& look, const QImage& baseline, const json::object& check) {
    if (failure.reason != "EXPECTATION")
        return failure;
    failure.more["expected"] = check.at("baselineFile");
    failure.more["actualPng"] = pngOf(look.image);
    if (!baseline.isNull()) {
        QImage marked(look.image.size(), QImage::Format_RGB32);
        difference(look, baseline, &marked);
        failure.more["differencePng"] = pngOf(marked);
    }
    return failure;
}

} // namespace

std::string pngOf(const QImage& image) {
    QBuffer png;
    image.save(&png, "PNG", 80);
    return png.data().toBase64().toStdString();
}

Task<> verifyPicture(Job& job, const json::object& check) {
    const QImage baseline = baselineOf(check);
    Look look;
    auto steadySince = wire::Clock::now();
    const std::function<void()> compare = [&] {
        const QImage previous = std::exchange(look, lookAt(check)).image;
        const QString why = whyUnlike(look, baseline, check);
        if (why.isEmpty())
            return;
        if (!flagAt(check, "update"))
            throw Failure{.reason = "EXPECTATION",
                          .message = why,
                          .final = baseline.isNull() || originOf(baseline, look.image).contains("at scale")};
        if (previous.isNull() || !whyUnlike(look, previous, check).isEmpty())
            steadySince = wire::Clock::now();
        if (wire::Clock::now() - steadySince < steadyFor)
            throw notActionable("the picture keeps changing, so none was stored. Mask what moves");
        json::object stored = objectAt(job.remarks, "newPictures");
        stored[textAt(check, "picture")] = pngOf(look.image);
        job.remarks["newPictures"] = std::move(stored);
    };
    try {
        co_await job.until(compare);
    } catch (const Failure& failure) {
        throw withPictures(failure, look, baseline, check);
    }
}

} // namespace reprise::probe
