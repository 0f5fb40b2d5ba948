#include "palette/pages/page.h"

namespace reprise::palette {
namespace {

class EndingPage : public Page {
public:
    EndingPage(Remote& remote, Navigator& navigator) : Page(remote, navigator) {
        title_ = addLabel(column_, "title");
        hint_ = addLabel(column_, "quiet");
        QHBoxLayout* footer = addRow(column_);
        replay_ = addButton(footer, "Replay", "Reset the app and replay every step", [this] {
            navigator_.go(Navigator::Place::Steps);
            remote_.send(command::Replay{});
        });
        replay_->setIcon(icon(Glyph::Play));
        footer->addStretch();
        addButton(footer, "Quit", "End Reprise. The log keeps every step",
                  [this] { remote_.send(command::Quit{}); });
        export_ = addButton(
            footer, "Export…", "Save the steps as a test", [this] { navigator_.askForName(); }, "primary");
    }

    void refresh() override {
        const bool hasSteps = !state().steps.empty();
        title_->setText(state().appRuns() ? "The recording is saved."
                                          : toQt("The app " + state().appEnding + "."));
        hint_->setText(hint());
        export_->setVisible(hasSteps && !state().saved);
        replay_->setVisible(hasSteps && state().canReset());
    }

private:
    QString hint() const {
        if (state().steps.empty())
            return "No steps were recorded.";
        if (state().saved)
            return "Try it with Replay. CI runs it with: reprise test";
        return state().appCrashed ? "Every step is kept. Export them as a test that reproduces the crash."
                                  : "Every step is kept. Export them as a test.";
    }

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
