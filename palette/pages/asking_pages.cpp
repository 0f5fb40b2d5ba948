// The pages that ask the person one thing.
#include "palette/pages/page.h"

#include <QLineEdit>

namespace reprise::palette {
namespace {

class ChecksPage : public Page {
public:
    ChecksPage(Remote& remote, Navigator& navigator) : Page(remote, navigator), choices_(new Choices("+")) {
        title_ = addLabel(column_, "title");
        column_->addWidget(choices_);
        QHBoxLayout* footer = addRow(column_);
        footer->addStretch();
        addButton(footer, "Cancel", "Add no check",
                  [this] { remote_.send(command::Pick{PickPurpose::None}); });
    }

    void refresh() override {
        const std::vector<ShownOffer> offers = state().picked.value_or(ShownPick()).offers;
        title_->setText(offers.empty() ? "There is nothing to check here." : "What should be checked?");
        choices_->offer(claimsOf(offers), [this, offers](int index) {
            remote_.send(command::AddCheck{offers.at(index).offer});
        });
    }

private:
    QLabel* title_;
    Choices* choices_;
};

class QuestionPage : public Page {
public:
    QuestionPage(Remote& remote, Navigator& navigator)
        : Page(remote, navigator), choices_(new Choices("›")), answer_(new QLineEdit) {
        addLabel(column_, "quiet", "The agent asks");
        question_ = addLabel(column_, "title");
        column_->addWidget(choices_);
        answer_->setPlaceholderText("Your answer");
        answer_->setAccessibleName("Your answer");
        column_->addWidget(answer_);
        pointed_ = addLabel(column_, "quiet");
        QHBoxLayout* footer = addRow(column_);
        point_ = addButton(footer, "Point at it", "Click an element in the app",
                           [this] { remote_.send(command::Pick{PickPurpose::AnswerToAgent}); });
        point_->setIcon(icon(Glyph::Target));
        footer->addStretch();
        addButton(footer, "Decline", "Tell the agent that you will not answer",
                  [this] { remote_.send(command::Decline{}); });
        send_ = addButton(
            footer, "Send", "Send the answer", [this] { reply(answer_->text()); }, "primary");
        connect(answer_, &QLineEdit::returnPressed, send_, &QPushButton::click);
    }

    void refresh() override {
        const AgentQuestion question = state().question.value_or(AgentQuestion());
        const bool typed = !question.onlyPoints;
        if (question_->text() != toQt(question.text))
            answer_->clear();
        question_->setText(toQt(question.text));
        QStringList choices;
        for (const auto& choice : question.choices)
            choices << toQt(choice);
        choices_->offer(typed ? choices : QStringList(),
                        [this, choices](int index) { reply(choices[index]); });
        answer_->setVisible(typed);
        send_->setVisible(typed);
        point_->setVisible(state().picking == PickPurpose::None);
        pointed_->setText("Pointing at " + toQt(state().picked.value_or(ShownPick()).description));
        pointed_->setVisible(state().picked.has_value());
    }

private:
    void reply(const QString& text) { remote_.send(command::Answer{text.toStdString()}); }

    QLabel* question_;
    QLabel* pointed_;
    Choices* choices_;
    QLineEdit* answer_;
    QPushButton* point_;
    QPushButton* send_;
};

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

class PromptPage : public Page {
public:
    PromptPage(Remote& remote, Navigator& navigator, const Prompt& prompt, const Callback& close)
        : Page(remote, navigator) {
        addLabel(column_, "title", prompt.title);
        auto* field = new QLineEdit;
        // A line break stays visible, and survives the edit.
        field->setText(QString(prompt.value).replace(u'\n', u'↵'));
        field->setAccessibleName("Value");
        field->setEchoMode(prompt.masked ? QLineEdit::Password : QLineEdit::Normal);
        field->selectAll();
        setFocusProxy(field);
        column_->addWidget(field);
        addLabel(column_, "quiet", prompt.hint);
        QHBoxLayout* footer = addRow(column_);
        const auto answer = [this, field, close](const std::function<void(const QString&)>& done) {
            return [this, field, close, done] {
                done(field->text().replace(u'↵', u'\n'));
                // If the answer led to another prompt, that one has taken this one's place.
                if (!isHidden())
                    close();
            };
        };
        if (prompt.doneOtherwise)
            addButton(footer, prompt.otherwise, {}, answer(prompt.doneOtherwise));
        footer->addStretch();
        addButton(footer, "Cancel", "Change nothing (Esc)", close);
        connect(
            field, &QLineEdit::returnPressed,
            addButton(footer, prompt.confirm, prompt.confirm + " (Enter)", answer(prompt.done), "primary"),
            &QPushButton::click);
    }

    void refresh() override {}
};

} // namespace

Page* makeChecksPage(Remote& remote, Navigator& navigator) {
    return new ChecksPage(remote, navigator);
}

Page* makeQuestionPage(Remote& remote, Navigator& navigator) {
    return new QuestionPage(remote, navigator);
}

Page* makeEndingPage(Remote& remote, Navigator& navigator) {
    return new EndingPage(remote, navigator);
}

Page* makePromptPage(Remote& remote, Navigator& navigator, const Prompt& prompt, const Callback& close) {
    return new PromptPage(remote, navigator, prompt, close);
}

} // namespace reprise::palette
