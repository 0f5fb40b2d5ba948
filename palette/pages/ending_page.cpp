#include "formats/base/text.h"
#include "palette/pages/page.h"

namespace reprise::palette {
namespace {

class EndingPage : public Page {
public:
    EndingPage(Remote& remote, Navigator& navigator) : Page(remote, navigator) {
        title_ = addLabel(column_, "title");
        hint_ = addLabel(column_, "quiet");
        warning_ = addLabel(column_, "warning");
        QHBoxLayout* footer = addRow(column_);
        replay_ = addButton(footer, "Replay", "Reset the app and replay every step", [this] {
            navigator_.go(Navigator::Place::Steps);
            remote_.send(command::Replay{});
        });
        replay_->setIcon(icon(Glyph::Play));
        footer->addStretch();
        addButton(footer, "Quit", "End Reprise. The log keeps every step",
                  [this] { remote_.send(command::Quit{}); });
        prove_ = addButton(footer, "Prove", proofTip, [this] { remote_.send(command::Prove{}); });
        export_ = addButton(
            footer, "Export…", "Save the steps as a test", [this] { navigator_.askForName(); }, "primary");
    }

    void refresh() override {
        const bool hasSteps = !state().steps.empty();
        title_->setText(state().appRuns() ? "The recording is saved."
                                          : toQt("The app " + state().appEnding + "."));
        hint_->setText(hint());
        prove_->setVisible(hasSteps);
        prove_->setEnabled(state().isIdle());
        setLook(prove_, state().saved ? "primary" : "plain");
        warning_->setText(warning());
        warning_->setVisible(!warning_->text().isEmpty());
        export_->setVisible(hasSteps && !state().saved);
        replay_->setVisible(hasSteps && state().canReset());
    }

private:
    QString hint() const {
        if (state().steps.empty())
            return "No steps were recorded.";
        if (state().saved)
            return "Prove repeats your steps in fresh apps, to see that they replay as you showed them.\nCI "
                   "runs the test with: reprise test";
        return state().appCrashed ? "Every step is kept. Export them as a test that reproduces the crash."
                                  : "Every step is kept. Export them as a test.";
    }

    QString warning() const {
        const auto gaps = static_cast<std::size_t>(std::ranges::count_if(state().steps, &ShownStep::isGap));
        const auto fragile =
            static_cast<std::size_t>(std::ranges::count_if(state().steps, &ShownStep::isFragile));
        Strings parts;
        if (gaps > 0)
            parts.push_back(counted(gaps, "gap"));
        if (fragile > 0)
            parts.push_back(counted(fragile, "fragile step"));
        return parts.empty() ? QString()
                             : toQt("It has " + joined(parts, " and ") + ". Steps tells what to do.");
    }

    QLabel* warning_;
    QPushButton* prove_;
    QLabel* title_;
    QLabel* hint_;
    QPushButton* replay_;
    QPushButton* export_;
};

} // namespace

Page* makeEndingPage(Remote& remote, Navigator& navigator) {
    return new EndingPage(remote, navigator);
}

} // namespace reprise::palette
