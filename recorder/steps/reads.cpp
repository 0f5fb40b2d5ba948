#include "recorder/steps/reads.h"

#include "recorder/core/strings.h"
#include "recorder/steps/picture_check.h"
#include "recorder/tree/durable.h"
#include "recorder/tree/locate.h"
#include "recorder/tree/outline.h"
#include "recorder/tree/screen.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QImage>

namespace reprise::probe {
namespace {

/// The element that a read's `target` or `window` names, or null when it has neither.
Task<ElementPtr> subject(Job& job, const Refs& refs) {
    const json::object& arguments = argumentsOf(job);
    ElementPtr element;
    co_await job.until([&] {
        if (arguments.contains("target")) {
            json::object target = refs.durable(objectAt(arguments, "target"));
            if (arguments.contains("window") && !target.contains("window"))
                target["window"] = arguments.at("window");
            element = locate(target);
        } else if (arguments.contains("window")) {
            const Elements named = windowsNamed(stringAt(arguments, "window"));
            if (named.empty())
                throw notFound("no window matches " + quote(stringAt(arguments, "window")));
            element = named.front();
        }
    });
    co_return element;
}

json::object describeElement(const ElementPtr& element, const json::object& arguments, Refs& refs) {
    json::object result{{"role", element->role().toStdString()}, {"name", element->name().toStdString()}};
    if (!element->id().isEmpty())
        result["id"] = element->id().toStdString();
    if (const auto text = element->text())
        result["text"] = text->toStdString();
    if (const QString tooltip = element->tooltip(); !tooltip.isEmpty())
        result["tooltip"] = tooltip.toStdString();
    result["state"] = toJson(element->states());
    const RowRange range{static_cast<int>(numberAt(arguments, "fromRow", 1)),
                         static_cast<int>(numberAt(arguments, "maxRows", 50))};
    if (const auto count = element->rowCount())
        result["rows"] = *count;
    element->report(result, range);
    if (const auto values = result.contains("cells") ? std::nullopt : element->values())
        result["values"] = toJson(values->mid(range.first - 1, range.most));
    const QRect box = element->bounds();
    result["bounds"] = json::array{box.x(), box.y(), box.width(), box.height()};
    result["ref"] = refs.refFor(element).toStdString();
    result["target"] = durableTarget(element);
    return result;
}

json::object describeMatches(const json::object& target, Refs& refs) {
    constexpr std::size_t most = 20;
    const bool whole = !namesPart(target) && !target.contains("nth");
    Elements found = whole ? matchesOf(target) : Elements();
    if (found.empty())
        found.push_back(locate(target));
    json::array list;
    for (std::size_t index = 0; index < std::min(found.size(), most); ++index)
        list.push_back(json::object{{"n", index + 1},
                                    {"what", found[index]->describe().toStdString()},
                                    {"ref", refs.refFor(found[index]).toStdString()},
                                    {"target", durableTarget(found[index])},
                                    {"bounds", screen::toDevice(found[index]->bounds())}});
    return {{"count", found.size()}, {"matches", std::move(list)}};
}

} // namespace

Task<json::object> snapshot(Job& job, Refs& refs) {
    const ElementPtr root = co_await subject(job, refs);
    Elements roots = root ? Elements(1, root) : screen::windows();
    if (!root)
        std::ranges::move(screen::tooltips(), std::back_inserter(roots));
    json::object result;
    result["text"] = outline(roots, argumentsOf(job), refs).toStdString();
    co_return result;
}

Task<json::object> read(Job& job, Refs& refs) {
    const ElementPtr element = co_await subject(job, refs);
    co_return describeElement(element, argumentsOf(job), refs);
}

Task<json::object> screenshot(Job& job, Refs& refs) {
    const ElementPtr element = co_await subject(job, refs);
    const QImage image = screen::picture(element);
    if (image.isNull())
        throw notFound("there is nothing on screen to take a picture of");

    json::object result;
    result["width"] = image.width();
    result["height"] = image.height();
    result["png"] = pngOf(image);
    co_return result;
}

Task<json::object> readClipboard(Job& /*job*/, Refs& /*refs*/) {
    json::object result;
    result["text"] = QGuiApplication::clipboard()->text().toStdString();
    co_return result;
}

Task<json::object> readFileChooser(Job& /*job*/, Refs& /*refs*/) {
    co_return screen::describeFileChooser();
}

Task<json::object> matches(Job& job, Refs& refs) {
    co_return describeMatches(refs.durable(objectAt(argumentsOf(job), "target")), refs);
}

} // namespace reprise::probe
