#include "recorder/widgets/toolkit.h"
#include "recorder/widgets/widget_element.h"

#include <QMessageBox>
#include <QPushButton>

namespace reprise::probe {

bool WidgetToolkit::awaitsAnswer(const Element& element) {
    const QWidget* window = widgetOf(element);
    return window->isModal() || window->inherits("QMessageBox") || window->inherits("QErrorMessage") ||
           window->inherits("QFileDialog");
}

std::function<void()> WidgetToolkit::closeFunction(const Element& element) {
    return [window = QPointer<QWidget>(widgetOf(element))] {
        if (window)
            window->close();
    };
}

DialogFacts WidgetToolkit::dialogFacts(const Element& window) {
    const QWidget* dialog = widgetOf(window);
    DialogFacts facts{.showsProgress = dialog->inherits("QProgressDialog"),
                      .captionIsMessage = dialog->inherits("QInputDialog")};
    const auto* box = qobject_cast<const QMessageBox*>(dialog);
    switch (box ? box->icon() : QMessageBox::NoIcon) {
    case QMessageBox::Information:
        facts.kind = MessageKind::Information;
        break;
    case QMessageBox::Warning:
        facts.kind = MessageKind::Warning;
        break;
    case QMessageBox::Critical:
        facts.kind = MessageKind::Critical;
        break;
    case QMessageBox::Question:
        facts.kind = MessageKind::Question;
        break;
    case QMessageBox::NoIcon:
        break;
    }
    return facts;
}

bool WidgetToolkit::isAnswerButton(const Element& button) {
    return qobject_cast<QPushButton*>(widgetOf(button)) != nullptr;
}

bool WidgetToolkit::isWizardPage(const Element& section) {
    return widgetOf(section)->inherits("QWizardPage");
}

} // namespace reprise::probe
