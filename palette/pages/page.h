#pragma once

#include "palette/parts/controls.h"
#include "palette/parts/remote.h"

namespace reprise::palette {

/// A text that the person is asked for.
struct Prompt {
    QString title;
    QString hint;
    QString value;
    QString confirm = "Save";
    bool masked = false;
    /// A value that is long or has line breaks gets an editor of several lines, and any other can ask for
    /// one.
    bool mayHaveLines = false;
    std::function<void(const QString&)> done;

    struct OtherWay {
        QString label;
        std::function<void(const QString&)> done;
    };
    /// More buttons that confirm it.
    std::vector<OtherWay> otherWays;
};

/// What pages can ask of the window.
class Navigator {
public:
    enum class Place { Closed, Steps, History, Tests, Resources, Proof };

    virtual void go(Place place) = 0;
    virtual void ask(const Prompt& prompt) = 0;
    virtual void askForName() = 0;
    /// Has the person point at an element, and hands over its target.
    virtual void askForTarget(std::function<void(const Target&)> done) = 0;

protected:
    ~Navigator() = default;
};

/// What unfolds from the bar.
class Page : public QWidget {
public:
    Page(Remote& remote, Navigator& navigator)
        : remote_(remote), navigator_(navigator), column_(new QVBoxLayout(this)) {
        column_->setContentsMargins(margin, 8, margin, margin);
        column_->setSpacing(6);
    }

    /// Shows the host's latest state.
    virtual void refresh() = 0;

protected:
    void addHeader(const QString& title) {
        QHBoxLayout* header = addRow(column_);
        addButton(
            header, "Back", "Back to the steps", [this] { navigator_.go(Navigator::Place::Steps); }, "flat")
            ->setIcon(icon(Glyph::Back));
        addLabel(header, "title", title);
        header->setStretch(1, 1);
    }
    const PaletteState& state() const { return remote_.state(); }

    Remote& remote_;
    Navigator& navigator_;
    QVBoxLayout* column_;
};

inline constexpr const char* proofTip =
    "Repeat the steps in fresh apps, out of sight, and compare what they do with what you saw";

Page* makeStepsPage(Remote& remote, Navigator& navigator);
Page* makeHistoryPage(Remote& remote, Navigator& navigator);
Page* makeTestsPage(Remote& remote, Navigator& navigator);
Page* makeResourcesPage(Remote& remote, Navigator& navigator);
/// The checks on offer for the element that was picked.
Page* makeChecksPage(Remote& remote, Navigator& navigator);
Page* makeQuestionPage(Remote& remote, Navigator& navigator);
/// How the proof is going, or what it has found.
Page* makeProofPage(Remote& remote, Navigator& navigator);
/// After the app has ended, or the test has been saved.
Page* makeEndingPage(Remote& remote, Navigator& navigator);
/// `close` is called when it has been answered or cancelled.
Page* makePromptPage(Remote& remote, Navigator& navigator, const Prompt& prompt, const Callback& close);

} // namespace reprise::palette
