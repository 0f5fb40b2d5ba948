#pragma once

#include "recorder/platform/web_engine.h"
#include "recorder/ui/hidden_text.h"
#include "recorder/ui/screen.h"

#include <QPointer>
#include <QScopedValueRollback>
#include <array>

namespace reprise::probe {

class Recorder;

/// Reports the input to one toolkit as gestures. It only watches: the app gets the same events without it.
class Capture {
public:
    virtual ~Capture() = default;
    /// Sees every event before the app does. `real` marks a person's input as it reaches a window.
    virtual void observe(QObject* receiver, QEvent* event, bool real) = 0;
    /// Sees every event before all else does. True if it will pass the event on later, as only the adapter of
    /// web pages must.
    virtual bool holdsBack(QObject* /*receiver*/, QEvent* /*event*/, bool /*real*/) { return false; }
    /// The gesture in progress is about to be written. `withMenus` also writes the steps that open the open
    /// menus.
    virtual void flush(bool withMenus) = 0;
};

/// What a dialog's description needs beyond the elements in it.
struct DialogFacts {
    std::optional<MessageKind> kind;
    bool showsProgress = false;
    /// The caption of its field is its question.
    bool captionIsMessage = false;
    /// It draws its title as one of its labels.
    bool repeatsTitle = false;
};

/// How a file dialog is answered. Each member may be empty, and they are used in this order.
struct FileChoice {
    ElementPtr fieldToFocus;
    std::function<void()> enterPaths;
    ElementPtr buttonToClick;
};

struct Animation {
    QObject* object = nullptr;
    /// How much longer it runs, as far as the toolkit tells.
    std::chrono::milliseconds lasts{};
    /// It moves a page or a popup into place, so no step can act there until it ends.
    bool isTransition = false;
};

/// The adapter of Qt Widgets or Qt Quick. The functions in screen.h combine the answers of all adapters, and
/// are documented there.
class Toolkit {
public:
    virtual ~Toolkit() = default;
    /// Sees every event of the app.
    virtual void observe(QObject* receiver, QEvent* event) = 0;
    /// Brings the revisions of its elements up to date, before they are asked for.
    virtual void noteChanges() {}
    virtual void prepareApp() {}

    virtual Elements windows() = 0;
    virtual Elements hiddenWindows() { return {}; }
    virtual Elements tooltips() = 0;
    virtual Elements passivePopups() { return {}; }
    virtual Elements trayItems() { return {}; }
    virtual std::optional<bool> trayAvailability() { return std::nullopt; }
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

    // The adapters of widgets and items have the web views, and the web adapter has their pages.
    /// Runs a script in Reprise's isolated world of one of its web views. False if it cannot.
    virtual bool runScript(QObject* /*view*/, const QString& /*script*/, const ScriptDone& /*done*/) {
        return false;
    }
    /// Whether it shows the list of a page's combo, which is none of its `windows`.
    virtual bool showsListOfPage() { return false; }
    /// Whether a page that is shown is still loading.
    virtual bool isLoading() { return false; }
    /// Where on the screen its pages in this window may show a password.
    virtual QList<QRect> revealedPasswordsIn(const Element& /*window*/) { return {}; }

    // About one of its own windows.
    virtual bool isPopup(const Element& window) = 0;
    virtual bool isActive(const Element& window) = 0;
    virtual bool awaitsAnswer(const Element& window) = 0;
    /// Where its input goes. A popup may be drawn inside another window.
    virtual QWindow* handleOf(const Element& window) = 0;
    /// Null for one that is part of another window's picture, unless it is wanted `alone`.
    virtual QImage imageOf(const Element& window, screen::Source source, bool alone) = 0;
    virtual DialogFacts dialogFacts(const Element& window) = 0;
    /// Whether this button, which is in one of its dialogs, is among the dialog's answers.
    virtual bool isAnswerButton(const Element& /*button*/) { return true; }
    /// Whether this button of one of its dialogs has the role of discarding changes.
    virtual bool discardsChanges(const Element& button) = 0;
    /// Whether this section is a page whose title is a part of the dialog's message.
    virtual bool isWizardPage(const Element& /*section*/) { return false; }
    /// What closes it as Escape would.
    virtual std::function<void()> closeFunction(const Element& window) = 0;
    /// Not `open` unless it is a file dialog.
    virtual wire::FileChooserInfo describeFileChooser(const Element& window) = 0;
    /// Null if this file dialog has none.
    virtual ElementPtr fileTypeCombo(const Element& window) = 0;
    /// No paths cancels. Throws if the dialog cannot be answered this way.
    virtual FileChoice planToChooseFiles(const Element& window, const QStringList& paths) = 0;

