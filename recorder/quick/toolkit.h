#pragma once

#include "recorder/tree/toolkit.h"

#include <QDeadlineTimer>
#include <QQuickItem>
#include <QQuickWindow>
#include <list>

namespace reprise::probe::quick {

/// The adapter of Qt Quick. Its methods are in the files of their subjects.
class QuickToolkit : public Toolkit {
public:
    QuickToolkit();
    static QuickToolkit& instance();

    void observe(QObject* receiver, QEvent* event) override;
    Elements windows() override;
    Elements tooltips() override;
    ElementPtr mainWindow() override;
    QWindow* lastUsed() override;
    ElementPtr elementAt(QObject* surface, QPoint global) override;
    Elements contentOf(QObject* host, bool withHidden) override;
    void coverPasswords(QImage& image, QObject* surface, QPoint offset) override;
    bool isPopup(const Element& window) override;
    bool isActive(const Element& window) override;
    bool asksSomething(const Element& window) override;
    QWindow* handleOf(const Element& window) override;
    QImage imageOf(const Element& window, screen::Source source, bool alone) override;
    json::object describeDialog(const Element& dialog) override;
    std::function<void()> closer(const Element& window) override;
    json::object describeFileChooser(const Element& window) override;
    Task<> chooseFile(Job& job, ElementPtr window, QStringList paths) override;
    bool showsMenus() override;
    Task<> chooseFromMenu(Job& job, QStringList path, bool alreadyOpening) override;
    void closeAllWindows() override;
    void beginDriving() override;
    bool inMotion(bool afterKeys) override;
    std::unique_ptr<Capture> capture(Notebook& notebook, Gestures& gestures) override;

    /// The QQuickWidget that shows this window, if one does.
    ElementPtr hostOf(const QQuickWindow* window) const;
    /// For a layer, or the root of a window.
    ElementPtr blockerOf(QQuickItem* top) const;
    void activate(QQuickWindow* window);
    /// True also while a password field is switched to show its text.
    bool isPassword(QQuickItem* field);
    /// The innermost element at a point of the scene.
    ElementPtr elementIn(QQuickWindow* window, QPointF point) const;

private:
    struct Scene {
        QPointer<QQuickWindow> window;
        QPointer<QObject> host;
        /// It has been asked for a frame, which lays its items out, and has not made that yet.
        bool awaitsFrame = false;
    };
    void add(QQuickWindow* window, QObject* host);
    /// The one used last comes first.
    QList<QQuickWindow*> shown() const;
    QList<QObject*> animations() const;

    std::list<Scene> scenes_;
    QList<QPointer<QQuickItem>> passwords_;
    QList<QPointer<QQuickItem>> watchedLayers_;
    QList<QPointer<QObject>> alreadyMoving_;
    /// Frames have been asked for since the last input.
    bool framesAsked_ = false;
    QDeadlineTimer framePatience_;
};

} // namespace reprise::probe::quick
