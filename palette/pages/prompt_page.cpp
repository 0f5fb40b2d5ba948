#include "palette/pages/page.h"

#include <QLineEdit>

namespace reprise::palette {
namespace {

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

Page* makePromptPage(Remote& remote, Navigator& navigator, const Prompt& prompt, const Callback& close) {
    return new PromptPage(remote, navigator, prompt, close);
}

} // namespace reprise::palette
