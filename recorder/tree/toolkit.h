#pragma once

#include "recorder/tree/screen.h"

namespace reprise::probe {

class Gestures;
class Notebook;

/// Records a person's input to one toolkit. It only watches: the app gets the same events with it as without.
class Capture {
public:
    virtual ~Capture() = default;
    /// Sees every event before the app does. `real` marks a person's input as it reaches a window.
    virtual void observe(QObject* receiver, QEvent* event, bool real) = 0;
    /// The gesture in progress is about to be written. `withMenus` also writes the steps that open the open
    /// menus.
    virtual void flush(bool withMenus) = 0;
};

/// The adapter of Qt Widgets or Qt Quick. `screen` joins what all adapters say, and tells what each call
/// means.
class Toolkit {
public:
    virtual ~Toolkit() = default;
    /// Sees every event of the app.
    virtual void observe(QObject* receiver, QEvent* event) = 0;
    virtual void prepareApp() {}

    virtual Elements windows() = 0;
    virtual Elements hiddenWindows() { return {}; }
    virtual Elements tooltips() = 0;
    virtual ElementPtr mainWindow() = 0;
    /// Leaving popups aside.
    virtual QWindow* lastUsed() = 0;
    /// Null unless `surface`, a window or a host, is this toolkit's.
    virtual ElementPtr elementAt(QObject* surface, QPoint global) = 0;

    // A host is a widget that shows another toolkit's content.
    virtual ElementPtr hostElement(QObject* /*host*/) { return nullptr; }
    virtual Elements contentOf(QObject* /*host*/, bool /*withHidden*/) { return {}; }

    /// Blacks out the revealed passwords of a host, which is at `offset` in the image.
    virtual void coverPasswords(QImage& /*image*/, QObject* /*host*/, QPoint /*offset*/) {}

    // About one of its own windows.
    virtual bool isPopup(const Element& window) = 0;
    virtual bool isActive(const Element& window) = 0;
    virtual bool asksSomething(const Element& window) = 0;
    /// Where its input goes. A popup may be drawn inside another window.
    virtual QWindow* handleOf(const Element& window) = 0;
    /// Null for one that is part of another window's picture, unless it is wanted `alone`.
    virtual QImage imageOf(const Element& window, screen::Source source, bool alone) = 0;
    virtual json::object describeDialog(const Element& window) = 0;
    /// What closes it as Escape would.
    virtual std::function<void()> closer(const Element& window) = 0;
    /// Empty unless it is a file dialog.
    virtual json::object describeFileChooser(const Element& window) = 0;
    virtual Task<> chooseFile(Job& job, ElementPtr window, QStringList paths) = 0;

    /// Whether it shows a menu or a menu bar.
    virtual bool showsMenus() = 0;
    virtual Task<> chooseFromMenu(Job& job, QStringList path, bool alreadyOpening) = 0;
    virtual void closeAllWindows() = 0;

    /// What moves already is not waited for.
    virtual void beginDriving() = 0;
    /// `afterKeys` also counts a button that a shortcut holds down.
    virtual bool inMotion(bool afterKeys) = 0;

    virtual std::unique_ptr<Capture> capture(Notebook& notebook, Gestures& gestures) = 0;
};

/// The adapters that the app has needed so far. There is one of these, on the GUI thread.
class Toolkits {
public:
    Toolkits();
    ~Toolkits();
    Toolkits(const Toolkits&) = delete;
    Toolkits& operator=(const Toolkits&) = delete;

    /// The one used last comes first.
    static std::vector<Toolkit*> all();
    static void markUsed(const Toolkit& toolkit);
    /// Goes up with every event of the app, after which whatever was worked out about it may be out of date.
    static quint64 moment();
    /// Throws if the app shows something whose adapter did not load, since a check that it is absent would
    /// pass.
    static void requireLoaded();

    void observe(QObject* receiver, QEvent* event);
    /// Why an adapter that the app needs did not load, or nothing.
    const QString& problem() const { return problem_; }

private:
    void load(const QString& name);

    std::vector<std::unique_ptr<Toolkit>> loaded_;
    std::vector<Toolkit*> byUse_;
    QStringList tried_;
    QString problem_;
    quint64 moment_ = 1;
};

} // namespace reprise::probe
