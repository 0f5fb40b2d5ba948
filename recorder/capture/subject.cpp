#include "recorder/capture/subject.h"

#include "formats/fingerprint.h"
#include "recorder/tree/durable.h"
#include "recorder/tree/traits.h"
#include "recorder/widgets/captions.h"
#include "recorder/widgets/views/item.h"

#include <QSinglePointEvent>

namespace reprise::probe {
namespace {

bool isWholeWidget(const Element& element) {
    return element.identity().kind == 0;
}

bool holds(const Element& element, const QWidget* widget) {
    return isWholeWidget(element) && (widgetOf(element) == widget || widgetOf(element)->isAncestorOf(widget));
}

ElementPtr descend(const QWidget* widget, ElementPtr from) {
    for (bool deeper = true; deeper;) {
        const Elements children = from->children(false);
        const auto next =
            std::ranges::find_if(children, [&](const ElementPtr& child) { return holds(*child, widget); });
        deeper = next != children.end();
        if (deeper)
            from = *next;
    }
    return from;
}

json::object& recentFingerprints() {
    static json::object recent;
    return recent;
}

} // namespace

void keepFingerprints(const json::object& fingerprints) {
    constexpr std::size_t most = 64;
    json::object& recent = recentFingerprints();
    for (const auto& member : fingerprints) {
        recent.stable_erase(member.key());
        recent[member.key()] = member.value();
    }
    while (recent.size() > most)
        recent.stable_erase(recent.begin());
}

json::object keptFingerprints(const json::object& step) {
    return fingerprintsFor(step, recentFingerprints());
}

json::object recordedTarget(const ElementPtr& element) {
    json::object target = durableTarget(element, Naming::ToAct);
    const ElementPtr cell = element->hostCell();
    keepFingerprints(fingerprintsOf(cell ? cell : element, target));
    return target;
}

QPoint screenPosition(const QWidget* window, const QEvent* event) {
    return window->mapToGlobal(static_cast<const QSinglePointEvent*>(event)->position().toPoint());
}

ElementPtr controlOf(QWidget* widget) {
    forgetCaptions();
    return descend(widget, elementFor(widget->window()));
}

ElementPtr elementAt(QWidget* hit, QPoint global) {
    ElementPtr control = controlOf(hit);
    if (auto* view = qobject_cast<QAbstractItemView*>(widgetOf(*control)); view && hit == view->viewport()) {
        const QModelIndex index = view->indexAt(hit->mapFromGlobal(global));
        return index.isValid() ? std::make_shared<Item>(view, index, Item::Cell) : control;
    }
    for (const auto& part : control->children(false))
        if (!isWholeWidget(*part) && part->bounds().contains(global))
            return part;
    return control;
}

ElementPtr subjectOf(const ElementPtr& control) {
    const ElementPtr cell = control->hostCell();
    return cell ? cell : control;
}

bool holdsValue(const Element& element) {
    static const QStringList roles{"text", "password", "spin", "date", "slider", "combo", "calendar"};
    return roles.contains(element.role()) && !element.is("readonly") && !element.is("disabled");
}

json::object stepOn(const char* action, const ElementPtr& element) {
    return {{"action", action}, {"target", recordedTarget(element)}};
}

json::object pressStep(const std::string& keys) {
    return {{"action", "press"}, {"keys", keys}};
}

json::object gapStep(const QString& gesture) {
    return {{"action", "gap"}, {"gesture", gesture.toStdString()}};
}

} // namespace reprise::probe