    /// The innermost one.
    virtual ElementPtr openMenu() = 0;
    /// Those that are shown, front first.
    virtual Elements menuBars() = 0;
    /// The path to every entry of the menu bar or of the outermost open menu, where closed menus can be read.
    virtual QList<QStringList> menuPaths(bool /*ofOpenMenu*/) { return {}; }
    virtual void closeAllWindows() = 0;

    /// Whether its popups and editors appear and go with a transition, and not at once.
    virtual bool hasTransitions() const = 0;
    virtual std::vector<Animation> runningAnimations() = 0;
    /// Whether a view is being dragged, or runs on after a flick.
    virtual bool isScrolling() { return false; }
    /// A step is about to send input.
    virtual void beginDriving() = 0;
    /// Whether it has yet to show what the step's input has done. `afterKeys` also counts a button that a
    /// shortcut holds down.
    virtual bool isUpdating(bool afterKeys) = 0;

    virtual std::unique_ptr<Capture> capture(Recorder& recorder) = 0;
};

enum class Adapter { Widgets, Quick, Web };

/// The adapters that the app has needed so far.
class Toolkits {
public:
    Toolkits();

    /// The one used last comes first. It is a copy, because a call into an adapter may change the order.
    std::vector<Toolkit*> all() const { return byUse_; }
    /// Whether the app uses more than one toolkit.
    bool mixed() const { return byUse_.size() > 1; }
    /// Only for an adapter's own code, which cannot run unless it is loaded.
    Toolkit& get(Adapter adapter) const { return *loaded_[static_cast<std::size_t>(adapter)]; }
    bool has(Adapter adapter) const { return loaded_[static_cast<std::size_t>(adapter)] != nullptr; }
    /// Null if it does not load.
    Toolkit* loadWeb();
    /// Whether a person records or picks, so that the app is looked at outside any job.
    bool isWatched() const { return isWatched_; }
    void setWatched(bool watched) { isWatched_ = watched; }
    void markUsed(const Toolkit& toolkit);
    /// Notes the animations that are running already, which a step does not wait for.
    void beginDriving();
    /// Whether something that the step has started is still under way, and will end soon.
    bool isSettling(bool afterKeys);
    /// Goes up with every event of the app, after which whatever was worked out about it may be out of date.
    quint64 eventCount() const { return eventCount_; }
    /// Throws if the app shows something whose adapter did not load, since a check that it is absent would
    /// pass.
    void requireLoaded() const;

    void observe(QObject* receiver, QEvent* event);
    /// Passes every event on to the watch, for as long as that lives.
    void addWatch(const std::shared_ptr<PressWatch>& watch);
    HiddenText& hiddenText() { return hiddenText_; }
    /// Whether a look at the app must leave it exactly as it is, and so may not scroll a list to read it.
    bool onlyWatches() const { return onlyWatches_; }
    /// That holds for as long as the result lives.
    [[nodiscard]] QScopedValueRollback<bool> watchOnly() { return QScopedValueRollback(onlyWatches_, true); }
    /// Why an adapter that the app needs did not load, or nothing.
    const QString& problem() const { return problem_; }

private:
    void load(Adapter adapter, const QString& name);

    std::array<std::unique_ptr<Toolkit>, 3> loaded_;
    std::vector<Toolkit*> byUse_;
    QList<QPointer<QObject>> earlierAnimations_;
    HiddenText hiddenText_;
    std::vector<std::weak_ptr<PressWatch>> watches_;
    QStringList tried_;
    QString problem_;
    quint64 eventCount_ = 1;
    bool onlyWatches_ = false;
    bool isWatched_ = false;
};

} // namespace reprise::probe
