#pragma once

#include "recorder/tree/toolkit.h"
#include "recorder/widgets/desktop.h"
#include "recorder/widgets/stamps.h"

namespace reprise::probe {

/// The adapter of Qt Widgets. Its methods are in the files of their subjects.
class WidgetToolkit : public Toolkit {
public:
    WidgetToolkit();
    static WidgetToolkit& instance();

    void observe(QObject* receiver, QEvent* event) override {
        desktop_.observe(receiver, event);
        stamps_.observe(receiver, event);
    }
    void prepareApp() override;
    Elements windows() override;
    Elements hiddenWindows() override;
    Elements tooltips() override;
    ElementPtr mainWindow() override;
    QWindow* lastUsed() override;
    ElementPtr elementAt(QObject* surface, QPoint global) override;
    ElementPtr hostElement(QObject* host) override;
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

private:
    Desktop desktop_;
    Stamps stamps_;
};

} // namespace reprise::probe
