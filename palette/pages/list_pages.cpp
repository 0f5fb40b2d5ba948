#include "palette/pages/page.h"
#include "palette/pages/step_rows.h"

#include <QLineEdit>

namespace reprise::palette {
namespace {

/// A titled list, with buttons that act on the selected row.
class ListPage : public Page {
public:
    ListPage(Remote& remote, Navigator& navigator, const QString& title, const QString& whenEmpty)
        : Page(remote, navigator), list_(new Rows(title, whenEmpty)) {
        addHeader(title);
        column_->addWidget(list_);
        footer_ = addRow(column_);
        footer_->addStretch();
        connect(list_, &QListWidget::itemSelectionChanged, this, [this] { enable(); });
    }

protected:
    /// `act` is given the index of the selected row's item.
    void addRowButton(const QString& text, const QString& tip, const std::function<void(std::size_t)>& act,
                      const char* look) {
        const auto run = [this, act] {
            act(list_->chosen().front().index);
            navigator_.go(Navigator::Place::Steps);
        };
        rowButtons_.push_back(addButton(footer_, text, tip, run, look));
    }

    void present(std::vector<Row> rows) {
        list_->present(std::move(rows));
        enable();
    }

    virtual void enable() {
        for (QPushButton* button : rowButtons_)
            button->setEnabled(!list_->chosen().empty());
    }

    Rows* list_;
    QHBoxLayout* footer_;

private:
    std::vector<QPushButton*> rowButtons_;
};

class HistoryPage : public ListPage {
public:
    HistoryPage(Remote& remote, Navigator& navigator)
        : ListPage(remote, navigator, "History", "Nothing has changed yet.") {
        addRowButton(
            "Restore", "Make the steps what they were after this change. It can be undone",
            [this](std::size_t index) {
                remote_.send(command::Edit{command::Restore{state().history.at(index).rev}, state().rev});
            },
            "primary");
    }

    void refresh() override {
        if (std::exchange(listedAt_, state().rev) != state().rev)
            remote_.send(command::ListHistory{});
        std::vector<Row> rows;
        for (const ShownEdit& edit : state().history)
            rows.push_back({.number = QString::number(edit.rev),
                            .sentence = capitalised(toQt(edit.sentence)),
                            .remark = toQt(edit.clockTime),
                            .author = edit.actor,
                            .index = rows.size()});
        present(std::move(rows));
    }

private:
    std::int64_t listedAt_ = -1;
};

class TestsPage : public ListPage {
public:
    TestsPage(Remote& remote, Navigator& navigator)
        : ListPage(remote, navigator, "Tests", {}), search_(new QLineEdit) {
        search_->setPlaceholderText("Search names and results");
        search_->setAccessibleName("Search");
        column_->insertWidget(1, search_);
        connect(search_, &QLineEdit::textChanged, this, [this] { refresh(); });
        trace_ = addButton(footer_, "Open trace", "Show its last run, step by step, in the browser",
                           [this] { remote_.send(command::OpenTrace{selectedRun().value_or(0)}); });
        addRowButton(
            "Load", "Put this test's steps in the list, to edit them. It can be undone",
            [this](std::size_t index) {
                remote_.send(command::Edit{command::LoadTest{state().tests.at(index).name}, state().rev});
            },
            "plain");
        addRowButton(
            "Run", "Reset the app and run this test",
            [this](std::size_t index) { remote_.send(command::RunTest{state().tests.at(index).name}); },
            "primary");
    }

    void refresh() override {
        const QStringList words = search_->text().split(u' ', Qt::SkipEmptyParts);
        std::vector<Row> rows;
        for (std::size_t index = 0; index < state().tests.size(); ++index) {
            const ShownTest& test = state().tests[index];
            const QString all = toQt(test.name + " " + test.lastResult);
            if (std::ranges::all_of(
                    words, [&](const QString& word) { return all.contains(word, Qt::CaseInsensitive); }))
                rows.push_back({.sentence = toQt(test.name),
                                .remark = toQt(test.lastResult),
                                .mark = markOf(test.outcome),
                                .index = index});
        }
        list_->showFromTop(state().tests.empty() ? "No test has been exported yet." : "No test matches.");
        present(std::move(rows));
    }

private:
    std::optional<std::int64_t> selectedRun() const {
        const std::vector<Row> chosen = list_->chosen();
        return chosen.empty() ? std::nullopt : state().tests.at(chosen.front().index).run;
    }

    void enable() override {
        ListPage::enable();
        trace_->setEnabled(selectedRun().has_value());
    }

    QLineEdit* search_;
    QPushButton* trace_;
};

} // namespace

Page* makeHistoryPage(Remote& remote, Navigator& navigator) {
    return new HistoryPage(remote, navigator);
}

Page* makeTestsPage(Remote& remote, Navigator& navigator) {
    return new TestsPage(remote, navigator);
}

} // namespace reprise::palette
