#include "recorder/ui/toolkit.h"

#include "recorder/platform/library.h"
#include "recorder/runtime/failure.h"
#include "recorder/ui/web_views.h"

#include <QFileInfo>
#include <QGuiApplication>
#include <QStyleHints>

#include <algorithm>

namespace reprise::probe {

Toolkits::Toolkits() {
    // The probe cannot see into what the platform draws.
    QCoreApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
    QCoreApplication::setAttribute(Qt::AA_DontUseNativeMenuBar);
    // Offscreen, Quick's controls would otherwise ignore the pointer, unlike on a desktop.
    if (QGuiApplication::platformName() == "offscreen")
        QGuiApplication::styleHints()->setUseHoverEffects(true);
    if (QCoreApplication::instance()->inherits("QApplication"))
        load(Adapter::Widgets, "widgets");
}

void Toolkits::markUsed(const Toolkit& toolkit) {
    std::stable_partition(byUse_.begin(), byUse_.end(),
                          [&](const Toolkit* each) { return each == &toolkit; });
}

void Toolkits::beginDriving() {
    earlierAnimations_.clear();
    for (Toolkit* toolkit : all()) {
        toolkit->beginDriving();
        for (const Animation& animation : toolkit->runningAnimations())
            if (!animation.isTransition)
                earlierAnimations_ << animation.object;
    }
}

bool Toolkits::isSettling(bool afterKeys) {
    const auto isAwaited = [&](const Animation& animation) {
        return animation.lasts <= screen::longestMotion && !earlierAnimations_.contains(animation.object);
    };
    return std::ranges::any_of(all(), [&](Toolkit* toolkit) {
        return toolkit->isUpdating(afterKeys) || std::ranges::any_of(toolkit->runningAnimations(), isAwaited);
    });
}

void Toolkits::requireLoaded() const {
    if (!problem_.isEmpty())
        throw fatal(problem_);
}

void Toolkits::load(Adapter adapter, const QString& name) {
    if (tried_.contains(name))
        return;
    tried_ << name;
    const QString file = Library::adapterFile(name);
    Library library(file);
    if (const auto make = library.function<Toolkit*()>(qPrintable("reprise_make_" + name + "_toolkit"))) {
        auto& toolkit = loaded_.at(static_cast<std::size_t>(adapter));
        toolkit.reset(make());
        byUse_.push_back(toolkit.get());
        return;
    }
    problem_ = Library::probeIsInApp() ? "the probe is linked into the app without its adapter for " + name +
                                             ". docs/bundles.md tells what to link"
               : adapter == Adapter::Quick && !QFileInfo::exists(file)
                   ? "this Reprise was built without Qt Quick, which the app shows. Install Qt Quick's "
                     "development package, and build Reprise again"
                   : "the adapter for " + name + " did not load: " + library.error();
    qWarning("reprise: %s", qPrintable(problem_));
}

Toolkit* Toolkits::loadWeb() {
    load(Adapter::Web, "web");
    return has(Adapter::Web) ? &get(Adapter::Web) : nullptr;
}

void Toolkits::addWatch(const std::shared_ptr<PressWatch>& watch) {
    std::erase_if(watches_, [](const auto& each) { return each.expired(); });
    watches_.push_back(watch);
}

void Toolkits::observe(QObject* receiver, QEvent* event) {
    ++eventCount_;
    for (const auto& each : watches_)
        if (const auto watch = each.lock())
            watch->observe(receiver, event);
    // A view gets a child as it is made, and so before it starts to load.
    if ((event->type() == QEvent::ChildAdded || event->type() == QEvent::Show) && receiver->isWidgetType() &&
        isWebView(receiver))
        pageIn(receiver);
    if (event->type() == QEvent::Show && !isPageSurface(receiver) &&
        (receiver->inherits("QQuickWindow") || receiver->inherits("QQuickWidget")))
        load(Adapter::Quick, "quick");
    for (const auto& toolkit : loaded_)
        if (toolkit)
            toolkit->observe(receiver, event);
}

} // namespace reprise::probe
