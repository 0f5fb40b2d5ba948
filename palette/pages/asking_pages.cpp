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
        addButton(footer, "Cancel", "Add no check", [this] {
            remote_.send({{"op", "pick"}, {"purpose", ""}});
        });
    }

    void refresh() override {
        const json::array& offers = arrayAt(objectAt(view(), "picked"), "checks");
        title_->setText(offers.empty() ? "There is nothing to check here." : "What should be checked?");
        choices_->offer(claimsOf(offers), [this, offers](int index) {
            remote_.send({{"op", "check"}, {"check", offers.at(index).at("check")}});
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
        point_ = addButton(footer, "Point at it", "Click an element in the app", [this] {
            remote_.send({{"op", "pick"}, {"purpose", "agent"}});
        });
        point_->setIcon(icon(Glyph::Target));
        footer->addStretch();
        addButton(footer, "Decline", "Tell the agent that you will not answer", [this] {
            remote_.send({{"op", "answer"}, {"declined", true}});
        });
        send_ = addButton(
            footer, "Send", "Send the answer", [this] { reply(answer_->text()); }, "primary");
        connect(answer_, &QLineEdit::returnPressed, send_, &QPushButton::click);
    }

    void refresh() override {
        const json::object& question = objectAt(view(), "question");
        const bool typed = textAt(question, "op") == "ask";
        if (question_->text() != stringAt(question, "text"))
            answer_->clear();
        question_->setText(stringAt(question, "text"));
        QStringList choices;
        for (const auto& choice : textsAt(question, "choices"))
            choices << QString::fromStdString(choice);
        choices_->offer(typed ? choices : QStringList(),
                        [this, choices](int index) { reply(choices[index]); });
        answer_->setVisible(typed);
        send_->setVisible(typed);
        point_->setVisible(textAt(view(), "picking").empty());
        pointed_->setText("Pointing at " + stringAt(objectAt(view(), "picked"), "what"));
        pointed_->setVisible(!objectAt(view(), "picked").empty());
    }

private:
    void reply(const QString& text) { remote_.send({{"op", "answer"}, {"text", text.toStdString()}}); }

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
            remote_.play("recording", {{"op", "replay"}});
        });
        replay_->setIcon(icon(Glyph::Play));
        footer->addStretch();
        addButton(footer, "Quit", "End Reprise. The log keeps every step", [this] {
            remote_.send({{"op", "quit"}});
        });
        export_ = addButton(
            footer, "Export…", "Save the steps as a test", [this] { navigator_.askForName(); }, "primary");
    }

    void refresh() override {
        const QString ended = stringAt(view(), "appEnded");
        const bool any = !arrayAt(view(), "steps").empty();
        const bool unsaved = any && !flagAt(view(), "saved");
        title_->setText(ended.isEmpty() ? "The recording is saved." : "The app " + ended + ".");
        hint_->setText(unsaved ? ended.startsWith("crashed")
                                     ? "Every step is kept. Export them as a test that reproduces the crash."
                                     : "Every step is kept. Export them as a test."
                       : any   ? "Try it with Replay. CI runs it with: reprise test"
                               : "No steps were recorded.");
        export_->setVisible(unsaved);
        replay_->setVisible(any && (ended.isEmpty() || flagAt(view(), "fresh")));
    }

private:
    QLabel* title_;
    QLabel* hint_;
    QPushButton* replay_;
    QPushButton* export_;
};

class PromptPage : public Page {
public:
    PromptPage(Remote& remote, Navigator& navigator, const Prompt& prompt, const Action& close)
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

Page* makePromptPage(Remote& remote, Navigator& navigator, const Prompt& prompt, const Action& close) {
    return new PromptPage(remote, navigator, prompt, close);
}

} // namespace reprise::palette
