#include "recorder/capture/subject.h"

#include "formats/fingerprint.h"
#include "recorder/tree/durable.h"
#include "recorder/tree/traits.h"

namespace reprise::probe {
namespace {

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
