#include "palette/pages/page.h"

#include <QLineEdit>
#include <QPlainTextEdit>
#include <QShortcut>
#include <QTextDocument>

namespace reprise::palette {
namespace {

class PromptPage : public Page {
public:
    PromptPage(Remote& remote, Navigator& navigator, const Prompt& prompt, const Callback& close)
        : Page(remote, navigator), line_(new QLineEdit), given_(prompt.value) {
        addLabel(column_, "title", prompt.title);
        line_->setText(prompt.value);
        line_->setAccessibleName("Value");
        line_->setEchoMode(prompt.masked ? QLineEdit::Password : QLineEdit::Normal);
        line_->selectAll();
        setFocusProxy(line_);
        column_->addWidget(line_);
        addLabel(column_, "quiet", prompt.hint)->setVisible(!prompt.hint.isEmpty());
        QHBoxLayout* footer = addRow(column_);
        const auto answer = [this, close](const std::function<void(const QString&)>& done) {
            return [this, close, done] {
                done(text());
                // If the answer led to another prompt, that one has taken this one's place.
                if (!isHidden())
                    close();
            };
        };
        for (const Prompt::OtherWay& way : prompt.otherWays)
            addButton(footer, way.label, {}, answer(way.done));
        if (prompt.mayHaveLines)
            moreLines_ = addButton(footer, "More lines", "Edit it as a text of several lines", [this] {
                openEditor(line_->text());
                editor_->setFocus();
            });
        footer->addStretch();
        addButton(footer, "Cancel", "Change nothing (Esc)", close);
        confirm_ = addButton(footer, prompt.confirm, tipWithKeys(prompt.confirm, "Enter"),
                             answer(prompt.done), "primary");
        connect(line_, &QLineEdit::returnPressed, confirm_, &QPushButton::click);
        const bool isLong = line_->fontMetrics().horizontalAdvance(given_) > contentWidth - 20;
        if (prompt.mayHaveLines && (isLong || given_.contains(u'\n')))
            openEditor(given_);
    }

    void refresh() override {}

private:
    void openEditor(const QString& text) {
        given_ = text;
        editor_ = new QPlainTextEdit(text);
        editor_->setAccessibleName("Value");
        editor_->setFixedHeight(180);
        editor_->setTabChangesFocus(true);
        editor_->moveCursor(QTextCursor::End);
        column_->insertWidget(1, editor_);
        editor_->show();
        setFocusProxy(editor_);
        line_->hide();
        moreLines_->hide();
        confirm_->setToolTip(tipWithKeys(confirm_->text(), "Ctrl+Enter"));
        connect(new QShortcut(QKeySequence("Ctrl+Return"), this), &QShortcut::activated, confirm_,
                &QPushButton::click);
    }

    QString text() const {
        if (!editor_)
            return line_->text();
        // toPlainText would turn no-break spaces into plain ones. The editor knows one kind of line break, so
        // a text that had Windows' gets those back.
        return editor_->document()
            ->toRawText()
            .replace(QChar::LineSeparator, QChar::ParagraphSeparator)
            .replace(QChar::ParagraphSeparator, given_.contains("\r\n") ? QString("\r\n") : QString("\n"));
    }

    QLineEdit* line_;
    QString given_;
    QPlainTextEdit* editor_ = nullptr;
    QPushButton* moreLines_ = nullptr;
    QPushButton* confirm_;
};

} // namespace

Page* makePromptPage(Remote& remote, Navigator& navigator, const Prompt& prompt, const Callback& close) {
    return new PromptPage(remote, navigator, prompt, close);
}

} // namespace reprise::palette
