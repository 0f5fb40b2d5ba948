#include "recorder/widgets/toolkit.h"

#include "recorder/widgets/capture/recorder.h"
#include "recorder/widgets/capture/subject.h"

#include <QApplication>

namespace reprise::probe {
namespace {

WidgetToolkit* currentWidgetToolkit = nullptr;

} // namespace

WidgetToolkit::WidgetToolkit() {
    currentWidgetToolkit = this;
}

WidgetToolkit& WidgetToolkit::instance() {
    return *currentWidgetToolkit;
}

void WidgetToolkit::prepareApp() {
    QApplication::setEffectEnabled(Qt::UI_General, false);
}

ElementPtr WidgetToolkit::elementAt(QObject* surface, QPoint global) {
    QWidget* window = desktop_.widgetOfWindow(surface);
    if (!window)
        return nullptr;
    // While a popup is open it gets all input, wherever that lands.
    for (const auto& other : windows())
        if (!window->geometry().contains(global) && widgetOf(*other)->geometry().contains(global))
            window = widgetOf(*other);
    if (!window->geometry().contains(global))
        return nullptr;
    QWidget* child = window->childAt(window->mapFromGlobal(global));
    QWidget* hit = child ? child : window;
    const ElementPtr guest = hostsQuick(hit) ? screen::elementAt(hit, global) : nullptr;
    return guest ? guest : elementUnder(hit, global);
}

ElementPtr WidgetToolkit::hostElement(QObject* host) {
    return host->isWidgetType() ? elementFor(static_cast<QWidget*>(host)) : nullptr;
}

void WidgetToolkit::closeAllWindows() {
    QApplication::closeAllWindows();
}

std::unique_ptr<Capture> WidgetToolkit::capture(Notebook& notebook, Gestures& gestures) {
    return std::make_unique<Recorder>(notebook, gestures);
}

} // namespace reprise::probe

extern "C" reprise::probe::Toolkit* reprise_make_toolkit() {
    return new reprise::probe::WidgetToolkit;
}
