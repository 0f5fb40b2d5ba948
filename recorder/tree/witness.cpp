#include "recorder/tree/witness.h"

#include "formats/pixels.h"
#include "recorder/tree/outline.h"
#include "recorder/tree/screen.h"
#include "recorder/tree/traits.h"

#include <QImage>

namespace reprise::probe {
namespace {

json::object frameWith(const ElementPtr& boxed) {
    json::object frame{{"outline", plainOutline(screen::windows()).toStdString()}};
    const QImage image = screen::picture(nullptr, screen::Source::LastPainted);
    if (image.isNull())
        return frame;
    const auto width = static_cast<std::size_t>(image.width());
    const std::string packed = packPixels(
        {reinterpret_cast<const std::uint32_t*>(image.constBits()), width * image.height()}, width);
    mergeInto(frame, {{"width", width}, {"height", image.height()}});
    frame["pixels"] = QByteArray::fromRawData(packed.data(), std::ssize(packed)).toBase64().toStdString();
    if (boxed && boxed->alive()) {
        const QRectF box = boxed->bounds().translated(-image.offset());
        const qreal scale = image.devicePixelRatio();
        const QRect shown = QRectF(box.topLeft() * scale, box.size() * scale).toRect() & image.rect();
        frame["box"] = json::array{shown.x(), shown.y(), shown.width(), shown.height()};
    }
    return frame;
}

void keep(Job& job, const json::object& fingerprints) {
    json::object all = objectAt(job.amendments, "fingerprints");
    mergeInto(all, fingerprints);
    job.amendments["fingerprints"] = std::move(all);
}

} // namespace

void prepareFrame(Job& job, const ElementPtr& boxed) {
    if (flagAt(job.request(), "film"))
        job.camera = [boxed] { return frameWith(boxed); };
}

void witness(Job& job, const ElementPtr& element, const json::object& target) {
    if (flagAt(job.request(), "describe"))
        keep(job, fingerprintsOf(element, target));
    if (!job.delivered())
        prepareFrame(job, element);
}

void witness(Job& job, const ElementPtr& entry, const char* role, const QStringList& names) {
    if (flagAt(job.request(), "describe"))
        keep(job, fingerprintsOf(role, entry->name(), names));
    prepareFrame(job, entry);
}

} // namespace reprise::probe
