#include "recorder/core/strings.h"
#include "recorder/quick/item_element.h"
#include "recorder/quick/toolkit.h"

#include <QFileInfo>
#include <QUrl>

namespace reprise::probe::quick {
namespace {

/// The FileDialog that this popup is shown for. It is the only one that knows the mode.
const QObject* requesterOf(const QObject* popup) {
    for (; popup; popup = popup->parent())
        if (isA(popup, "QQuickAbstractDialog"))
            return popup;
    return nullptr;
}

} // namespace

bool QuickToolkit::asksSomething(const Element& window) {
    // A Dialog is not modal unless it says so, and waits for an answer all the same.
    return window.role() == "dialog" && (window.is("modal") || popupOf(itemBehind(window)));
}

json::object QuickToolkit::describeDialog(const Element& dialog) {
    const bool choosesFile = !describeFileChooser(dialog).empty();
    QStringList lines;
    QStringList buttons;
    walk(elementFor(itemBehind(dialog)), false, [&](const ElementPtr& element) {
        const QString role = element->role();
        if (!choosesFile && !element->captioned() &&
            (role == "label" || (role == "text" && element->is("readonly"))))
            lines << element->text().value_or(QString()).trimmed();
        else if (role == "button" && buttons.size() < 12)
            buttons << element->name();
    });
    lines.removeAll(QString());
    lines.removeAll(dialog.name());
    lines.removeDuplicates();
    json::object description{{"title", dialog.name().toStdString()},
                             {"message", lines.join(u'\n').left(1000).toStdString()},
                             {"buttons", toJson(buttons)}};
    if (choosesFile)
        description["fileChooser"] = true;
    return description;
}

std::function<void()> QuickToolkit::closer(const Element& window) {
    QQuickItem* top = itemBehind(window);
    return [closed = QPointer<QObject>(popupOf(top) ? popupOf(top) : top->window())] {
        call(closed, isA(closed, "QQuickDialog") ? "reject" : "close");
    };
}

json::object QuickToolkit::describeFileChooser(const Element& window) {
    const QObject* popup = popupOf(itemBehind(window));
    const bool ofFolder = isA(popup, "QQuickFolderDialogImpl");
    if (!ofFolder && !isA(popup, "QQuickFileDialogImpl"))
        return {};
    static constexpr std::array modes{"open", "open several", "save"};
    const QVariant mode = valueOf(requesterOf(popup), "fileMode");
    return {{"open", true},
            {"title", window.name().toStdString()},
            {"mode", ofFolder ? "folder" : modes.at(mode.toUInt() % modes.size())},
            {"takesNew", !ofFolder && (!mode.isValid() || mode.toInt() == 2)},
            {"folder", valueOf(popup, "currentFolder").toUrl().toLocalFile().toStdString()},
            {"name",
             valueOf(popup, ofFolder ? "selectedFolder" : "selectedFile").toUrl().fileName().toStdString()},
            {"filters", toJson(valueOf(popup, "nameFilters").toStringList())}};
}

Task<> QuickToolkit::chooseFile(Job& job, ElementPtr window, QStringList paths) {
    window->spot(std::nullopt);
    screen::requireSuitable(describeFileChooser(*window), paths);
    if (paths.size() > 1)
        throw refused("Qt Quick's own file dialog gives the app only one file");
    const QPointer<QObject> popup = popupOf(itemBehind(*window));
    // Its list is filled from a thread, and in Qt 6.4 it has no field for a new name. So the file is set.
    const std::function<void()> choose = [popup, path = paths.value(0)] {
        if (popup && !path.isEmpty())
            popup->setProperty(isA(popup, "QQuickFolderDialogImpl") ? "selectedFolder" : "selectedFile",
                               QUrl::fromLocalFile(path));
        call(popup, path.isEmpty() ? "reject" : "accept");
    };
    co_await job.deliver(choose);
    co_await screen::awaitRest(job);
}

} // namespace reprise::probe::quick
