#include "recorder/quick/dialogs.h"
#include "recorder/quick/item_element.h"
#include "recorder/quick/toolkit.h"
#include "recorder/runtime/strings.h"

#include <QFileInfo>
#include <QUrl>

namespace reprise::probe::quick {
namespace {

/// The FileDialog that this popup is shown for. It is the only one that knows the mode.
const QObject* fileDialogOf(const QObject* popup) {
    for (; popup; popup = popup->parent())
        if (isA(popup, "QQuickAbstractDialog"))
            return popup;
    return nullptr;
}

} // namespace

const char* selectionPropertyOf(const QObject* popup) {
    return isA(popup, "QQuickFolderDialogImpl") ? "selectedFolder" : "selectedFile";
}

bool QuickToolkit::awaitsAnswer(const Element& window) {
    // A Dialog is not modal unless it says so, and waits for an answer all the same.
    return window.role() == Role::Dialog && (window.is(ElementState::Modal) || popupOf(quickItemOf(window)));
}

bool QuickToolkit::discardsChanges(const Element& button) {
    // As in QPlatformDialogHelper::ButtonRole.
    constexpr int destructiveRole = 2;
    return valueOf(attachedTo(quickItemOf(button), "QQuickDialogButtonBoxAttached"), "buttonRole").toInt() ==
           destructiveRole;
}

std::function<void()> QuickToolkit::closeFunction(const Element& window) {
    QQuickItem* top = quickItemOf(window);
    return [closed = QPointer<QObject>(popupOf(top) ? popupOf(top) : top->window())] {
        call(closed, isA(closed, "QQuickDialog") ? "reject" : "close");
    };
}

wire::FileChooserInfo QuickToolkit::describeFileChooser(const Element& window) {
    const QObject* popup = popupOf(quickItemOf(window));
    const bool ofFolder = isA(popup, "QQuickFolderDialogImpl");
    if (!ofFolder && !isA(popup, "QQuickFileDialogImpl"))
        return {};
    using enum wire::FileChooserMode;
    // In the order of FileDialog's own enumeration.
    static constexpr std::array modes{Open, OpenSeveral, Save};
    const QVariant fileMode = valueOf(fileDialogOf(popup), "fileMode");
    const wire::FileChooserMode mode = ofFolder ? Folder : modes.at(fileMode.toUInt() % modes.size());
    return {.open = true,
            .title = window.name().toStdString(),
            .mode = mode,
            .takesNew = !ofFolder && (!fileMode.isValid() || mode == Save),
            .folder = valueOf(popup, "currentFolder").toUrl().toLocalFile().toStdString(),
            .name = valueOf(popup, selectionPropertyOf(popup)).toUrl().fileName().toStdString(),
            .filters = toStd(valueOf(popup, "nameFilters").toStringList())};
}

ElementPtr QuickToolkit::fileTypeCombo(const Element& window) {
    // It is the only combo there.
    ElementPtr combo;
    walk(window.window(), false, [&](const ElementPtr& element) {
        if (element->choosable())
            combo = element;
    });
    return combo;
}

FileChoice QuickToolkit::planToChooseFiles(const Element& window, const QStringList& paths) {
    window.requireClickable();
    if (paths.size() > 1)
        throw refused("Qt Quick's own file dialog gives the app only one file");
    const QPointer<QObject> popup = popupOf(quickItemOf(window));
    // Its list is filled from a thread, and in Qt 6.4 it has no field for a new name. So the file is set.
    const std::function<void()> choose = [popup, path = paths.value(0)] {
        if (popup && !path.isEmpty())
            popup->setProperty(selectionPropertyOf(popup), QUrl::fromLocalFile(path));
        call(popup, path.isEmpty() ? "reject" : "accept");
    };
    return {.enterPaths = choose};
}

} // namespace reprise::probe::quick
