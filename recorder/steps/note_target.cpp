#include "recorder/steps/note_target.h"

#include "formats/wire/pixels.h"
#include "recorder/steps/coverage.h"
#include "recorder/ui/fingerprints.h"
#include "recorder/ui/outline.h"
#include "recorder/ui/screen.h"

#include <QImage>

namespace reprise::probe {
namespace {

void amendFingerprints(Job& job, const Fingerprints& fingerprints) {
    for (const auto& [key, traits] : fingerprints)
        job.amendments.fingerprints[key] = traits;
}

} // namespace

Frame pictureFrame(const ElementPtr& boxed) {
    Frame frame;
    const auto [image, origin] = screen::lastPainted();
    if (image.isNull())
        return frame;
    const auto width = static_cast<std::size_t>(image.width());
    const std::string packed = packPixels(
        {reinterpret_cast<const std::uint32_t*>(image.constBits()), width * image.height()}, width);
    frame.width = image.width();
    frame.height = image.height();
    frame.pixels = QByteArray::fromRawData(packed.data(), std::ssize(packed)).toBase64().toStdString();
    if (boxed && boxed->alive()) {
        const QRectF box = boxed->bounds().translated(-origin);
        const qreal scale = image.devicePixelRatio();
        const QRect shown = QRectF(box.topLeft() * scale, box.size() * scale).toRect() & image.rect();
        frame.box = Rect{shown.x(), shown.y(), shown.width(), shown.height()};
    }
    return frame;
}

void prepareFrame(Job& job, const ElementPtr& boxed) {
    if (job.request().trace)
        job.frameSource = [boxed] {
            std::string outline = plainOutline(screen::windows()).toStdString();
            outline += plainOutline(screen::trayItems()).toStdString();
            Frame frame = pictureFrame(boxed);
            frame.outline = std::move(outline);
            return frame;
        };
}

void noteTarget(Job& job, const ElementPtr& element, const Target& target) {
    reportTouch(job, element);
    if (job.request().describe)
        amendFingerprints(job, fingerprintsOf(element, target));
    if (!job.delivered())
        prepareFrame(job, element);
}

void noteTarget(Job& job, const ElementPtr& entry, Role role, const QStringList& names) {
    reportTouch(job, entry);
    if (job.request().describe)
        amendFingerprints(job, fingerprintsOf(role, entry->name(), names));
    prepareFrame(job, entry);
}

} // namespace reprise::probe
