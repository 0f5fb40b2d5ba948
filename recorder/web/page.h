#pragma once

#include "recorder/runtime/probe_timer.h"
#include "recorder/web/typed_password.h"

#include <QJsonObject>
#include <QPointer>

#include <chrono>
#include <map>

namespace reprise::probe::web {

/// The page of one web view: its last reading, and how far that can be trusted. Another process holds the
/// page, so a reading is asked for and comes later. It never waits.
class Page : public QObject {
    Q_OBJECT

public:
    enum class Status {
        Read,
        /// Its elements are there, and it has long been loading something more.
        PartlyLoaded,
        Loading,
        NeverLoaded,
        Silent,
        Crashed,
        Unreadable
    };

    explicit Page(QObject* view);

    /// Null once it has gone.
    QObject* view() const { return view_; }
    /// The view's element. Throws if that has gone.
    ElementPtr host() const;
    bool isShown() const;

    Status status() const;
    /// Whether its elements may be listed.
    bool isListed() const { return status() <= Status::PartlyLoaded; }
    const Facts& facts() const { return facts_; }
    /// Null if the last reading has none.
    const Node* node(NodeKey key) const;
    const Tree& tree() const { return tree_; }
    /// Goes up with each document.
    std::size_t generation() const { return generation_; }
    /// Whether it was elsewhere in the reading before, or is in an animation.
    bool isMoving(const Node& node) const;
    /// Chromium drops the presses of buttons and keys until it has drawn a document, though it may already
    /// pass on the moves of the pointer.
    bool takesInput() const;
    std::optional<QString> passwordIn(NodeKey key) const;

    /// Pixels of the screen for each CSS pixel.
    double scale() const;
    /// Null unless the last reading has asked about this point.
    const Hit* hitAt(QPointF point) const;
    /// Has the next readings do that.
    void askAbout(QPointF point);

    /// Asks for a reading that is newer than this call.
    void askForReading();
    /// Asks for one unless one is on its way. The last one stays current.
    void poll();
    /// The same, but so seldom that reading takes at most a fifth of the page's time.
    void pollAtLeisure();
    /// The last reading is the one asked for, and comes after all input.
    bool isCurrent() const { return answered_ >= wanted_ && inputsOnTheirWay_ == 0; }
    /// It is not current, and will be soon.
    bool awaitsReading() const;
    /// Sees each event that goes to the page, whoever has sent it.
    void noteInput(const QEvent& event);
    /// Runs one of the script's actions on an element. The next reading comes after it.
    void act(const char* action, NodeKey key, QJsonObject arguments = {});

Q_SIGNALS:
    /// A reading has come, or is overdue.
    void changed();

private Q_SLOTS:
    void loadStarted();
    void loadEnded();
    void loadingChanged();
    void rendererEnded();

private:
    using Clock = std::chrono::steady_clock;

    bool canRunScripts() const;
    bool runScript(const QJsonObject& call, const std::function<void(const QString&)>& done);
    void send();
    void receive(int number, Clock::time_point sentAt, const QString& reply);
    void accept(Facts facts, const QString& tree, Clock::time_point sentAt);
    void outdate();
    void retry();
    Clock::duration patience() const;

    QPointer<QObject> view_;
    Facts facts_;
    Tree tree_;
    Tree treeBefore_;
    QString treeText_;
    std::size_t generation_ = 0;
    std::map<NodeKey, TypedPassword> passwords_;
    QList<QPointF> askedPoints_;

    // Requests are numbered.
    int sent_ = 0;
    int answered_ = 0;
    int wanted_ = 0;
    /// An earlier reading is of what the view showed before.
    int firstValid_ = 1;
    /// Since when a request has been without an answer.
    std::optional<Clock::time_point> waitingSince_;
    Clock::duration lastTook_{};
    Clock::time_point answeredAt_;
    ProbeTimer retryTimer_;

    int inputsOnTheirWay_ = 0;
    Clock::time_point inputAt_;

    bool isLoading_ = false;
    bool hasEverLoaded_ = false;
    bool hasCrashed_ = false;
    bool isUnreadable_ = false;
    /// The document that the load under way will replace.
    QString leftDocument_;
    Clock::time_point parsedAt_;
    std::optional<Clock::time_point> shownAt_;
};

} // namespace reprise::probe::web
