#pragma once

#include "recorder/ui/element.h"

#include <QImage>

/// The app as a whole, whichever toolkits it uses.
namespace reprise::probe::screen {

/// The windows that are shown, front first. Every look at the app starts here.
Elements windows();
/// Windows that exist and are not shown, which only explain failures.
Elements hiddenWindows();
/// Tooltips are not among `windows`. A target finds one only by its role.
Elements tooltips();
/// Popups that take clicks but neither the keyboard nor the mouse grab, such as a list of results under a
/// search field. They are not among `windows`, and a target finds one only with the window "popup".
Elements passivePopups();
/// The icons in the system tray, and their message. They are not among `windows`. A target finds an icon only
/// by its role, and a message only as a popup with a name.
Elements trayItems();
bool isTrayItem(const Element& element);
/// What the app is told when it asks for a tray. Nothing if there is none, and it has shown no interest.
std::optional<bool> trayAvailability();
/// How to give the app a tray, if it may be missing one. Otherwise it is empty.
QString trayAdvice();
ElementPtr mainWindow();
QWindow* handleOf(const Element& window);
ElementPtr windowOf(const QObject* handle);
/// Leaving popups aside.
const QWindow* lastUsedWindow();
/// Returns whether it has activated the window.
bool activateUnlessPopup(const QObject* handle);
/// The innermost element there, given the window or host that input at that place goes to.
ElementPtr elementAt(QObject* surface, QPoint global);
/// A host is a widget that shows another toolkit's content.
ElementPtr hostElement(QObject* host);
Elements contentOf(QObject* host, bool withHidden);
/// Where keys go: the open popup, else the modal dialog, else the window used last.
ElementPtr frontWindow();
QWindow* keyboardWindow();
bool isPopup(const Element& window);

/// The dialog that waits for an answer, if any.
ElementPtr pendingDialog();
/// Its title, message and buttons.
DialogInfo describeDialog(const Element& dialog);
/// Empty for any other element, and for a dialog that says nothing.
QString dialogMessage(const Element& element);
/// `describe` of a window, with a dialog's message.
QString describeBlocker(const Element& window);
/// The failure for an element that a dialog or popup keeps input from.
Failure behind(const Element& element, const Element& blocker);
/// Whether the window tells of an error: a critical message box, a warning with one button, or a dialog with
/// no icon and nothing to fill in that has one button and speaks of an error or a failure, in English.
bool isErrorBox(const Element& window);
/// A pending dialog that no step has addressed.
ElementPtr unexpectedDialog();

/// The open file dialog, if any.
ElementPtr fileChooser();
wire::FileChooserInfo describeFileChooser();

/// No transition takes longer than this. A longer animation shows work in progress, which checks wait for by
/// retrying.
constexpr std::chrono::seconds longestMotion{2};

/// `LastPainted` spares the app a repaint, where the platform keeps that picture.
enum class Source { Repainted, LastPainted };
/// Of one element, or of every window as they lie on the screen. Passwords are blacked out. Its offset is its
/// place on the screen.
QImage picture(const ElementPtr& element, Source source = Source::Repainted);

struct PlacedImage {
    QImage image;
    /// Its place on the screen.
    QPoint origin;
};
/// The picture of every window as it was last painted. It may share the pixels that the app paints on.
PlacedImage lastPainted();

} // namespace reprise::probe::screen
