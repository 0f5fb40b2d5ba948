#pragma once

#include "recorder/tree/element.h"

#include <QImage>

/// The app as a whole, whichever toolkits it uses.
namespace reprise::probe::screen {

/// The windows that are shown, front first. Every look at the app starts here.
Elements windows();
/// Windows that exist and are not shown, which only explain failures.
Elements hiddenWindows();
/// They are no windows to a target, which finds one only by its role.
Elements tooltips();
ElementPtr mainWindow();
QWindow* handleOf(const Element& window);
ElementPtr windowOf(const QObject* handle);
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
json::object describeDialog(const Element& dialog);
/// `describe` of a window, with a dialog's message.
QString describeBlocker(const Element& window);
/// Notes that a step knew of this window.
void markExpected(const Element& window);
/// For a window, by the owner in its identity, that is being shown anew.
void forgetExpected(const void* window);
/// A pending dialog that no step has addressed.
ElementPtr unexpectedDialog();

Task<> chooseFromMenu(Job& job, QStringList path, bool alreadyOpening);
/// No paths cancels.
Task<> chooseFile(Job& job, QStringList paths);
json::object describeFileChooser();
/// Throws unless a file dialog of this description would take the paths.
void requireSuitable(const json::object& chooser, const QStringList& paths);
Task<> closePopupsAndDialogs(Job& job);
Task<> quit(Job& job);

/// Waits out a change of focus that is under way, which would end a click between press and release.
Task<> awaitSteadyFocus(Job& job);

/// While one lives, the real pointer and the window manager's focus changes do not reach the app.
class Driving {
public:
    Driving();
    ~Driving();
    Driving(const Driving&) = delete;
    Driving& operator=(const Driving&) = delete;
};

/// Longer than any transition. What takes more is the app's work, which checks wait for by retrying.
constexpr std::chrono::seconds longestMotion{2};
/// Waits for the event loop, new windows, new finite animations and pressed buttons.
Task<> awaitRest(Job& job);
/// The same, and then the front window is the active one.
Task<> settle(Job& job);

/// Rectangles go to the palette in device pixels, because its process may have another scale.
json::array toDevice(const QRect& rect);
QRect fromDevice(const json::array& rect);

/// `LastPainted` spares the app a repaint, where the platform keeps that picture.
enum class Source { Repainted, LastPainted };
/// Of one element, or of every window as they lie on the screen. Passwords are blacked out. Its offset is its
/// place on the screen.
QImage picture(const ElementPtr& element, Source source = Source::Repainted);

} // namespace reprise::probe::screen
