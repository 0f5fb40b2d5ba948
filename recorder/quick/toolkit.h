#pragma once

#include "recorder/quick/revisions.h"
#include "recorder/runtime/context.h"
#include "recorder/ui/password_fields.h"
#include "recorder/ui/toolkit.h"

#include <QDeadlineTimer>
#include <QQuickItem>
#include <QQuickWindow>
#include <list>

namespace reprise::probe::quick {

/// The adapter of Qt Quick. Its methods are in the files of their subjects.
class QuickToolkit : public Toolkit {
public:
    Revisions& revisions() { return revisions_; }

    void observe(QObject* receiver, QEvent* event) override;
    void noteChanges() override { revisions_.catchUp(); }
    Elements windows() override;
    Elements tooltips() override;
    ElementPtr mainWindow() override;
    QWindow* lastUsed() override;
    ElementPtr elementAt(QObject* surface, QPoint global) override;
    Elements contentOf(QObject* host, bool withHidden) override;
    void coverPasswords(QImage& image, QObject* surface, QPoint offset) override;
    ElementPtr hostElement(QObject* host) override;
    bool runScript(QObject* view, const QString& script, const ScriptDone& done) override;
    bool showsListOfPage() override;
    bool isPopup(const Element& window) override;
    bool isActive(const Element& window) override;
    bool awaitsAnswer(const Element& window) override;
    bool discardsChanges(const Element& button) override;
    QWindow* handleOf(const Element& window) override;
    QImage imageOf(const Element& window, screen::Source source, bool alone) override;
    DialogFacts dialogFacts(const Element& /*window*/) override { return {.repeatsTitle = true}; }
    std::function<void()> closeFunction(const Element& window) override;
    wire::FileChooserInfo describeFileChooser(const Element& window) override;
    ElementPtr fileTypeCombo(const Element& window) override;
    FileChoice planToChooseFiles(const Element& window, const QStringList& paths) override;

    ElementPtr openMenu() override;
    Elements menuBars() override;
    void closeAllWindows() override;
    bool hasTransitions() const override { return true; }
    std::vector<Animation> runningAnimations() override;
    bool isScrolling() override;
    void beginDriving() override;
    bool isUpdating(bool afterKeys) override;
    std::unique_ptr<Capture> capture(Recorder& recorder) override;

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
        /// A frame has been requested, which will lay out its items, and has not been made yet.
        bool awaitsFrame = false;
    };
    void add(QQuickWindow* window, QObject* host);
    /// The one used last comes first.
    QList<QQuickWindow*> shown() const;

    ElementPtr modalPopupOver(QQuickItem* top) const;

    std::list<Scene> scenes_;
    Revisions revisions_;
    PasswordFields<QQuickItem> passwords_;
    QList<QPointer<QQuickItem>> watchedLayers_;

    /// Frames have been asked for since the last input.
    bool framesAsked_ = false;
    QDeadlineTimer frameDeadline_;
    /// The receiver of its connections, so that they end with it.
    QObject connections_;
};

inline QuickToolkit& quickToolkit() {
    return static_cast<QuickToolkit&>(context().toolkits().get(Adapter::Quick));
}

} // namespace reprise::probe::quick
