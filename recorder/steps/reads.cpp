#include "recorder/steps/reads.h"

#include "recorder/platform/device_pixels.h"
#include "recorder/runtime/context.h"
#include "recorder/runtime/strings.h"
#include "recorder/steps/effect_checks.h"
#include "recorder/steps/picture_check.h"
#include "recorder/ui/durable.h"
#include "recorder/ui/fingerprints.h"
#include "recorder/ui/locate.h"
#include "recorder/ui/outline.h"
#include "recorder/ui/properties.h"
#include "recorder/ui/refs.h"
#include "recorder/ui/screen.h"
#include "recorder/ui/toolkit.h"
#include "recorder/ui/web_views.h"

#include <QClipboard>
#include <QDateTime>
#include <QGuiApplication>
#include <QImage>
#include <QPainter>

namespace reprise::probe {
namespace {

/// Null for the whole app.
ElementPtr locateSubject(const wire::Subject& subject) {
    if (subject.target) {
        Target target = context().refs().durable(*subject.target);
        if (target.window.empty())
            target.window = subject.window;
        return locate(target);
    }
    return subject.window.empty() ? nullptr : locateWindow(subject.window);
}

Task<ElementPtr> awaitSubject(Job& job, const wire::Subject& subject) {
    ElementPtr element;
    co_await job.until([&] { element = locateSubject(subject); });
    co_return element;
}

wire::ElementInfo describeElement(const ElementPtr& element, const wire::RowRange& rows) {
    wire::ElementInfo info{.role = element->role(),
                           .name = element->name().toStdString(),
                           .id = element->id().toStdString(),
                           .tooltip = element->tooltip().toStdString(),
                           .state = toStd(enumTexts(element->states())),
                           .rows = element->rowCount()};
    if (const auto text = element->displayedText())
        info.text = text->toStdString();
    const RowRange range{rows.fromRow.value_or(1), rows.maxRows.value_or(RowRange().most)};
    element->report(info, range);
    if (const auto values = info.cells ? std::nullopt : element->values())
        info.values = toStd(values->mid(range.first - 1, range.most));
    const QRect box = element->bounds();
    info.bounds = {box.x(), box.y(), box.width(), box.height()};
    info.ref = context().refs().refFor(element).toStdString();
    info.target = durableTarget(element);
    info.className = element->className().toStdString();
    return info;
}

wire::Matches describeMatches(const Target& target) {
    constexpr std::size_t most = 20;
    Elements found = target.namesPart() || target.nth ? Elements() : matchesOf(target);
    // With no match this throws a failure that has hints.
    if (found.empty())
        found.push_back(locate(target));
    wire::Matches result{.count = found.size()};
    for (std::size_t index = 0; index < std::min(found.size(), most); ++index) {
        const ElementPtr& element = found[index];
        result.matches.push_back({.n = index + 1,
                                  .what = element->describe().toStdString(),
                                  .ref = context().refs().refFor(element).toStdString(),
                                  .target = durableTarget(element),
                                  .bounds = toDevice(element->bounds())});
    }
    return result;
}

wire::Picture pictureWithin(const QImage& image, int maxSide) {
    if (maxSide == wire::Screenshot::fullSize || std::max(image.width(), image.height()) <= maxSide)
        return {image.width(), image.height(), pngOf(image)};
    const QImage scaled = image.scaled(maxSide, maxSide, Qt::KeepAspectRatio, Qt::SmoothTransformation);
    return {scaled.width(), scaled.height(), pngOf(scaled), image.width(), image.height()};
}

/// The offset of each is its place on the screen.
QImage drawnOver(const QImage& front, QImage back) {
    if (front.isNull() || back.isNull())
        return front.isNull() ? back : front;
    const qreal scale = front.devicePixelRatio();
    back.setDevicePixelRatio(scale);
    const QRect frame =
        QRect(front.offset(), front.size() / scale) | QRect(back.offset(), back.size() / scale);
    QImage both(frame.size() * scale, QImage::Format_RGB32);
    both.setDevicePixelRatio(scale);
    both.setOffset(frame.topLeft());
    both.fill(Qt::darkGray);
    QPainter painter(&both);
    painter.drawImage(back.offset() - frame.topLeft(), back);
    painter.drawImage(front.offset() - frame.topLeft(), front);
    painter.end();
    return both;
}

QString clockText(const ClockName& name, const QDateTime& now) {
    const QLocale locale;
    if (name.format.empty())
        return now.toString(name.isDate ? "yyyy-MM-dd" : "HH:mm");
    if (name.format != "short" && name.format != "long")
        return locale.toString(now, toQt(name.format));
    const QLocale::FormatType length = name.format == "short" ? QLocale::ShortFormat : QLocale::LongFormat;
    return name.isDate ? locale.toString(now.date(), length) : locale.toString(now.time(), length);
}

/// The search of a large model keeps the event loop from sending heartbeats, so it sends them itself. It
/// blocks the app too, so it must have an end.
std::function<void()> searchWatch(Job& job) {
    const std::chrono::milliseconds limit = std::max(job.request().timeout, defaultTimeout);
    const wire::Clock::time_point start = wire::Clock::now();
    return [&job, limit, start, lastBeat = start]() mutable {
        const wire::Clock::time_point now = wire::Clock::now();
        if (now - start > limit)
            throw Failure{.reason = Reason::AppUnresponsive,
                          .message =
                              QString("the app's rows could not all be searched in %1 ms. Give a longer "
                                      "'timeout', or a 'target' with fewer rows")
                                  .arg(limit.count()),
                          .final = true};
        if (now - lastBeat > wire::heartbeat) {
            lastBeat = now;
            job.sendHeartbeat();
        }
    };
}

} // namespace

Task<> handle(Job& job, const wire::Snapshot& request) {
    const ElementPtr root = co_await awaitSubject(job, request.subject);
    Elements roots = root ? Elements(1, root) : screen::windows();
    if (!root) {
        std::ranges::move(screen::passivePopups(), std::back_inserter(roots));
        std::ranges::move(screen::tooltips(), std::back_inserter(roots));
        std::ranges::move(screen::trayItems(), std::back_inserter(roots));
    }
    QString text = outline(roots, request, context().refs(), searchWatch(job));
    // The outline itself may be what has found a web view.
    if (isAnyPageLoading()) {
        job.startPhase(std::max(job.request().timeout, defaultTimeout));
        while (isAnyPageLoading() && !job.expired())
            co_await job.pause();
        std::erase_if(roots, [](const ElementPtr& each) { return !each->alive(); });
        text = outline(roots, request, context().refs(), searchWatch(job));
    }
    job.response.reading = wire::Outline{text.toStdString()};
}

Task<> handle(Job& job, const wire::Read& request) {
    request.validate();
    const ElementPtr element = co_await awaitSubject(job, request.subject);
    wire::ElementInfo info = describeElement(element, request.rows);
    if (request.properties.value_or(true))
        info.properties = listProperties(*element);
    job.response.reading = std::move(info);
}

Task<> handle(Job& job, const wire::Screenshot& request) {
    const ElementPtr element = co_await awaitSubject(job, request.subject);
    const QImage image = screen::picture(element);
    if (image.isNull())
        throw notFound("there is nothing on screen to take a picture of");
    job.response.reading = pictureWithin(image, request.maxSide.value_or(wire::Screenshot::fullSize));
}

Task<> handle(Job& job, const wire::AddToCollage& request) {
    const wire::Collage& given = request.collage;
    QImage back = QImage::fromData(QByteArray::fromBase64(QByteArray::fromStdString(given.png)), "PNG");
    back.setOffset({given.x, given.y});
    const QImage image = drawnOver(screen::picture(nullptr), back);
    if (image.isNull())
        throw notFound("there is nothing on screen to take a picture of");
    if (request.maxSide)
        job.response.reading = pictureWithin(image, *request.maxSide);
    else
        job.response.reading = wire::Collage{pngOf(image), image.offset().x(), image.offset().y()};
    co_return;
}

Task<> handle(Job& job, const wire::ReadClipboard& /*request*/) {
    job.response.reading = wire::ClipboardText{QGuiApplication::clipboard()->text().toStdString()};
    co_return;
}

Task<> handle(Job& job, const wire::ReadClock& request) {
    const QDateTime now = QDateTime::currentDateTime();
    wire::ClockTexts clock;
    for (const std::string& name : request.names)
        clock.texts[name] = clockText(parseClockName(name).value_or(ClockName()), now).toStdString();
    job.response.reading = std::move(clock);
    co_return;
}

Task<> handle(Job& job, const wire::ReadFileChooser& /*request*/) {
    job.response.reading = screen::describeFileChooser();
    co_return;
}

Task<> handle(Job& job, const wire::ReadScreen& request) {
    // Scrolling a list to read it would make this run another than that of `reprise test`.
    const auto watching = context().toolkits().watchOnly();
    const ComparedWindows now = comparedWindows(ScreenState());
    wire::WholeScreen screen{screenDelta({}, now).added};
    if (request.withChecks) {
        const ComparedWindows before = std::exchange(context().reportedScreen().checked, now);
        screen.checks = before.empty() ? std::vector<wire::EffectCheck>() : checksOfEffects(before, now);
    }
    job.response.reading = std::move(screen);
    co_return;
}

Task<> handle(Job& job, const wire::FindMatches& request) {
    job.response.reading = describeMatches(context().refs().durable(request.target));
    co_return;
}

Task<> handle(Job& job, const wire::FindSuccessor& request) {
    if (auto successor = successorOf(request))
        job.response.reading = std::move(*successor);
    co_return;
}

} // namespace reprise::probe
