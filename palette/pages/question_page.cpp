#include "palette/pages/page.h"

#include <QLineEdit>

namespace reprise::palette {
namespace {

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

} // namespace

Page* makeQuestionPage(Remote& remote, Navigator& navigator) {
    return new QuestionPage(remote, navigator);
}

} // namespace reprise::palette
