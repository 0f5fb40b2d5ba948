#include "recorder/steps/attempt.h"

#include "recorder/core/drag.h"
#include "recorder/core/strings.h"
#include "recorder/tree/changes.h"
#include "recorder/tree/locate.h"
#include "recorder/tree/screen.h"
#include "recorder/tree/witness.h"

#include <QFileInfo>

namespace reprise::probe {
namespace {

std::optional<QPoint> pairIn(const json::object& object, const char* key) {
    const auto& pair = arrayAt(object, key);
    return pair.size() == 2 ? std::optional(QPoint(pair[0].to_number<int>(), pair[1].to_number<int>()))
                            : std::nullopt;
}

/// Just inside the edge, where a view puts what is dropped between two rows.
std::optional<QPoint> pointOfSide(const Element& row, const std::string& side) {
    const QRect box = row.bounds();
    if (side.empty() || box.isEmpty())
        return std::nullopt;
    return QPoint(std::min(box.width() / 2, 40), side == "before" ? 1 : box.height() - 2);
}

} // namespace

ElementPtr Attempt::element(const char* key) const {
    const json::object& given = objectAt(step, key);
    const json::object target = refs.durable(given, Naming::ToAct);
    if (given.contains("ref"))
        job.amendments[key] = target;
    ElementPtr found = locate(target);
    witness(job, found, target);
    return found;
}

std::optional<QPoint> Attempt::point(const char* key) const {
    return pairIn(objectAt(step, key), "point");
}

Click Attempt::click() const {
    const std::string button = textAt(step, "button");
    return {button == "right"    ? Qt::RightButton
            : button == "middle" ? Qt::MiddleButton
                                 : Qt::LeftButton,
            static_cast<int>(numberAt(step, "count", 1)), input::modifiersNamed(textsAt(step, "modifiers"))};
}

Task<> hover(const Attempt& attempt) {
    const ElementPtr element = attempt.element();
    const Spot spot = element->spot(attempt.point());
    const std::function<void()> move = [spot, click = attempt.click()] { input::hover(spot, click); };
    // Tooltips show only in the active window.
    co_await attempt.job.prepare([&] { element->activateWindow(); });
    co_await attempt.job.deliver(move);
}

Task<> drag(const Attempt& attempt) {
    const ElementPtr goal = attempt.step.contains("to") ? attempt.element("to") : nullptr;
    const ElementPtr element = attempt.element();
    const Spot start = element->grip(attempt.point());
    const QString what = goal ? goal->describe() : "the app";
    const std::function<Spot()> from = [&] { return element->grip(attempt.point()); };
    const std::function<Spot()> to = [&]() -> Spot {
        if (!goal)
            return {start.window, start.position + pairIn(attempt.step, "by").value_or(QPoint())};
        goal->spot(attempt.point("to"));
        return goal->spot(attempt.point("to") ? attempt.point("to")
                                              : pointOfSide(*goal, textAt(attempt.step, "side")));
    };
    co_await attempt.job.prepare([&] { element->activateWindow(); });
    const Click click = attempt.click();
    const Scene before;
    const QRect place = element->bounds();
    const bool cannotTell = !goal || goal->isDropZone() || goal->owner() || attempt.point("to");
    const input::Dragged outcome = co_await input::drag(attempt.job, from, to, click);
    if (outcome == input::Dragged::Refused)
        throw notActionable(what + " did not take the drop");
    if (outcome == input::Dragged::Taken || cannotTell)
        co_return;
    // With no QDrag, only the screen tells whether anything came of it.
    co_await attempt.job.idle();
    co_await attempt.job.until([&] {
        if (element->alive() && element->bounds() == place && Scene().changesSince(before).empty())
            throw notActionable(
                what +
                " did not take the drop: nothing moved or changed. If nothing should, drag 'by' a distance");
    });
}

Task<> drop(const Attempt& attempt) {
    const ElementPtr element = attempt.element();
    const QStringList paths = stringsAt(attempt.step, "path");
    for (const auto& path : paths)
        if (!QFileInfo::exists(path))
            throw notFound(quote(path, 400) + " does not exist");
    const QString what = element->describe();
    const std::function<Spot()> at = [&] { return element->spot(attempt.point()); };
    if (!co_await input::dropFiles(attempt.job, at, paths))
        throw notActionable(what + " did not take the drop");
}

Task<> wheel(const Attempt& attempt) {
    const ElementPtr element = attempt.element();
    const Spot spot = element->spot(attempt.point());
    const auto notches = numberAt(attempt.step, "notches");
    const QPoint angle(0, notches > 0 ? 120 : -120);
    const std::function<void()> turn = [spot, click = attempt.click(),
                                        angle = flagAt(attempt.step, "sideways")
                                                    ? angle.transposed()
                                                    : angle] { input::wheel(spot, angle, click); };
    co_await attempt.job.prepare([&] { element->activateWindow(); });
    for (auto left = std::abs(notches); left > 0; --left) {
        co_await attempt.job.deliver(turn);
        co_await attempt.job.idle();
    }
}

Task<> resize(const Attempt& attempt) {
    const ElementPtr element = attempt.element();
    const QSize now = element->bounds().size();
    const QSize wanted(static_cast<int>(numberAt(attempt.step, "width", now.width())),
                       static_cast<int>(numberAt(attempt.step, "height", now.height())));
    co_await element->resize(attempt.job, wanted);
    co_await attempt.job.idle();
    co_await attempt.job.until([&] {
        if (const QSize size = element->bounds().size(); size != wanted)
            throw notActionable(element->describe() +
                                QString(" stays %1 by %2").arg(size.width()).arg(size.height()));
    });
}

} // namespace reprise::probe
