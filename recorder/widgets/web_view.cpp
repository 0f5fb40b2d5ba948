#include "recorder/platform/web_engine.h"
#include "recorder/widgets/toolkit.h"

#include <QWidget>

namespace reprise::probe {

bool WidgetToolkit::runScript(QObject* view, const QString& script, const ScriptDone& done) {
    return view->isWidgetType() && runScriptInWidget(view, script, done);
}

bool WidgetToolkit::showsListOfPage() {
    return windowTracker_.showsListOfPage();
}

} // namespace reprise::probe
