#include "recorder/widgets/toolkit.h"
#include "recorder/widgets/widget_element.h"

#include <QDialogButtonBox>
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

bool WidgetToolkit::discardsChanges(const Element& element) {
    auto* button = qobject_cast<QAbstractButton*>(widgetOf(element));
    const auto* box = button ? qobject_cast<QDialogButtonBox*>(button->parentWidget()) : nullptr;
    if (!box)
        return false;
    // Beside Yes and Cancel, No means to go on without saving. Beside Yes alone it may mean to stay.
    const bool isThirdWay =
        box->standardButton(button) == QDialogButtonBox::No && box->button(QDialogButtonBox::Cancel);
    return box->buttonRole(button) == QDialogButtonBox::DestructiveRole || isThirdWay;
}

bool WidgetToolkit::isWizardPage(const Element& section) {
    return widgetOf(section)->inherits("QWizardPage");
}

} // namespace reprise::probe
