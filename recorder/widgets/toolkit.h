#pragma once

#include "recorder/runtime/context.h"
#include "recorder/ui/toolkit.h"
#include "recorder/widgets/captions.h"
#include "recorder/widgets/families.h"
#include "recorder/widgets/revisions.h"
#include "recorder/widgets/shapes.h"
#include "recorder/widgets/tray/system_tray.h"
#include "recorder/widgets/window_tracker.h"

namespace reprise::probe {

/// The adapter of Qt Widgets. Its methods are in the files of their subjects.
class WidgetToolkit : public Toolkit {
public:
    WindowTracker& windowTracker() { return windowTracker_; }
    Revisions& revisions() { return revisions_; }
    Captions& captions() { return captions_; }
    SceneItems& sceneItems() { return sceneItems_; }
    FamilyByClass& familyByClass() { return familyByClass_; }
    SystemTray& tray() { return tray_; }
    /// A widget that is never shown and is in nothing. The application deletes it.
    QWidget* placeholder();

    void observe(QObject* receiver, QEvent* event) override;
    void prepareApp() override;
    Elements windows() override;
    Elements hiddenWindows() override;
    Elements tooltips() override;
    Elements passivePopups() override;
    Elements trayItems() override;
    std::optional<bool> trayAvailability() override { return tray_.availability(); }
    ElementPtr mainWindow() override;
    QWindow* lastUsed() override;
    ElementPtr elementAt(QObject* surface, QPoint global) override;
    ElementPtr hostElement(QObject* host) override;
    bool runScript(QObject* view, const QString& script, const ScriptDone& done) override;
    bool showsListOfPage() override;
    bool isPopup(const Element& window) override;
    bool isActive(const Element& window) override;
    bool awaitsAnswer(const Element& window) override;
    QWindow* handleOf(const Element& window) override;
    QImage imageOf(const Element& window, screen::Source source, bool alone) override;
    DialogFacts dialogFacts(const Element& window) override;
    bool isAnswerButton(const Element& button) override;
    bool discardsChanges(const Element& button) override;
    bool isWizardPage(const Element& section) override;
    std::function<void()> closeFunction(const Element& window) override;
    wire::FileChooserInfo describeFileChooser(const Element& window) override;
    ElementPtr fileTypeCombo(const Element& window) override;
    FileChoice planToChooseFiles(const Element& window, const QStringList& paths) override;

    ElementPtr openMenu() override;
    Elements menuBars() override;
    QList<QStringList> menuPaths(bool ofOpenMenu) override;
    void closeAllWindows() override;
    /// `prepareApp` has turned its effects off.
    bool hasTransitions() const override { return false; }
    std::vector<Animation> runningAnimations() override;
    bool isScrolling() override;
    void beginDriving() override;
    bool isUpdating(bool afterKeys) override;
    std::unique_ptr<Capture> capture(Recorder& recorder) override;

private:
    WindowTracker windowTracker_;
    Revisions revisions_;
    Captions captions_;
    SceneItems sceneItems_;
    FamilyByClass familyByClass_;
    SystemTray tray_;
    QPointer<QWidget> placeholder_;
};

inline WidgetToolkit& widgetToolkit() {
    return static_cast<WidgetToolkit&>(context().toolkits().get(Adapter::Widgets));
}

} // namespace reprise::probe
