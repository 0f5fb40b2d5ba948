#include "recorder/core/strings.h"
#include "recorder/tree/screen.h"
#include "recorder/widgets/desktop.h"
#include "recorder/widgets/widget_element.h"

#include <QApplication>
#include <QDialog>
#include <QPushButton>
#include <QTimer>

namespace reprise::probe::screen {
namespace {

bool asksSomething(const QWidget* window) {
    return window->isModal() || window->inherits("QMessageBox") || window->inherits("QErrorMessage") ||
           window->inherits("QFileDialog");
}

/// The popup or dialog to close next. The one window of an app that is a dialog stays.
QWidget* nextToClose() {
    const ElementPtr main = mainWindow();
    for (const auto& window : windows())
        if (isPopup(*window) || (window->role() == "dialog" && window->identity() != main->identity()))
            return widgetOf(*window);
    return nullptr;
}

} // namespace

ElementPtr pendingDialog() {
    for (const auto& window : windows())
        if (asksSomething(widgetOf(*window)))
            return window;
    return nullptr;
}

json::object describeDialog(const Element& dialog) {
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
    if (window->inherits("QProgressDialog"))
        description["progress"] = true;
    return description;
}

QString describeBlocker(const Element& window) {
    const QString message =
        window.role() == "dialog" ? stringAt(describeDialog(window), "message") : QString();
    return window.describe() + (message.isEmpty() ? "" : " (" + quote(message, 300) + ")");
}

void markExpected(const Element& window) {
    Desktop::instance()->markExpected(widgetOf(window));
}

ElementPtr unexpectedDialog() {
    const ElementPtr dialog = pendingDialog();
    return dialog && !Desktop::instance()->isExpected(widgetOf(*dialog)) ? dialog : nullptr;
}

Task<> closePopupsAndDialogs(Job& job) {
    constexpr int mostWindows = 32;
    for (int count = 0; QWidget* next = nextToClose(); ++count) {
        const QPointer<QWidget> window = next;
        // Closing is a person's Escape. Forcing an answer could be taken for a Yes.
        const std::function<void()> close = [window] {
            if (window)
                window->close();
        };
        co_await job.deliver(close);
        co_await job.idle();
        if (nextToClose() && (nextToClose() == window || count == mostWindows))
            throw hopeless(describeBlocker(*elementFor(nextToClose())) +
                           " will not close. Answer it, then reset again");
    }
}

Task<> quit(Job& job) {
    // First as a person would, so that the app saves its settings and cleans up.
    try {
        co_await closePopupsAndDialogs(job);
    } catch (const Failure&) {
        // Closing the other windows, or forcing the exit, comes next.
    }
    co_await job.finish([] { QApplication::closeAllWindows(); });
    co_await job.idle();
    if (!flagAt(objectAt(job.request(), "arguments"), "force"))
        co_return;
    // Again and again, because a dialog before the main loop only leads into that loop.
    auto* insist = new QTimer(QCoreApplication::instance());
    QObject::connect(insist, &QTimer::timeout, [] { QCoreApplication::exit(0); });
    insist->start(10);
}

} // namespace reprise::probe::screen
