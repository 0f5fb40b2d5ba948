#include "recorder/core/strings.h"
#include "recorder/widgets/toolkit.h"
#include "recorder/widgets/widget_element.h"

#include <QMessageBox>
#include <QPushButton>

namespace reprise::probe {

bool WidgetToolkit::asksSomething(const Element& element) {
    const QWidget* window = widgetOf(element);
    return window->isModal() || window->inherits("QMessageBox") || window->inherits("QErrorMessage") ||
           window->inherits("QFileDialog");
}

std::function<void()> WidgetToolkit::closer(const Element& element) {
    return [window = QPointer<QWidget>(widgetOf(element))] {
        if (window)
            window->close();
    };
}

json::object WidgetToolkit::describeDialog(const Element& dialog) {
    QWidget* window = widgetOf(dialog);
    const bool choosesFile = window->inherits("QFileDialog");
    QStringList lines;
    QStringList buttons;
    walk(elementFor(window), false, [&](const ElementPtr& element) {
        const QString role = element->role();
        const bool isMessage = role == "label" || (role == "text" && element->is("readonly"));
        if (isMessage && !choosesFile && (!element->captioned() || window->inherits("QInputDialog")))
            lines << element->text().value_or(QString()).trimmed();
        else if (role == "section" && widgetOf(*element)->inherits("QWizardPage"))
            lines << element->name();
        else if (role == "button" && qobject_cast<QPushButton*>(widgetOf(*element)) && buttons.size() < 12)
            buttons << element->name();
    });
    lines.removeAll(QString());
    lines.removeDuplicates();
    json::object description{{"title", dialog.name().toStdString()},
                             {"message", lines.join(u'\n').left(1000).toStdString()},
                             {"buttons", toJson(buttons)}};
    if (choosesFile)
        description["fileChooser"] = true;
    if (const auto* box = qobject_cast<QMessageBox*>(window); box && box->icon() != QMessageBox::NoIcon)
        description["kind"] =
            std::array{"information", "warning", "critical", "question"}.at((box->icon() - 1U) % 4);
    if (window->inherits("QProgressDialog"))
        description["progress"] = true;
    return description;
}

} // namespace reprise::probe
