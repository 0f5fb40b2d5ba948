#pragma once

#include <QString>

#include <functional>

class QObject;

// Qt WebEngine is reached by its class names and linker names, so that Reprise does not depend on it.
namespace reprise::probe {

/// Gets the string that a script has returned, or an empty one. It is never called if the page goes first.
using ScriptDone = std::function<void(const QString&)>;

/// The isolated world of Reprise's scripts. Apps take the first few.
constexpr quint32 scriptWorld = 247;

/// A QWebEngineView, or Qt Quick's WebEngineView.
bool isWebView(const QObject* object);
/// Whether it is a widget or an item that Qt WebEngine has made to draw a page, or the list of a page's
/// combo, and to take the input there.
bool isPageSurface(const QObject* object);
/// Null for any other object, and for the surface of a list in Qt Quick.
QObject* webViewOfSurface(const QObject* surface);

/// QWebEnginePage::runJavaScript, for a QWebEngineView. False if this Qt has no such function. Each system
/// defines it in its own folder.
bool runScriptInWidget(QObject* view, const QString& script, const ScriptDone& done);

} // namespace reprise::probe
